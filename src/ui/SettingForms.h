// How a panel's text becomes a setting, and back.
#pragma once

#include "ui/ScenarioPanel.h"

#include <fmt/format.h>

namespace driftmap {

/// Reads an optional setting, for which no text means the default.
template <class Value, class Owner, class Parse>
auto reader(std::optional<Value> Owner::*setting, Parse parse) {
    return [setting, parse](Settings& scenario, const std::string& text) {
        scenario.*setting = text.empty() ? std::nullopt : std::optional<Value>(parse(text));
    };
}

inline std::string kilometres(double metres) {
    return fmt::format("{:.4g}km", metres / 1000);
}

template <class Value, class Owner>
auto given(std::optional<Value> Owner::*setting) {
    return [setting](const Settings& scenario) { return (scenario.*setting).has_value(); };
}

} // namespace driftmap
