// The world's shorelines from GSHHG (Wessel and Smith), where GMT's files of it are installed.
#pragma once

#include "model/Shape.h"

namespace driftmap {

/// From the crudest resolution to the finest. Throws InputError if there are none.
std::vector<std::vector<Path>> readShorelines();

bool hasShorelines();

} // namespace driftmap
