// How much more memory this process can take without swapping or being killed.
#pragma once

#include <cstddef>

namespace driftmap {

std::size_t freeHostBytes();

} // namespace driftmap
