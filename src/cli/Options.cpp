#include "cli/Options.h"

#include "cli/OptionForms.h"
#include "model/Errors.h"
#include "model/Limits.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace driftmap {
namespace {

void addData(CLI::App& app, Options& options, bool required) {
    app.add_option("DATA", options.project.data.paths, "netCDF files, folders or patterns")
        ->type_name("")
        ->required(required);
    add(app, "--u", "NAME", "The eastward variable (default: detected)",
        [&](Text text) { options.project.data.uName = text; });
    add(app, "--v", "NAME", "The northward variable (default: detected)",
        [&](Text text) { options.project.data.vName = text; });
    add(app, "--units", "UNITS", "Of the velocity, such as cm/s (default: as the files say)",
        [&](Text text) { options.project.data.units = text; });
    add(app, "--grid", "FILE", "With coordinates or a land mask (default: found among DATA)",
        [&](Text text) { options.project.data.grid = text; });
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
            options.chunkCacheBytes = *options.cache.memoryBytes / 4;
        });
}

void addForcing(CLI::App& app, const std::string& name, const std::string& help,
                DataOrigin& added) {
    app.add_option(name, added.paths, help)->type_name("DATA");
    add(app, name + "-variables", "U,V", "In those files (default: detected)", [&](Text text) {
        const auto names = split(text, ',');
        if (names.size() != 2)
            throw InputError(fmt::format("'{}' is not two names. Write them like u10,v10.", text));
        added.uName = trimmed(names[0]);
        added.vName = trimmed(names[1]);
    });
}

/// What every command that moves particles takes.
void addFlow(CLI::App& app, Options& options) {
    Scenario& scenario = options.project.work.scenario;
    const bool isSkill = app.get_name() == "skill";
    add(app, "--start", "DATE", "Such as 2005-04-01T00:00:00 (default: the start of the record)",
        [&](Text text) { options.project.first.start = text; });
    add(app, "--duration", "10d",
        isSkill ? "The longest that a drifter is followed"
                : "In s, min, h or d (default: the rest of the record)",
        [&](Text text) { scenario.duration = parseDuration(text); });
    if (!isSkill)
        app.add_flag("--backward", scenario.backward,
                     "Run back in time, by default from the record's end");
    add(app, "--dt", "1h", "The longest step (default: from the flow and the grid)",
        [&](Text text) { scenario.longestStep = parseDuration(text); });
    add(app, "--diffusivity", "K",
        isSkill || app.get_name() == "ftle"
            ? "Has no effect: this command never diffuses"
            : "m2/s; 0 for none (default: from the cell size in the sea, else 0)",
        [&](Text text) { scenario.diffusivity = parseNumber(text); });
    add(app, "--level", "VALUE",
        "Depth or pressure in the file's units; metres on terrain-following levels (default: "
        "nearest the surface)",
        [&](Text text) { scenario.level = parseNumber(text); });
    add(app, "--members", "0-9,12", "Counted from 0; or mean (default: all)",
        [&](Text text) { scenario.members = parseMembers(text); });
    add(app, "--lagged", "N,2d", "N members from one run; member m reads it m x 2d later",
        [&](Text text) { scenario.lag = parseLag(text); });
    addForcing(app, "--wind", "Wind, of which a share is added to the flow",
               options.project.first.wind);
    add(app, "--windage", "0.03", "That share (default: 0.03)",
        [&](Text text) { scenario.windage = parseShare(text); });
    addForcing(app, "--stokes", "Stokes drift, which is added to the flow",
               options.project.first.stokes);
}

void addCoast(CLI::App& app, Scenario& scenario) {
    add(app, "--coast", "slide|beach", "What particles do at land (default: slide)",
        [&](Text text) { scenario.coast = parseCoast(text); });
}

void addRelease(CLI::App& app, Scenario& scenario) {
    add(app, "--particles", "N", "For each member and seed (default: fits the back end)",
        [&](Text text) { scenario.particles = parseCount(text, 1, limits::particles); });
    add(app, "--release-over", "2d", "Spread the release evenly over this time",
        [&](Text text) { scenario.releaseOver = parseDuration(text); });
    add(app, "--mix", "12h", "Each particle draws a new member at this interval",
        [&](Text text) { scenario.mix = parseDuration(text); });
    addDepth(app, scenario);
    addCoast(app, scenario);
    add(app, "--random-seed", "N", "For the release, the diffusion and the mixing (default: 0)",
        [&](Text text) {
            scenario.randomSeed = static_cast<std::uint32_t>(parseCount(text, 0, UINT32_MAX));
        });
}

void addStyle(CLI::App& app, Style& style) {
    add(app, "--title", "TEXT", "Over the figure (default: the data's name)",
        [&](Text text) { style.title = text; });
    add(app, "--projection", "NAME",
        "equirectangular, mercator, polar, globe or own (default: to suit the data)",
        [&](Text text) { style.projection = parseProjection(text); });
    add(app, "--background", "NAME",
        "speed, vorticity, spread, or a variable of the files (default: speed)",
        [&](Text text) { style.background = text; });
    add(app, "--layers", "LIST",
        "To add, such as arrows,lic,streaks,trails,shorelines; or to hide, such as no-particles",
        [&](Text text) {
            for (const std::string_view name : split(text, ','))
                style[parseLayerKind(name.substr(name.starts_with("no-") ? 3 : 0))].isVisible =
                    !name.starts_with("no-");
        });
    addPath(app, "--geojson", "FILE", "Your own lines, to draw over the figure", style.overlay);
}

void addFigure(CLI::App& app, Options& options, const std::string& help) {
    const bool isMap = app.get_name() != "connectivity" && app.get_name() != "simulate";
    addPath(app, "--figure", isMap ? "FILE.png|pdf" : "FILE.png", help, options.figure);
    if (isMap)
        addStyle(app, options.project.work.style);
    add(app, "--figure-size", "WxH", "In pixels (default: 1600x1200)", [&](Text text) {
        std::tie(options.figureWidth, options.figureHeight) =
            parseSize(text, 200, limits::figureSide);
    });
}

void addQuestions(CLI::App& app, Options& options) {
    Questions& questions = options.project.work.questions;
    add(app, "--show", "MAP|members",
        "In the figure: a map, or a snapshot for each member (default: probability)",
        [&](Text text) {
            questions.byMember = lowerCase(text) == "members";
            questions.map = questions.byMember ? MapKind::Probability : parseMapKind(text);
        });
    add(app, "--overlay", "LIST", "Over the figure: from contours,centres,stranding",
        [&](Text text) {
            for (const std::string_view part : split(text, ',')) {
                const std::string name = lowerCase(trimmed(part));
                if (name != "contours" && name != "centres" && name != "stranding")
                    throw InputError(fmt::format(
                        "'{}' is not an overlay. Choose from contours, centres and stranding.",
                        part));
                (name == "contours"  ? questions.contours
                 : name == "centres" ? questions.centres
                                     : questions.stranding) = true;
            }
        })
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    add(app, "--least-passage", "1%",
        "Where the figure shows arrival_time and agreement (default: 1%)",
        [&](Text text) { questions.leastPassage = parseShare(text); });
    add(app, "--stretch", "25km", "The length of a stretch of coast (default: 8 cells)",
        [&](Text text) { questions.stretchMetres = parseLength(text); });
    add(app, "--probe", "LON,LAT|FILE", "A point, or a GeoJSON region, to follow over time",
        [&](Text text) { options.probe = text; });
}

void addRun(CLI::App& app, Options& options) {
    Scenario& scenario = options.project.work.scenario;
    ForecastOutputs& outputs = options.outputs;
    add(app, "--seed", "LON,LAT", "A release point; may be repeated", [&](Text text) {
        scenario.seeds.emplace_back(parseLonLat(text));
    })->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    add(app, "--seeds", "FILE", "Points from CSV; points, lines or polygons from GeoJSON",
        [&](Text text) { options.seedFiles.emplace_back(text); })
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    add(app, "--radius", "5km", "Of the release disc; 0 is the exact point (default: half a cell)",
        [&](Text text) { scenario.radiusMetres = parseMetres(text); });
    addRelease(app, scenario);
    add(app, "--method", "particles|transfer",
        "transfer moves probability from cell to cell (default: particles)",
        [&](Text text) { scenario.method = parseMethod(text); });
    add(app, "--smooth", "10km", "Gaussian width for probability and exposure",
        [&](Text text) { scenario.smoothMetres = parseMetres(text); });
    addPath(app, "-o,--output", "FILE.nc", "Write the maps as netCDF", outputs.maps);
    add(app, "--output-every", "6h",
        "The time between maps, contours and track points (default: each data time)",
        [&](Text text) { outputs.every = parseDuration(text); });
    add(app, "--maps", "LIST",
        "From probability,beached,passage,exposure,arrival_time,agreement (default: all)",
        [&](Text text) { outputs.mapKinds = parseMapKinds(text); });
    addPath(app, "--positions", "FILE.csv", "Write each particle's end state", outputs.positions);
    addPath(app, "--tracks", "FILE.nc", "Write each particle's track", outputs.tracks);
    addPath(app, "--contours", "FILE.geojson", "Write the 50, 90 and 95% containment contours",
            outputs.contours);
    addPath(app, "--centres", "FILE.geojson",
            "Write each member's centre track, and the mean field's track", outputs.centres);
    addPath(app, "--stranding", "FILE.geojson|csv",
            "Write the share stranded on each stretch of coast", outputs.stranding);
    addQuestions(app, options);
    addSpace(app, options);
    addChains(app, options);
    addPath(app, "--probe-csv", "FILE.csv", "Write the probe's curves", outputs.probe);
    addPath(app, "--plot", "FILE.png", "Draw them", options.plot);
    addFigure(app, options, "Draw the final map");
    addPath(app, "--video", "FILE.mp4|webm|gif", "Play the run into a video, of the figure's size",
            options.video);
    add(app, "--video-length", "6s", "(default: 6s)", [&](Text text) {
        options.videoLength = parseDuration(text);
        if (options.videoLength > Seconds(3600))
            throw InputError(
                "A video may last up to an hour. Give its length when played, such as 10s.");
    });
    addPath(app, "--save", "FILE.driftmap", "Write a project that the window opens", options.save);
}

void addFtle(CLI::App& app, Options& options) {
    addPath(app, "-o,--output", "FILE.nc", "Write ftle_mean and ftle_spread", options.outputs.maps);
    addFigure(app, options, "Draw one of them");
    add(app, "--show", "MAP", "Which (default: ftle_mean)",
        [&](Text text) { options.project.work.questions.map = parseMapKind(text); });
}

void addConnectivity(CLI::App& app, Options& options) {
    addPath(app, "--regions", "FILE", "Named polygons, as GeoJSON", options.regions, true);
    addRelease(app, options.project.work.scenario);
    addPath(app, "-o,--output", "FILE.csv", "Write from,to,probability,spread", options.table);
    addFigure(app, options, "Draw the matrix");
}

void addSkill(CLI::App& app, Options& options) {
    addPath(app, "--drifters", "FILE", "CSV with id,time,lon,lat; or CF trajectories",
            options.drifters, true);
    addCoast(app, options.project.work.scenario);
    addPath(app, "-o,--output", "FILE.csv", "Write the members by rank", options.table);
    addPath(app, "--separations", "FILE.csv",
            "Write each member's position and separation at each fix", options.separations);
    addPath(app, "--plot", "FILE.png", "Draw the scores and the separations", options.plot);
    addFigure(app, options, "Draw the tracks on the map");
}

void addDemo(CLI::App& app, Options& options) {
    DemoSize& demo = options.demo;
    addPath(app, "-o,--output", "FILE.nc", "Where to write it", options.outputs.maps, true);
    add(app, "--size", "WxH", "Grid points (default: 500x500)", [&](Text text) {
        std::tie(demo.columns, demo.rows) =
            parseSize(text, DemoSize::smallestSide, DemoSize::largestSide);
    });
    add(app, "--members", "N", "(default: 50)",
        [&](Text text) { demo.members = parseInt(text, 1, limits::members); });
    add(app, "--steps", "N", "Times, 12 hours apart (default: 60)",
        [&](Text text) { demo.times = parseInt(text, 1, 100'000); });
}

/// False if help was asked for.
bool parseInto(Options& options, int argc, const char* const* argv) {
    using enum Options::Command;
    CLI::App app("Where will it drift? Opens a window on DATA, or on a demo sea.", "driftmap");
    app.set_version_flag("--version", DRIFTMAP_VERSION,
                         "Name the version and the back ends, and say why one is not available");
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
        to.add_flag("--allow-gaps", options.project.work.scenario.allowGaps,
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
    const auto addComputing = [&](Options::Command which, const char* name, const char* help,
                                  void (*addOwn)(CLI::App&, Options&)) {
        CLI::App& added = *command(which, name, help);
        addData(added, options, true);
        addOwn(added, options);
        addFlow(added, options);
        addGaps(added);
        addEngine(added, options);
        addJson(added);
    };
    addComputing(Run, "run", "Compute a forecast", addRun);
    addComputing(Ftle, "ftle", "Map how fast the flow pulls neighbours apart", addFtle);
    addComputing(Connect, "connectivity", "Find the share that goes from each region to each",
                 addConnectivity);
    addComputing(Score, "skill", "Score each member against observed drifters", addSkill);

    CLI::App& simulate = *command(Simulate, "simulate", "Run the flow laboratory");
    addSimulate(simulate, options);
    addFigure(simulate, options, "Draw member 0 at the last step");
    addEngine(simulate, options);
    addJson(simulate);

    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForVersion&) {
        options = Options();
        options.command = Version;
    } catch (const CLI::Success& request) {
        app.exit(request);
        return false;
    } catch (const CLI::ParseError& error) {
        const auto chosen = app.get_subcommands();
        throw InputError(fmt::format("{}. See driftmap {}--help.", error.what(),
                                     chosen.empty() ? "" : chosen.front()->get_name() + " "));
    }
    return true;
}

/// A project's settings stand unless an option changes them. Seeds that are given replace its own.
Options withProject(const Options& given, int argc, const char* const* argv) {
    Options options;
    options.projectFile = given.project.data.paths.front();
    const Project saved = options.project = readProject(options.projectFile);
    Work& work = options.project.work;
    work.questions = possibleOf(work.questions, work.scenario);
    if (!given.project.work.scenario.seeds.empty() || !given.seedFiles.empty()) {
        work.scenario.seeds.clear();
        options.project.camera.reset();
    }
    if (given.project.work.scenario.duration)
        options.project.elapsed.reset();
    parseInto(options, argc, argv);
    options.project.data.paths = saved.data.paths;
    if (const auto missing = firstMissingPath(options.project))
        throw InputError(fmt::format("{} needs {}, which is not there. Open the project in the "
                                     "window to locate it, or mend the path in the file.",
                                     options.projectFile.string(), *missing));
    return options;
}

} // namespace

std::optional<Options> parseOptions(int argc, const char* const* argv) {
    using enum Options::Command;
    Options options;
    if (!parseInto(options, argc, argv))
        return std::nullopt;
    const std::vector<std::string>& data = options.project.data.paths;
    if (options.command != Window && data.size() == 1 && isProjectName(data.front()))
        options = withProject(options, argc, argv);
    const bool onlyDraws =
        !options.projectFile.empty() && (!options.figure.empty() || !options.video.empty());
    const Questions& questions = options.project.work.questions;
    const bool hasLines = !options.lines.empty() || !options.rings.empty() ||
                          !options.booms.empty() || !options.section.empty() ||
                          questions.chains.asksAnything() || questions.section;
    if (options.command == Run && options.project.work.scenario.seeds.empty() &&
        options.seedFiles.empty() && !onlyDraws && !hasLines)
        throw InputError(
            "There is no release point. Give one with --seed LON,LAT, or a file with --seeds.");
    if (options.command == Ftle && options.outputs.maps.empty() && options.figure.empty())
        throw InputError("There is nowhere to put the maps. Give -o FILE.nc or --figure FILE.png.");
    return options;
}

} // namespace driftmap
