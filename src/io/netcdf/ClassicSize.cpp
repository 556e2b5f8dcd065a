#include "io/netcdf/ClassicSize.h"

#include "model/Errors.h"

#include <fmt/format.h>
#include <netcdf.h>

#include <algorithm>
#include <cmath>
#include <fstream>

namespace driftmap {
namespace {

double padded(double bytes) {
    return 4 * std::ceil(bytes / 4);
}

/// Walks a classic header for the one thing that the library does not tell: where each variable's
/// data begin. The layout is that of the netCDF file format specification.
class HeaderWalker {
public:
    explicit HeaderWalker(const Header& header)
        : m_file(header.path, std::ios::binary),
          m_countBytes(header.format == NC_FORMAT_64BIT_DATA ? 8 : 4),
          m_offsetBytes(header.format == NC_FORMAT_CLASSIC ? 4 : 8) {}

    /// Nothing if the header itself is cut short.
    std::optional<std::vector<double>> beginnings() {
        skip(4 + m_countBytes); // the magic number and the record count
        eachInList([&] { skip(m_countBytes); });
        skipAttributes();
        std::vector<double> offsets;
        eachInList([&] {
            skip(number(m_countBytes) * m_countBytes); // dimensions
            skipAttributes();
            skip(4 + m_countBytes); // the type and the size
            offsets.push_back(number(m_offsetBytes));
        });
        return m_file.good() ? std::optional(offsets) : std::nullopt;
    }

private:
    double number(int bytes) {
        double value = 0;
        for (int byte = 0; byte < bytes; ++byte)
            value = value * 256 + m_file.get();
        return m_file.good() ? value : 0;
    }

    void skip(double bytes) { m_file.ignore(static_cast<std::streamsize>(padded(bytes))); }

    template <class Rest>
    void eachInList(Rest rest) {
        skip(4); // the list's tag
        for (auto left = static_cast<std::int64_t>(number(m_countBytes)); left > 0 && m_file.good();
             --left) {
            skip(number(m_countBytes)); // the name
            rest();
        }
    }

    void skipAttributes() {
        eachInList([&] {
            std::size_t valueBytes = 0;
            nc_inq_type(0, static_cast<int>(number(4)), nullptr, &valueBytes);
            skip(number(m_countBytes) * static_cast<double>(valueBytes));
        });
    }

    std::ifstream m_file;
    int m_countBytes;
    int m_offsetBytes;
};

double recordCount(const Variable& variable) {
    return hasRecords(variable) ? static_cast<double>(variable.dimensions.front().length) : 1;
}

double bytesPerRecord(const Variable& variable) {
    return variable.valueCount() * static_cast<double>(variable.valueBytes) /
           std::max(1.0, recordCount(variable));
}

} // namespace

bool isClassic(const Header& header) {
    return header.format != NC_FORMAT_NETCDF4 && header.format != NC_FORMAT_NETCDF4_CLASSIC;
}

bool hasRecords(const Variable& variable) {
    return !variable.dimensions.empty() && variable.dimensions.front().unlimited;
}

ClassicPlaces placesIn(const Header& header) {
    const auto beginnings = HeaderWalker(header).beginnings();
    if (!beginnings || beginnings->size() != header.variables.size())
        throw InputError(fmt::format("{} is cut short inside its header, at {} bytes. Copy or "
                                     "download it again.",
                                     header.path.string(),
                                     std::filesystem::file_size(header.path)));
    const bool padsRecords = std::ranges::count_if(header.variables, hasRecords) > 1;
    ClassicPlaces places{*beginnings};
    for (const Variable& variable : header.variables) {
        if (hasRecords(variable))
            places.recordBytes +=
                padsRecords ? padded(bytesPerRecord(variable)) : bytesPerRecord(variable);
    }
    return places;
}

void requireWholeFile(const Header& header) {
    if (!isClassic(header))
        return; // HDF5 checks this itself
    const auto size = static_cast<double>(std::filesystem::file_size(header.path));
    const ClassicPlaces places = placesIn(header);
    double needed = 0;
    for (const Variable& variable : header.variables) {
        if (recordCount(variable) > 0)
            needed = std::max(needed, places.beginnings[variable.id] + bytesPerRecord(variable) +
                                          (recordCount(variable) - 1) * places.recordBytes);
    }
    if (size < needed)
        throw InputError(
            fmt::format("{} is cut short: it has {:.0f} bytes, and its header describes "
                        "{:.0f}. Copy or download it again.",
                        header.path.string(), size, needed));
}

} // namespace driftmap
