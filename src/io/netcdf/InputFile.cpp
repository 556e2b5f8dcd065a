#include "io/netcdf/InputFile.h"

#include "io/netcdf/ClassicSize.h"
#include "io/netcdf/Packing.h"
#include "io/netcdf/Thread.h"
#include "model/Errors.h"
#include "model/Limits.h"
#include "model/Text.h"

#include <fmt/format.h>
#include <netcdf.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <numeric>

namespace driftmap {
namespace {

using Name = std::array<char, NC_MAX_NAME + 1>;

std::string firstBytes(const std::filesystem::path& path) {
    std::string bytes(4, '\0');
    std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    return bytes;
}

std::string whyNotOpened(const std::filesystem::path& path, int status) {
    if (status == ENOENT)
        return "does not exist. Check the path.";
    if (status == EACCES)
        return "cannot be read. Check its permissions.";
    if (firstBytes(path) == "GRIB")
        return "is GRIB, not netCDF. Convert it first, with grib_to_netcdf or cdo -f nc copy.";
    if (!looksLikeNetcdf(path))
        return "is not a netCDF file. Give netCDF files that hold velocities.";
    return fmt::format("is damaged or cut short ({}). Copy or download it again.",
                       nc_strerror(status));
}

} // namespace

Hyperslab Hyperslab::whole(const Variable& variable) {
    Hyperslab slab;
    for (const Dimension& dimension : variable.dimensions) {
        slab.start.push_back(0);
        slab.count.push_back(dimension.length);
    }
    return slab;
}

std::size_t Hyperslab::size() const {
    return std::accumulate(count.begin(), count.end(), std::size_t{1}, std::multiplies());
}

bool looksLikeNetcdf(const std::filesystem::path& path) {
    const std::string magic = firstBytes(path);
    return magic == "\x89HDF" || magic == "CDF\x01" || magic == "CDF\x02" || magic == "CDF\x05";
}

InputFile::InputFile(const std::filesystem::path& path) {
    m_header.path = path;
    onNetcdfThread([&] {
        // Made absolute and normal, so that the library cannot take it for a URL.
        const std::filesystem::path local = std::filesystem::weakly_canonical(absolute(path));
        if (const int status = nc_open(local.c_str(), NC_NOWRITE, &m_id); status != NC_NOERR)
            throw InputError(fmt::format("{} {}", path.string(), whyNotOpened(path, status)));
        try {
            readHeader();
            requireWholeFile(m_header);
        } catch (...) {
            nc_close(m_id);
            throw;
        }
    });
}

InputFile::~InputFile() {
    onNetcdfThread([&] { nc_close(m_id); });
}

void InputFile::check(int status) const {
    if (status == NC_ENOFILTER)
        throw InputError(fmt::format("{} is compressed by a filter that is not installed. Install "
                                     "its HDF5 plugin, or recompress it with nccopy -d1.",
                                     m_header.path.string()));
    if (status != NC_NOERR)
        throw InputError(fmt::format("{} cannot be read ({}). Copy or download it again.",
                                     m_header.path.string(), nc_strerror(status)));
}

Attributes InputFile::readAttributes(int variable) const {
    Attributes attributes;
    int count = 0;
    check(nc_inq_varnatts(m_id, variable, &count));
    for (int index = 0; index < count; ++index) {
        Name name{};
        Attribute attribute;
        std::size_t length = 0;
        check(nc_inq_attname(m_id, variable, index, name.data()));
        check(nc_inq_att(m_id, variable, name.data(), &attribute.type, &length));
        if (attribute.type == NC_CHAR) {
            attribute.text.resize(length);
            check(nc_get_att_text(m_id, variable, name.data(), attribute.text.data()));
        } else if (attribute.type == NC_STRING && length > 0) {
            std::vector<char*> strings(length);
            check(nc_get_att_string(m_id, variable, name.data(), strings.data()));
            attribute.text = strings.front() != nullptr ? strings.front() : "";
            nc_free_string(length, strings.data());
        } else if (attribute.type < NC_STRING && length > 0) {
            attribute.numbers.resize(length);
            check(nc_get_att_double(m_id, variable, name.data(), attribute.numbers.data()));
        }
        attributes.byLowerName[lowerCase(name.data())] = std::move(attribute);
    }
    return attributes;
}

void InputFile::readHeader() {
    int dimensionCount = 0;
    int variableCount = 0;
    int unlimited = -1;
    check(nc_inq(m_id, &dimensionCount, &variableCount, nullptr, &unlimited));
    check(nc_inq_format(m_id, &m_header.format));
    const auto dimensionsOf = [&](const std::vector<int>& ids) {
        std::vector<Dimension> dimensions;
        for (const int id : ids) {
            Name name{};
            std::size_t length = 0;
            check(nc_inq_dim(m_id, id, name.data(), &length));
            dimensions.push_back({name.data(), length, id == unlimited});
        }
        return dimensions;
    };
    std::vector<int> ids(dimensionCount);
    check(nc_inq_dimids(m_id, nullptr, ids.data(), 0));
    m_header.dimensions = dimensionsOf(ids);
    m_header.attributes = readAttributes(NC_GLOBAL);

    for (int id = 0; id < variableCount; ++id) {
        Variable variable;
        Name name{};
        int rank = 0;
        int storage = NC_CONTIGUOUS;
        check(nc_inq_varndims(m_id, id, &rank));
        ids.resize(rank);
        variable.chunks.resize(rank);
        check(nc_inq_var(m_id, id, name.data(), &variable.type, nullptr, ids.data(), nullptr));
        check(nc_inq_type(m_id, variable.type, nullptr, &variable.valueBytes));
        check(nc_inq_var_chunking(m_id, id, &storage, variable.chunks.data()));
        if (storage != NC_CHUNKED)
            variable.chunks.clear();
        variable.id = id;
        variable.name = name.data();
        variable.dimensions = dimensionsOf(ids);
        variable.attributes = readAttributes(id);
        m_header.variables.push_back(std::move(variable));
    }
}

void InputFile::readRaw(const Variable& variable, const Hyperslab& slab, void* values) const {
    onNetcdfThread([&] {
        check(nc_get_vara(m_id, variable.id, slab.start.data(), slab.count.data(), values));
    });
}

std::vector<double> InputFile::readAll(const Variable& variable) const {
    if (variable.valueCount() > limits::nodes)
        throw InputError(fmt::format(
            "{} in {} has {:.3g} values, and the limit is {}. Cut out the part that you need.",
            variable.name, m_header.path.string(), variable.valueCount(), limits::nodes));
    return read(variable, Hyperslab::whole(variable));
}

std::vector<std::string> InputFile::readTexts(const Variable& variable) const {
    const bool areStrings = variable.type == NC_STRING;
    if ((variable.type != NC_CHAR && !areStrings) ||
        variable.dimensions.size() > (areStrings ? 1 : 2) || variable.valueCount() > limits::nodes)
        throw InputError(fmt::format("{} in {} is not a list of texts. Write the file again.",
                                     variable.name, m_header.path.string()));
    const Hyperslab slab = Hyperslab::whole(variable);
    std::vector<std::string> texts;
    if (areStrings) {
        std::vector<char*> strings(slab.size());
        readRaw(variable, slab, strings.data());
        for (const char* string : strings)
            texts.emplace_back(trimmed(string != nullptr ? string : ""));
        nc_free_string(strings.size(), strings.data());
        return texts;
    }
    std::string all(slab.size(), ' ');
    readRaw(variable, slab, all.data());
    const std::size_t length = slab.count.empty() ? 1 : slab.count.back();
    for (std::size_t first = 0; first < all.size(); first += length)
        texts.emplace_back(trimmed(std::string_view(all).substr(first, length)));
    return texts;
}

std::vector<double> InputFile::read(const Variable& variable, const Hyperslab& slab) const {
    std::vector<std::byte> raw(slab.size() * variable.valueBytes);
    std::vector<double> values(slab.size());
    if (!raw.empty())
        readRaw(variable, slab, raw.data());
    Packing::ofCoordinate(variable).decode(raw.data(), std::span(values));
    return values;
}

void InputFile::keepNoChunks(const Variable& variable) const {
    onNetcdfThread([&] { check(nc_set_var_chunk_cache(m_id, variable.id, 1, 1, 1)); });
}

} // namespace driftmap
