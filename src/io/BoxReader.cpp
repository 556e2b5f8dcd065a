#include "io/BoxReader.h"

#include "io/netcdf/Packing.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

/// Nodes that are side by side in the file too.
struct IndexRun {
    int offset; ///< from the box's first node
    int count;
    int stored; ///< the least of their stored indices
};

std::vector<IndexRun> stretchesOf(StoredAxis axis, int first, int count, int length) {
    std::vector<IndexRun> stretches;
    for (int offset = 0, previous = 0; offset < count; ++offset) {
        const int node = first + offset;
        int stored =
            axis.first + axis.step * (axis.period > 0 ? (node + axis.period) % axis.period : node);
        stored += stored < 0 ? axis.period : (stored >= length ? -axis.period : 0);
        if (stored < 0 || stored >= length)
            continue;
        if (stretches.empty() || stored != previous + axis.step)
            stretches.push_back({offset, 0, stored});
        stretches.back() = {stretches.back().offset, stretches.back().count + 1,
                            std::min(stretches.back().stored, stored)};
        previous = stored;
    }
    return stretches;
}

} // namespace

void BoxReader::fitChunkCacheTo(const Part& part, const Catalog& catalog, std::size_t mostBytes) {
    const Variable& variable = part.variable;
    double bytes = 2.0 * static_cast<double>(variable.valueBytes) * catalog.members /
                   std::max(1.0, static_cast<double>(part.copies.members.size())); // u and v
    bool isReused = false;
    for (int index = 0; index < std::ssize(variable.chunks); ++index) {
        const std::size_t chunk = variable.chunks[index];
        const bool whole = index != part.layout.time && index != part.layout.level;
        bytes *= static_cast<double>(whole ? variable.dimensions[index].length + chunk - 1 : chunk);
        isReused =
            isReused || (chunk > 1 && (index == part.layout.time || index == part.layout.member));
    }
    const std::size_t least = std::max<std::size_t>(
        24 << 20, 4 * Hyperslab{{}, variable.chunks}.size() * variable.valueBytes);
    constexpr double fieldsAtOnce = 8; // two components at two times, in two members
    const double beside =
        fieldsAtOnce * static_cast<double>(catalog.grid.staggered
                                               ? catalog.grid.nodeCount() * variable.valueBytes
                                               : 0);
    const double wanted = std::max(isReused ? 2 * bytes : 0, beside);
    m_chunks.setBudget(std::max(
        least, static_cast<std::size_t>(std::min(wanted, static_cast<double>(mostBytes)))));
}

std::shared_ptr<const ChunkReader> BoxReader::readerOf(const Part& part) {
    const std::scoped_lock lock(m_mutex);
    const auto found = std::ranges::find_if(m_open, [&](const OpenFile& open) {
        return open.file->header().path.native() == part.path.native();
    });
    if (found != m_open.end())
        m_open.splice(m_open.begin(), m_open, found);
    else
        m_open.push_front({std::make_shared<const InputFile>(part.path), {}});
    constexpr std::size_t mostOpen = 64;
    if (m_open.size() > mostOpen)
        m_open.pop_back();

    OpenFile& open = m_open.front();
    auto& reader = open.variables[part.variable.name];
    if (!reader) {
        const Variable* now = open.file->header().find(part.variable.name);
        if (now == nullptr || now->type != part.variable.type ||
            now->dimensions != part.variable.dimensions)
            throw InputError(fmt::format(
                "{} lacks {}, or has changed since it was opened. Open files that are all alike.",
                part.path.string(), part.variable.name));
        reader = std::make_shared<const ChunkReader>(open.file, *now, m_chunks);
    }
    return reader;
}

std::vector<float> BoxReader::read(const Record::Location& location, int level, Placement placement,
                                   Box box, double unit) {
    const Part& part = location.part;
    const Layout& layout = part.layout;
    const auto& dimensions = part.variable.dimensions;
    Hyperslab slab{std::vector<std::size_t>(dimensions.size(), 0),
                   std::vector<std::size_t>(dimensions.size(), 1)};
    for (const auto& [dimension, start] :
         {std::pair(layout.time, location.time), std::pair(layout.member, location.member),
          std::pair(layout.level, level)}) {
        if (dimension != Layout::absent)
            slab.start[dimension] = std::min<std::size_t>(start, dimensions[dimension].length - 1);
    }
    const auto reader = readerOf(part);
    const Packing packing(reader->variable(), unit);
    const bool transposed = layout.x < layout.y;

    std::vector<float> values(box.area(), NAN);
    for (const IndexRun rows :
         stretchesOf(placement.y, box.j, box.rows, static_cast<int>(dimensions[layout.y].length))) {
        for (const IndexRun columns : stretchesOf(placement.x, box.i, box.columns,
                                                  static_cast<int>(dimensions[layout.x].length))) {
            slab.start[layout.x] = columns.stored;
            slab.start[layout.y] = rows.stored;
            slab.count[layout.x] = columns.count;
            slab.count[layout.y] = rows.count;
            const auto raw =
                std::make_unique_for_overwrite<std::byte[]>(slab.size() * part.variable.valueBytes);
            m_bytesRead += reader->read(slab, raw.get());
            if (slab.size() == values.size() && !transposed && placement.x.step > 0 &&
                placement.y.step > 0) {
                packing.decode(raw.get(), std::span(values));
                continue;
            }
            std::vector<float> stored(slab.size());
            packing.decode(raw.get(), std::span(stored));
            const std::size_t columnStride = transposed ? rows.count : 1;
            const std::size_t rowStride = transposed ? 1 : columns.count;
            for (int row = 0; row < rows.count; ++row) {
                const float* from =
                    &stored[(placement.y.step > 0 ? row : rows.count - 1 - row) * rowStride];
                float* to =
                    &values[box.offset({box.i + columns.offset, box.j + rows.offset + row})];
                for (int column = 0; column < columns.count; ++column)
                    to[column] = from[(placement.x.step > 0 ? column : columns.count - 1 - column) *
                                      columnStride];
            }
        }
    }
    return values;
}

} // namespace driftmap
