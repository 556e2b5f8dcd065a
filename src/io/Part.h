// One velocity component as one file holds it.
#pragma once

#include "io/conventions/Members.h"
#include "io/conventions/Quantities.h"
#include "io/conventions/Times.h"
#include "io/grids/Horizontal.h"

namespace driftmap {

struct Part {
    std::filesystem::path path;
    Variable variable;
    VelocityVariable meaning; ///< its pointer is not kept
    Layout layout;
    FileTimes times;
    Levels levels;
    FileMembers copies;
    std::vector<double> fingerprint; ///< of its grid
};

/// The best velocity in a file: two parts, one or none. Throws InputError.
std::vector<Part> partsOf(const InputFile& file, const OpenOptions& options);

/// Those of any variable, from whichever of the files hold it. One with no times is taken once.
/// Throws InputError if none does.
std::vector<Part> partsNamed(const std::string& name,
                             const std::vector<std::filesystem::path>& files);

/// Whether two lie on the same points.
bool sharePoints(const Part& first, const Part& other);

/// Throws InputError unless the two have the same grid, levels and calendar.
void requireAlike(const Part& first, const Part& other);

} // namespace driftmap
