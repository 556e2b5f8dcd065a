// The vertical axis of a velocity variable, and which end of it is the surface.
#pragma once

#include "io/conventions/Layout.h"
#include "io/netcdf/InputFile.h"
#include "model/FieldSource.h"

namespace driftmap {

Levels readLevels(const InputFile& file, const Variable& variable, const Layout& layout,
                  Medium medium);

bool isOnPressureLevels(const Header& header, const Variable& variable, const Layout& layout);

} // namespace driftmap
