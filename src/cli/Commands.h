// The commands. Each throws InputError for what the user can put right.
#pragma once

#include "cli/Options.h"

namespace driftmap {

int showWindow(const Options& options);
void writeDemoFile(const Options& options);
void printInfo(const Options& options);
void runForecast(const Options& options);
void mapStretching(const Options& options);
void connectRegions(const Options& options);
void scoreMembers(const Options& options);
void simulate(const Options& options);

} // namespace driftmap
