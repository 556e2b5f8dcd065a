// The SIMD targets that Highway compiles for. Include it before hwy/foreach_target.h.
#pragma once

// SVE's vectors cannot be members.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_SSSE3)

// Before a loop whose turns do not depend on each other.
#ifdef __clang__
#define DRIFTMAP_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define DRIFTMAP_INDEPENDENT _Pragma("GCC ivdep")
#endif
