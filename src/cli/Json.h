// The one object that --json prints.
#pragma once

#include "io/text/GeoJson.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace driftmap {

inline void print(const Json& object) {
    std::cout << toText(object, 2) << '\n';
}

} // namespace driftmap
