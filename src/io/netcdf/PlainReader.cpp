#include "io/netcdf/PlainReader.h"

#include "io/netcdf/ClassicSize.h"
#include "model/Errors.h"

#include <fmt/format.h>
#include <unistd.h>

#include <QtEndian>
#include <algorithm>
#include <numeric>

namespace driftmap {

PlainReader::PlainReader(const std::filesystem::path& path, const Variable& variable,
                         std::uint64_t start)
    : m_file(path), m_start(start), m_strides(variable.dimensions.size(), variable.valueBytes) {
    for (std::size_t axis = m_strides.size(); axis-- > 1;)
        m_strides[axis - 1] = m_strides[axis] * variable.dimensions[axis].length;
    if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw InputError(fmt::format("{} cannot be opened: {}. Check that it is still there.",
                                     path.string(), m_file.errorString().toStdString()));
}

PlainReader::PlainReader(const Header& header, const Variable& variable)
    : PlainReader(header.path, variable, 0) {
    const ClassicPlaces places = placesIn(header);
    m_start = static_cast<std::uint64_t>(places.beginnings.at(variable.id));
    m_isBigEndian = true;
    if (hasRecords(variable))
        m_strides.front() = static_cast<std::size_t>(places.recordBytes);
}

void PlainReader::readAt(std::uint64_t offset, std::span<std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t got =
            pread(m_file.handle(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (got <= 0)
            throw InputError(
                fmt::format("{} could not be read to its end. Copy or download it again.",
                            m_file.fileName().toStdString()));
        bytes = bytes.subspan(got);
        offset += got;
    }
}

bool PlainReader::read(const Hyperslab& slab, std::byte* values) const {
    const std::size_t rank = m_strides.size();
    if (rank < 2 || slab.size() != slab.count[rank - 2] * slab.count[rank - 1])
        return false;
    readRows(slab, values);
    const auto count = static_cast<qsizetype>(slab.size());
    if (const std::size_t width = m_strides.back(); m_isBigEndian && width == 2)
        qFromBigEndian<quint16>(values, count, values);
    else if (m_isBigEndian && width == 4)
        qFromBigEndian<quint32>(values, count, values);
    else if (m_isBigEndian && width == 8)
        qFromBigEndian<quint64>(values, count, values);
    return true;
}

void PlainReader::readRows(const Hyperslab& slab, std::byte* values) const {
    const std::size_t rank = m_strides.size();
    const std::uint64_t first =
        std::inner_product(slab.start.begin(), slab.start.end(), m_strides.begin(), m_start);
    const std::size_t rows = slab.count[rank - 2];
    const std::size_t length = slab.count[rank - 1] * m_strides[rank - 1];
    const std::size_t pitch = m_strides[rank - 2];
    if (length == pitch)
        return readAt(first, {values, rows * length});
    constexpr std::size_t cheapGap = 4096; // copying so much takes about as long as another call
    const std::size_t atOnce = pitch - length <= cheapGap ? (1 << 16) / pitch + 1 : 1;
    const auto stretch = std::make_unique_for_overwrite<std::byte[]>((atOnce - 1) * pitch + length);
    for (std::size_t row = 0; row < rows; ++row) {
        if (row % atOnce == 0)
            readAt(first + row * pitch,
                   {stretch.get(), (std::min(atOnce, rows - row) - 1) * pitch + length});
        std::copy_n(&stretch[row % atOnce * pitch], length, values + row * length);
    }
}

} // namespace driftmap
