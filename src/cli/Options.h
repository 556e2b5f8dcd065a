// The command line, parsed.
#pragma once

#include "io/DemoSea.h"
#include "io/Project.h"
#include "jobs/ChainJob.h"
#include "jobs/ForecastJob.h"
#include "jobs/LabJob.h"

#include <filesystem>

namespace driftmap {

struct Options {
    enum class Command { Window, Demo, Info, Run, Ftle, Connect, Score, Simulate, Version };

    Command command = Command::Window;
    Project project; ///< from a file if DATA names one, and then from the other options
    std::filesystem::path projectFile;
    std::size_t chunkCacheBytes = OpenOptions().chunkCacheBytes;
    BackendChoice backend = BackendChoice::Auto;
    CacheOptions cache;
    bool json = false;
    Team team;
    int gpu = 0;
    std::function<void()> checkOthers = [] {}; ///< throws if another rank has failed

    std::vector<std::filesystem::path> seedFiles;
    std::filesystem::path regions;
    std::filesystem::path drifters;
    std::string probe; ///< a position or a file
    ForecastOutputs outputs;
    std::filesystem::path table;
    std::filesystem::path separations;
    std::filesystem::path figure;
    std::filesystem::path plot;
    std::filesystem::path video;
    Seconds videoLength{6};
    std::filesystem::path save;
    int figureWidth = 1600;
    int figureHeight = 1200;

    DemoSize demo;

    // Each of these is corners, or a file.
    std::vector<std::string> lines;
    std::vector<std::string> rings; ///< or a centre and a radius
    std::vector<std::string> booms;
    std::string section;
    ChainOutputs chainOutputs;
    std::filesystem::path chainPlot;
    std::filesystem::path sectionPlot;
    std::filesystem::path sectionTable;

    LabRun laboratory;
    std::vector<std::pair<const ExperimentSetting*, std::string>> experimentSettings;

    OpenOptions open() const { return {project.data, Role::Flow, chunkCacheBytes}; }
};

/// Nothing if help was asked for, and has been printed. Throws InputError.
std::optional<Options> parseOptions(int argc, const char* const* argv);

} // namespace driftmap
