// The command line, parsed.
#pragma once

#include "compute/FieldCache.h"
#include "io/DemoSea.h"
#include "io/OpenOptions.h"
#include "io/output/ForecastFile.h"
#include "model/Scenario.h"

#include <filesystem>

namespace driftmap {

struct Options {
    enum class Command { Window, Demo, Info, Run };

    Command command = Command::Window;
    std::vector<std::string> data;
    OpenOptions open;
    BackendChoice backend = BackendChoice::Auto;
    CacheOptions cache;
    bool json = false;

    Scenario scenario;
    std::optional<std::string> start; ///< can be read only once the data's calendar is known
    std::optional<Seconds> outputEvery;
    MapChoice maps;
    std::optional<std::filesystem::path> output;
    std::optional<std::filesystem::path> positions;
    std::optional<std::filesystem::path> figure;
    int figureWidth = 1600;
    int figureHeight = 1200;

    DemoSize demo;
};

/// Nothing if help or the version was asked for, and has been printed. Throws InputError.
std::optional<Options> parseOptions(int argc, const char* const* argv);

} // namespace driftmap
