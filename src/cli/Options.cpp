#include "cli/Options.h"

#include "model/Errors.h"
#include "model/Limits.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace driftmap {
namespace {

using Text = const std::string&;

/// An option with one value. What `read` throws is prefixed with the option's name.
CLI::Option* add(CLI::App& app, const std::string& name, const std::string& form,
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

int parseInt(Text text, int least, int most) {
    return static_cast<int>(parseCount(text, least, most));
}

std::pair<int, int> parseSize(Text text, int least, int most) {
    const std::string lower = lowerCase(text);
    const auto sides = split(lower, 'x');
    if (sides.size() != 2)
        throw InputError(fmt::format("'{}' is not a size. Write it like 1600x1200.", text));
    return {parseInt(std::string(sides[0]), least, most),
            parseInt(std::string(sides[1]), least, most)};
}

void addData(CLI::App& app, Options& options, bool required) {
    app.add_option("DATA", options.data, "netCDF files, folders or patterns")
        ->type_name("")
        ->required(required);
    add(app, "--u", "NAME", "The eastward variable (default: detected)",
        [&](Text text) { options.open.uName = text; });
    add(app, "--v", "NAME", "The northward variable (default: detected)",
        [&](Text text) { options.open.vName = text; });
    add(app, "--units", "UNITS", "Of the velocity, such as cm/s (default: as the files say)",
        [&](Text text) { options.open.units = text; });
    add(app, "--grid", "FILE", "With coordinates or a land mask (default: found among DATA)",
        [&](Text text) { options.open.grid = text; });
}

void addEngine(CLI::App& app, Options& options) {
    add(app, "--backend", "auto|cuda|cpu", "Where to compute (default: auto)",
        [&](Text text) { options.backend = parseBackendChoice(text); });
    add(app, "--threads", "N", "CPU threads (default: all cores)",
        [&](Text text) { options.cache.threads = parseInt(text, 1, 4096); });
    add(app, "--memory", "2G",
        "For velocities, on the host and on the GPU (default: half of what is free)",
        [&](Text text) {
            options.cache.memoryBytes = parseBytes(text);
            options.open.chunkCacheBytes = *options.cache.memoryBytes / 4;
        });
}

void addScenario(CLI::App& app, Options& options) {
    Scenario& scenario = options.scenario;
    add(app, "--seed", "LON,LAT", "A release point; may be repeated", [&](Text text) {
        scenario.seeds.push_back(parseLonLat(text));
    })->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    add(app, "--radius", "5km", "Of the release disc; 0 is the exact point (default: half a cell)",
        [&](Text text) { scenario.radiusMetres = parseMetres(text); });
    add(app, "--particles", "N", "For each member and seed (default: fits the back end)",
        [&](Text text) { scenario.particles = parseCount(text, 1, limits::particles); });
    add(app, "--start", "DATE", "Such as 2005-04-01T00:00:00 (default: the start of the record)",
        [&](Text text) { options.start = text; });
    add(app, "--duration", "10d", "In s, min, h or d (default: the rest of the record)",
        [&](Text text) { scenario.duration = parseDuration(text); });
    app.add_flag("--backward", scenario.backward,
                 "Run back in time, by default from the record's end");
    add(app, "--dt", "1h", "The longest step (default: from the flow and the grid)",
        [&](Text text) { scenario.longestStep = parseDuration(text); });
    add(app, "--diffusivity", "K",
        "m2/s; 0 for none (default: from the cell size in the sea, else 0)",
        [&](Text text) { scenario.diffusivity = parseNumber(text); });
    add(app, "--coast", "slide|beach", "What particles do at land (default: slide)",
        [&](Text text) { scenario.coast = parseCoast(text); });
    add(app, "--level", "VALUE",
        "Depth or pressure in the file's units (default: nearest the surface)",
        [&](Text text) { scenario.level = parseNumber(text); });
    add(app, "--members", "0-9,12", "Counted from 0; or mean (default: all)",
        [&](Text text) { scenario.members = parseMembers(text); });
    add(app, "--random-seed", "N", "For the release and the diffusion (default: 0)",
        [&](Text text) {
            scenario.randomSeed = static_cast<std::uint32_t>(parseCount(text, 0, UINT32_MAX));
        });
}

void addOutputs(CLI::App& app, Options& options) {
    add(app, "-o,--output", "FILE.nc", "Write the maps as netCDF",
        [&](Text text) { options.output = text; });
    add(app, "--output-every", "6h", "The time between maps (default: each data time)",
        [&](Text text) { options.outputEvery = parseDuration(text); });
    add(app, "--maps", "LIST", "From probability,beached (default: both)",
        [&](Text text) { options.maps = parseMapChoice(text); });
    add(app, "--positions", "FILE.csv", "Write each particle's end state",
        [&](Text text) { options.positions = text; });
    add(app, "--figure", "FILE.png", "Draw the final map", [&](Text text) {
        if (lowerCase(std::filesystem::path(text).extension().string()) != ".png")
            throw InputError(fmt::format("'{}' would be a PNG image. End its name in .png.", text));
        options.figure = text;
    });
    add(app, "--figure-size", "WxH", "In pixels (default: 1600x1200)", [&](Text text) {
        std::tie(options.figureWidth, options.figureHeight) =
            parseSize(text, 200, limits::figureSide);
    });
}

void addDemo(CLI::App& app, Options& options) {
    DemoSize& demo = options.demo;
    add(app, "-o,--output", "FILE.nc", "Where to write it", [&](Text text) {
        options.output = text;
    })->required();
    add(app, "--size", "WxH", "Grid points (default: 500x500)", [&](Text text) {
        std::tie(demo.columns, demo.rows) =
            parseSize(text, DemoSize::smallestSide, DemoSize::largestSide);
    });
    add(app, "--members", "N", "(default: 50)",
        [&](Text text) { demo.members = parseInt(text, 1, limits::members); });
    add(app, "--steps", "N", "Times, 12 hours apart (default: 60)",
        [&](Text text) { demo.times = parseInt(text, 1, 100'000); });
}

} // namespace

std::optional<Options> parseOptions(int argc, const char* const* argv) {
    using enum Options::Command;
    Options options;
    CLI::App app("Where will it drift? Opens a window on DATA, or on a demo sea.", "driftmap");
    app.set_version_flag("--version", "Driftmap " DRIFTMAP_VERSION);
    app.require_subcommand(0, 1);
    const auto command = [&](Options::Command which, const char* name, const char* help) {
        CLI::App* added = app.add_subcommand(name, help);
        added->parse_complete_callback([&options, which] { options.command = which; });
        return added;
    };
    const auto addJson = [&](CLI::App& to) {
        to.add_flag("--json", options.json, "Print one JSON object");
    };
    const auto addGaps = [&](CLI::App& to) {
        to.add_flag("--allow-gaps", options.scenario.allowGaps,
                    "Interpolate across holes in the record");
    };

    addData(app, options, false);
    addEngine(app, options);
    addGaps(app);
    addDemo(*command(Demo, "demo", "Write the synthetic demo ensemble"), options);
    CLI::App& info =
        *command(Info, "info", "Say what was found in the files, and what was assumed");
    addData(info, options, true);
    addJson(info);
    CLI::App& run = *command(Run, "run", "Compute a forecast");
    addData(run, options, true);
    addScenario(run, options);
    addGaps(run);
    addOutputs(run, options);
    addEngine(run, options);
    addJson(run);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        const auto chosen = app.get_subcommands();
        throw InputError(fmt::format("{}. See driftmap {}--help.", error.what(),
                                     chosen.empty() ? "" : chosen.front()->get_name() + " "));
    }
    if (options.command == Run && options.scenario.seeds.empty())
        throw InputError("There is no release point. Give one with --seed LON,LAT.");
    return options;
}

} // namespace driftmap
