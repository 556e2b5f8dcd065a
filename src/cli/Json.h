// The one object that --json prints.
#pragma once

#include <nlohmann/json.hpp>

#include <iostream>

namespace driftmap {

using Json = nlohmann::ordered_json;

inline void print(const Json& object) {
    std::cout << object.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

} // namespace driftmap
