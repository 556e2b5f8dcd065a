// The SIMD targets that Highway compiles for. Include it before hwy/foreach_target.h.
#pragma once

// SVE's vectors cannot be members.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_SSSE3)
