// The kinds of option that the commands are made of.
#pragma once

#include "cli/Options.h"
#include "model/Errors.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace driftmap {

using Text = const std::string&;

/// An option with one value. What `read` throws is prefixed with the option's name.
inline CLI::Option* add(CLI::App& app, const std::string& name, const std::string& form,
                        const std::string& help, const std::function<void(Text)>& read) {
    return app.add_option(name, CLI::callback_t([](const CLI::results_t&) { return true; }), help)
        ->type_name(form)
        ->each([name, read](Text text) {
            try {
                read(text);
            } catch (const InputError& error) {
                throw InputError(
                    fmt::format("{}: {}", name.substr(0, name.find(',')), error.what()));
            }
        });
}

inline int parseInt(Text text, int least, int most) {
    return static_cast<int>(parseCount(text, least, most));
}

inline std::pair<int, int> parseSize(Text text, int least, int most) {
    const std::string lower = lowerCase(text);
    const auto sides = split(lower, 'x');
    if (sides.size() != 2)
        throw InputError(fmt::format("'{}' is not a size. Write it like 1600x1200.", text));
    return {parseInt(std::string(sides[0]), least, most),
            parseInt(std::string(sides[1]), least, most)};
}

inline void addPath(CLI::App& app, const std::string& name, const std::string& form,
                    const std::string& help, std::filesystem::path& path, bool required = false) {
    add(app, name, form, help, [&path, form](Text text) {
        if (text.empty())
            throw InputError("The name is empty. Give a file's name.");
        const std::string ending = lowerCase(std::filesystem::path(text).extension().string());
        if (form.find(".png") != std::string::npos && ending != ".png" &&
            !(ending == ".pdf" && form.ends_with("pdf")))
            throw InputError(fmt::format("'{}' would be a PNG image. End its name in .png{}.", text,
                                         form.ends_with("pdf") ? " or .pdf" : ""));
        if (form.ends_with(".driftmap") && !isProjectName(text))
            throw InputError(
                fmt::format("'{}' would be a project. End its name in .driftmap.", text));
        path = text;
    })->required(required);
}

// In DepthOptions.cpp.
void addDepth(CLI::App& app, Scenario& scenario);
void addSpace(CLI::App& app, Options& options);
void addChains(CLI::App& app, Options& options);
void addSimulate(CLI::App& app, Options& options);

} // namespace driftmap
