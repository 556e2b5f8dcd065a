// The vertical axis: its levels, how deep they lie, and the sheets that a 3D run moves between.
#pragma once

#include "model/Grid.h"

#include <memory>
#include <string>
#include <vector>

namespace driftmap {

/// What places the levels of ROMS and CROCO, which follow the sea floor.
struct Terrain {
    std::vector<double> stretching;     ///< C of each level
    std::vector<double> faceStretching; ///< and of the faces between them, if the files say
    double criticalMetres = 0;          ///< hc
    int transform = 2;
    std::vector<float> floorMetres; ///< at each node of the grid, for its owner; NaN if unknown
    double deepestMetres = 0;

    /// Of the nearest owner.
    float floorAt(const Grid& grid, Node node) const;
};

/// A level; or the surface or the floor, which take the flow of the level beside them.
struct Sheet {
    int level = 0;
    double depth = 0;      ///< on terrain-following levels, -s
    double stretching = 0; ///< there, -C
};

/// A *depth* is in metres below the sea's surface. On heights it is the height in metres, and on
/// pressure levels the pressure in the file's units.
struct Levels {
    enum class Kind { Other, Depth, Height, Pressure, Terrain };

    std::vector<double> values; ///< in the file's order; empty without a vertical axis
    std::string units;
    int surface = 0; ///< the one nearest the surface
    Kind kind = Kind::Other;
    double scale = 1;                            ///< from a value to a depth
    std::shared_ptr<const Terrain> terrain = {}; ///< null where the files do not place the levels

    int size() const { return values.empty() ? 1 : static_cast<int>(values.size()); }
    std::string label(double value) const;
    std::string describeAll() const;

    /// Whether there are several, and depths can be told.
    bool arePlaced() const {
        return size() > 1 && kind != Kind::Other && (kind != Kind::Terrain || terrain);
    }
    /// Throws InputError unless they are.
    void requirePlaces(const std::string& dataTitle) const;
    double depthOf(double value) const;
    /// "depth", "height" or "pressure", and the units that go with it.
    std::string_view depthName() const;
    std::string depthUnits() const { return kind == Kind::Pressure ? units : "m"; }
    std::string formatDepth(double depth) const;

    Sheet sheetOf(int level) const;
    /// By growing depth.
    std::vector<Sheet> sheets() const;
    /// In a column whose floor is that far below the sea at rest, and whose surface that far above.
    double depthOf(const Sheet& sheet, double floorMetres, double surfaceMetres = 0) const;
    /// The upper of the two sheets around a depth, or of the two that are nearest.
    int layerAt(const std::vector<Sheet>& all, double depth, double floorMetres,
                double surfaceMetres = 0) const;
};

} // namespace driftmap
