// The command line, parsed.
#pragma once

#include "io/DemoSea.h"
#include "io/OpenOptions.h"
#include "jobs/ForecastJob.h"

#include <filesystem>

namespace driftmap {

struct Options {
    enum class Command { Window, Demo, Info, Run, Ftle, Connect, Score };

    struct Added {
        std::vector<std::string> data;
        OpenOptions open;
    };

    Command command = Command::Window;
    std::vector<std::string> data;
    OpenOptions open;
    BackendChoice backend = BackendChoice::Auto;
    CacheOptions cache;
    bool json = false;

    Scenario scenario;
    std::optional<std::string> start; ///< can be read only once the data's calendar is known
    std::vector<std::filesystem::path> seedFiles;
    Added wind{{}, {.role = Role::Wind}};
    Added stokes{{}, {.role = Role::StokesDrift}};
    std::filesystem::path regions;
    std::filesystem::path drifters;

    Questions questions;
    std::string probe; ///< a position or a file
    ForecastOutputs outputs;
    std::filesystem::path table;
    std::filesystem::path separations;
    std::filesystem::path figure;
    std::filesystem::path plot;
    int figureWidth = 1600;
    int figureHeight = 1200;

    DemoSize demo;
};

/// Nothing if help or the version was asked for, and has been printed. Throws InputError.
std::optional<Options> parseOptions(int argc, const char* const* argv);

} // namespace driftmap
