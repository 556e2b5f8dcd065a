#include "io/netcdf/ChunkReader.h"

#include "io/netcdf/ClassicSize.h"
#include "io/netcdf/PlainReader.h"
#include "io/netcdf/Thread.h"
#include "model/Errors.h"

#include <fmt/format.h>
#include <hdf5.h>
#include <libdeflate.h>

#include <algorithm>
#include <cstring>

namespace driftmap {
namespace {

/// Steps `index` through a box, last dimension fastest. False after the end.
bool next(std::vector<std::size_t>& index, const std::vector<std::size_t>& first,
          const std::vector<std::size_t>& end, const std::vector<std::size_t>& step) {
    for (std::size_t axis = step.size(); axis-- > 0;) {
        if ((index[axis] += step[axis]) < end[axis])
            return true;
        index[axis] = first[axis];
    }
    return false;
}

template <std::size_t width>
void unshuffle(const std::byte* __restrict planes, std::byte* __restrict values,
               std::size_t count) {
    for (std::size_t value = 0; value < count; ++value) {
        for (std::size_t byte = 0; byte < width; ++byte)
            values[value * width + byte] = planes[byte * count + value];
    }
}

} // namespace

ChunkReader::ChunkReader(std::shared_ptr<const InputFile> file, Variable variable,
                         ChunkCache& cache)
    : m_file(std::move(file)), m_variable(std::move(variable)), m_cache(cache) {
    if (!m_variable.chunks.empty()) {
        m_chunkBytes = Hyperslab{{}, m_variable.chunks}.size() * m_variable.valueBytes;
        m_file->keepNoChunks(m_variable); // they are kept here instead
    }
    if (isClassic(m_file->header()))
        m_plain = std::make_unique<PlainReader>(m_file->header(), m_variable);
    else
        onNetcdfThread([&] { openDirectly(); });
}

ChunkReader::~ChunkReader() {
    if (m_dataset >= 0)
        onNetcdfThread([&] { H5Dclose(m_dataset); });
}

void ChunkReader::openDirectly() {
    const hid_t file = H5Fopen(m_file->header().path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
    const hid_t dataset = H5Dopen2(file, m_variable.name.c_str(), H5P_DEFAULT);
    H5Fclose(file); // it stays open as long as the data set does
    if (dataset < 0)
        return;
    const hid_t properties = H5Dget_create_plist(dataset);
    const hid_t type = H5Dget_type(dataset);
    std::vector<H5Z_filter_t> filters(std::max(0, H5Pget_nfilters(properties)));
    for (unsigned index = 0; index < filters.size(); ++index)
        filters[index] =
            H5Pget_filter2(properties, index, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
    m_isShuffled = filters == std::vector{H5Z_FILTER_SHUFFLE, H5Z_FILTER_DEFLATE};
    const bool isNative = H5Tget_order(type) == H5Tget_order(H5T_NATIVE_INT) &&
                          H5Tget_size(type) == m_variable.valueBytes;
    const haddr_t start = H5Dget_offset(dataset); // undefined unless it is contiguous, and written
    const bool isWhole = static_cast<double>(H5Dget_storage_size(dataset)) ==
                         m_variable.valueCount() * static_cast<double>(m_variable.valueBytes);
    H5Tclose(type);
    H5Pclose(properties);
    if (isNative && (m_isShuffled || filters == std::vector{H5Z_FILTER_DEFLATE}))
        m_dataset = dataset;
    else
        H5Dclose(dataset);
    if (isNative && isWhole && start != HADDR_UNDEF && m_variable.chunks.empty())
        m_plain = std::make_unique<PlainReader>(m_file->header().path, m_variable, start);
}

void ChunkReader::fetch(const std::vector<std::size_t>& first, std::byte* chunk) const {
    const std::vector<hsize_t> offset(first.begin(), first.end());
    std::unique_ptr<std::byte[]> packed;
    hsize_t packedBytes = 0;
    const bool isDirect =
        m_dataset >= 0 && onNetcdfThread([&] {
            if (H5Dget_chunk_storage_size(m_dataset, offset.data(), &packedBytes) < 0 ||
                packedBytes == 0)
                return false; // never written, so it is all the fill value
            packed = std::make_unique_for_overwrite<std::byte[]>(packedBytes);
            std::uint32_t skippedFilters = 0;
            return H5Dread_chunk(m_dataset, H5P_DEFAULT, offset.data(), &skippedFilters,
                                 packed.get()) >= 0 &&
                   skippedFilters == 0;
        });
    if (!isDirect) {
        Hyperslab inside{first, m_variable.chunks};
        for (std::size_t axis = 0; axis < first.size(); ++axis)
            inside.count[axis] =
                std::min(inside.count[axis], m_variable.dimensions[axis].length - first[axis]);
        if (inside.count == m_variable.chunks)
            return m_file->readRaw(m_variable, inside, chunk);
        std::vector<std::byte> values(inside.size() * m_variable.valueBytes);
        m_file->readRaw(m_variable, inside, values.data());
        return copyOverlap(inside, values.data(), {first, m_variable.chunks}, chunk);
    }

    const bool isShuffled = m_isShuffled && m_variable.valueBytes > 1;
    const auto planes = std::make_unique_for_overwrite<std::byte[]>(isShuffled ? m_chunkBytes : 0);
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
        inflater(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (libdeflate_zlib_decompress(inflater.get(), packed.get(), packedBytes,
                                   isShuffled ? planes.get() : chunk, m_chunkBytes,
                                   nullptr) != LIBDEFLATE_SUCCESS)
        throw InputError(fmt::format("{} has damaged data in {}. Copy or download it again.",
                                     m_file->header().path.string(), m_variable.name));
    const std::size_t width = m_variable.valueBytes;
    if (isShuffled)
        (width == 2   ? unshuffle<2>
         : width == 4 ? unshuffle<4>
                      : unshuffle<8>)(planes.get(), chunk, m_chunkBytes / width);
}

void ChunkReader::copyOverlap(const Hyperslab& from, const std::byte* source, const Hyperslab& to,
                              std::byte* target) const {
    const std::size_t rank = from.start.size();
    std::vector<std::size_t> first(rank);
    std::vector<std::size_t> end(rank);
    for (std::size_t axis = 0; axis < rank; ++axis) {
        first[axis] = std::max(from.start[axis], to.start[axis]);
        end[axis] = std::min(from.start[axis] + from.count[axis], to.start[axis] + to.count[axis]);
    }
    std::vector<std::size_t> index = first;
    const auto offsetIn = [&](const Hyperslab& slab) {
        std::size_t offset = 0;
        for (std::size_t axis = 0; axis < rank; ++axis)
            offset = offset * slab.count[axis] + index[axis] - slab.start[axis];
        return offset * m_variable.valueBytes;
    };
    const std::vector<std::size_t> rowByRow(rank - 1, 1);
    do
        std::memcpy(target + offsetIn(to), source + offsetIn(from),
                    (end.back() - first.back()) * m_variable.valueBytes);
    while (next(index, first, end, rowByRow));
}

std::size_t ChunkReader::read(const Hyperslab& slab, std::byte* values) const {
    if (m_variable.chunks.empty()) {
        if (!m_plain || !m_plain->read(slab, values))
            m_file->readRaw(m_variable, slab, values);
        return slab.size() * m_variable.valueBytes;
    }
    std::vector<std::size_t> first = slab.start;
    std::vector<std::size_t> end = slab.start;
    for (std::size_t axis = 0; axis < first.size(); ++axis) {
        first[axis] -= first[axis] % m_variable.chunks[axis];
        end[axis] += slab.count[axis];
    }
    std::size_t fetched = 0;
    std::vector<std::size_t> index = first;
    do {
        const auto chunk =
            m_cache.slotFor({m_file->header().path, m_variable.id, index}, m_chunkBytes);
        std::unique_lock lock(chunk->loading);
        if (!chunk->value) {
            auto bytes = std::make_unique_for_overwrite<std::byte[]>(m_chunkBytes);
            fetch(index, bytes.get());
            chunk->value = std::move(bytes);
            fetched += m_chunkBytes;
        }
        lock.unlock();
        copyOverlap({index, m_variable.chunks}, chunk->value.get(), slab, values);
    } while (next(index, first, end, m_variable.chunks));
    return fetched;
}

} // namespace driftmap
