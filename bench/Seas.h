// Files of eddies around 0,0, on any kind of grid. They share nothing with the demo sea.
#pragma once

#include "io/netcdf/OutputFile.h"

namespace driftmap {

struct Sea {
    enum class Kind { LonLat, Uneven, Curvilinear, Plane, Staggered, Layered };

    std::size_t side = 250; ///< nodes, about 4 km apart
    std::size_t members = 5;
    std::size_t days = 11; ///< with a field at the start of each
    Kind kind = Kind::LonLat;
    bool hasIslands = false; ///< which cover a fifth of it, but not the middle
    OutputFile::Storage storage = {};
    int firstDay = 0;

    /// Floats of about 0.4 m/s, with noise in their last digits.
    void write(const std::filesystem::path& path) const;
};

} // namespace driftmap
