// A forecast's maps as CF netCDF, written one at a time.
#pragma once

#include "io/netcdf/OutputFile.h"
#include "model/Plan.h"
#include "model/Results.h"

namespace driftmap {

struct MapChoice {
    bool probability = true;
    bool beached = true;
};

/// Reads "probability,beached". Throws InputError.
MapChoice parseMapChoice(std::string_view text);

class ForecastFile {
public:
    ForecastFile(const std::filesystem::path& path, const Catalog& catalog, const Plan& plan,
                 const std::vector<Seconds>& times, MapChoice maps);

    void writeProbability(std::size_t time, const ShareMap& map);
    void writeBeached(const ShareMap& map);
    void close() { m_file.close(); }

private:
    OutputFile m_file;
    int m_probability = -1;
    int m_beached = -1;
};

} // namespace driftmap
