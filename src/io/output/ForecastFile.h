// Maps as CF netCDF, written one at a time.
#pragma once

#include "io/netcdf/OutputFile.h"
#include "io/output/Provenance.h"
#include "model/Results.h"

namespace driftmap {

class ForecastFile {
public:
    /// `times` are elapsed, and are those of the probability maps.
    ForecastFile(const std::filesystem::path& path, const Provenance& provenance,
                 const std::vector<Seconds>& times, const std::set<MapKind>& maps);

    /// `time` is for probability alone.
    void write(MapKind kind, const ShareMap& map, std::size_t time = 0);
    void close() { m_file.close(); }

private:
    OutputFile m_file;
    std::map<MapKind, int> m_variables;
};

/// The time coordinate, and the global attributes that say what made the file.
void describeRun(OutputFile& file, const Provenance& provenance, const std::vector<Seconds>& times,
                 const std::string& what);

} // namespace driftmap
