#include "io/ComponentReader.h"

#include "io/conventions/Units.h"
#include "io/netcdf/Packing.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

/// The chunks that one time and level of every member touch: the next time may be in them too.
std::size_t bytesOfChunksInUse(const Part& part) {
    const Variable& variable = part.variable;
    auto bytes = static_cast<double>(variable.valueBytes);
    bool reused = false;
    for (int index = 0; index < std::ssize(variable.chunks); ++index) {
        const std::size_t chunk = variable.chunks[index];
        const bool whole = index != part.layout.time && index != part.layout.level;
        const std::size_t count =
            whole ? (variable.dimensions[index].length + chunk - 1) / chunk : 1;
        bytes *= static_cast<double>(count * chunk);
        reused =
            reused || (chunk > 1 && (index == part.layout.time || index == part.layout.member));
    }
    return reused ? static_cast<std::size_t>(std::min(bytes, 1e9)) : 0;
}

std::size_t firstStored(StoredAxis axis, int first, int count) {
    return axis.first + axis.step * (axis.step > 0 ? first : first + count - 1);
}

} // namespace

std::shared_ptr<const InputFile> OpenFiles::fileOf(const Part& part) {
    const std::scoped_lock lock(m_mutex);
    const auto found = std::ranges::find_if(
        m_entries, [&](const Entry& entry) { return entry.file->header().path == part.path; });
    if (found != m_entries.end())
        m_entries.splice(m_entries.begin(), m_entries, found);
    else
        m_entries.push_front({std::make_shared<const InputFile>(part.path), {}});
    constexpr std::size_t mostOpen = 4;
    if (m_entries.size() > mostOpen)
        m_entries.pop_back();

    Entry& entry = m_entries.front();
    if (!entry.prepared.contains(part.variable.name)) {
        const Variable* now = entry.file->header().find(part.variable.name);
        if (now == nullptr || now->id != part.variable.id || now->type != part.variable.type ||
            now->dimensions != part.variable.dimensions)
            throw InputError(fmt::format("{} has changed since it was opened. Open it again.",
                                         part.path.string()));
        if (const std::size_t bytes = bytesOfChunksInUse(part); bytes > 0)
            entry.file->cacheChunks(part.variable, bytes);
        entry.prepared.insert(part.variable.name);
    }
    return entry.file;
}

ComponentReader::ComponentReader(Record record, Placement placement, std::string units,
                                 OpenFiles& files)
    : m_record(std::move(record)), m_placement(placement), m_units(std::move(units)),
      m_files(files) {
    for (const Part& part : m_record.parts())
        metresPerSecond(part);
}

double ComponentReader::metresPerSecond(const Part& part) const {
    const std::string units = m_units.empty() ? part.variable.units() : m_units;
    if (const auto size = sizeOfUnit(units, "m/s"))
        return *size;
    throw InputError(fmt::format("The units of {} in {}, '{}', are not a known speed. Name them "
                                 "with --units, such as --units cm/s.",
                                 part.variable.name, part.path.string(), units));
}

std::vector<float> ComponentReader::read(FieldIndex index, Box box) const {
    const Record::Location location = m_record.locate(index.member, index.time);
    const Part& part = location.part;
    const Layout& layout = part.layout;
    const std::size_t rank = part.variable.dimensions.size();
    Hyperslab slab{std::vector<std::size_t>(rank, 0), std::vector<std::size_t>(rank, 1)};
    for (const auto& [dimension, start] :
         {std::pair(layout.time, location.time), std::pair(layout.member, location.member),
          std::pair(layout.level, index.level)}) {
        if (dimension != Layout::absent)
            slab.start[dimension] = start;
    }
    slab.start[layout.x] = firstStored(m_placement.x, box.i, box.columns);
    slab.start[layout.y] = firstStored(m_placement.y, box.j, box.rows);
    slab.count[layout.x] = box.columns;
    slab.count[layout.y] = box.rows;

    const std::size_t bytes = box.area() * part.variable.valueBytes;
    const auto raw = std::make_unique_for_overwrite<std::byte[]>(bytes);
    m_files.fileOf(part)->readRaw(part.variable, slab, raw.get());
    m_bytesRead += bytes;
    std::vector<float> stored(box.area());
    Packing(part.variable, metresPerSecond(part)).decode(raw.get(), std::span(stored));
    const bool transposed = layout.x < layout.y;
    if (!transposed && m_placement.x.step > 0 && m_placement.y.step > 0)
        return stored;

    std::vector<float> values(box.area());
    const std::size_t columnStride = transposed ? box.rows : 1;
    const std::size_t rowStride = transposed ? 1 : box.columns;
    auto value = values.begin();
    for (int row = 0; row < box.rows; ++row) {
        const std::size_t storedRow = m_placement.y.step > 0 ? row : box.rows - 1 - row;
        for (int column = 0; column < box.columns; ++column) {
            const std::size_t storedColumn =
                m_placement.x.step > 0 ? column : box.columns - 1 - column;
            *value++ = stored[storedRow * rowStride + storedColumn * columnStride];
        }
    }
    return values;
}

} // namespace driftmap
