// Whether u and v are on the faces of cells, and on which.
#pragma once

#include "io/grids/Axes.h"

namespace driftmap {

/// Along one stored axis, the face that has the same index as its cell.
enum class Face { Before, After };

struct Stagger {
    Face u;
    Face v;
};

/// Throws InputError for two components whose grids do not match.
[[noreturn]] void refuseUnrelated(const GriddedVariable& u, const GriddedVariable& v);

/// Decides by the coordinates, and only failing that by sizes and names. Nothing for a collocated
/// pair. Throws InputError if the two are on grids that have nothing to do with each other.
std::optional<Stagger> findStagger(const GriddedVariable& u, const GriddedVariable& v);

/// The cells of a staggered axis that have both their faces, in stored indices.
struct CellRange {
    int first;
    int count;
};

/// MITgcm and NEMO store one face fewer than the cells have. If the outer face that is stored is
/// closed, so is the absent one, and the range takes in all the cells and one of land at each end.
CellRange cellsWithFaces(const GriddedVariable& faces, bool isX, Face face, int cells);

} // namespace driftmap
