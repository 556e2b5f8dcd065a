#include "io/VerticalReader.h"

#include "io/FieldReader.h"
#include "io/conventions/Units.h"
#include "model/Errors.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {

VerticalReader::VerticalReader(const Catalog& catalog, const Horizontal& horizontal,
                               Sources sources)
    : m_catalog(catalog), m_placement(horizontal.owners),
      m_size(horizontal.ownerColumns.length, horizontal.ownerRows.length),
      m_sources(std::move(sources)), m_sheets(catalog.levels.sheets()) {}

void VerticalReader::requireFit(const Record& record, bool hasLevels) const {
    const Part& part = record.parts().front();
    const auto refuse = [&](std::string_view what) {
        return InputError(fmt::format("{} in {} does not match {}: {}. Give files of one run, or "
                                      "stay on a stored level without --3d.",
                                      part.variable.name, part.path.string(), m_catalog.uName,
                                      what));
    };
    const auto& dimensions = part.variable.dimensions;
    if (std::pair(dimensions[part.layout.x].length, dimensions[part.layout.y].length) != m_size ||
        (!m_catalog.grid.mesh && !sharePoints(part, m_sources.u)))
        throw refuse("it is not at the centres of its cells");
    const auto isTerrain = [](const Levels& levels) {
        return levels.kind == Levels::Kind::Terrain;
    };
    if (hasLevels && (part.levels.kind == Levels::Kind::Other ||
                      isTerrain(part.levels) != isTerrain(m_catalog.levels)))
        throw refuse("its levels are of another kind");
    if (record.members() != m_catalog.members)
        throw refuse("they have different numbers of members");
    if (!std::ranges::includes(record.instants(), m_catalog.time.instants))
        throw refuse("it lacks some of the times");
}

const Record& VerticalReader::recordOf(Field field) {
    const std::scoped_lock lock(m_mutex);
    if (const auto found = m_records.find(field); found != m_records.end())
        return found->second;
    const bool isW = field == Field::Sinking;
    std::set<std::string> assumptions;
    Record record(isW ? partsNamed(m_catalog.wName, m_sources.wFiles)
                      : partsNamed("zeta", m_sources.surfaceFiles),
                  assumptions);
    requireFit(record, isW);
    if (isW)
        m_boxes.fitChunkCacheTo(record.parts().front(), m_catalog, m_sources.chunkCacheBytes);
    return m_records.emplace(field, std::move(record)).first->second;
}

/// From a stored vertical velocity to the growth of depth.
double VerticalReader::unitOf(const Part& part) const {
    const Levels& levels = m_catalog.levels;
    const bool isPressure = levels.kind == Levels::Kind::Pressure;
    const std::string units =
        part.variable.units().empty() ? m_sources.units : part.variable.units();
    const auto size = sizeOfUnit(units, isPressure ? "Pa/s" : "m/s");
    if (!size)
        throw InputError(
            fmt::format("The units of {} in {}, '{}', are not {}. Correct them, or leave out --3d.",
                        part.variable.name, part.path.string(), units,
                        isPressure ? "those of Pa/s" : "a known speed"));
    if (isPressure)
        return *size / sizeOfUnit(levels.units, "Pa").value();
    const bool isDownward = lowerCase(part.variable.attributes.text("positive")) == "down";
    return isDownward == (levels.kind == Levels::Kind::Height) ? -*size : *size;
}

void VerticalReader::add(const Record& record, FieldIndex index, Box box,
                         std::span<Velocity> field) {
    const auto time =
        std::ranges::lower_bound(record.instants(), m_catalog.time.instants[index.time]) -
        record.instants().begin();
    const int count = index.member == meanMember && !record.hasMean() ? record.members() : 1;
    for (int each = 0; each < count; ++each) {
        const Record::Location location =
            record.locate(count > 1 ? each : index.member, static_cast<int>(time));
        const double unit = index.field == Field::Sinking
                                ? unitOf(location.part)
                                : sizeOfUnit(location.part.variable.units(), "m").value_or(1);
        const std::vector<float> values =
            m_boxes.read(location, index.level, m_placement, box, unit);
        const auto share = 1 / static_cast<float>(count);
        for (std::size_t node = 0; node < field.size(); ++node)
            field[node].u += std::abs(values[node]) < impossibleSpeed ? share * values[node] : 0;
    }
}

void VerticalReader::read(FieldIndex index, Box box, std::span<Velocity> field) {
    std::ranges::fill(field, Velocity{0, 0});
    if (index.field == Field::Surface) {
        if (!m_sources.surfaceFiles.empty())
            add(recordOf(index.field), index, box, field);
        return;
    }
    // w may have levels of its own, between those of u and v.
    const Record& record = recordOf(index.field);
    const Levels& own = record.parts().front().levels;
    const bool isPressure = own.kind == Levels::Kind::Pressure;
    const double scale = isPressure ? sizeOfUnit(own.units, "Pa").value_or(1) /
                                          sizeOfUnit(m_catalog.levels.units, "Pa").value_or(1)
                                    : 1;
    const double depth = m_sheets.at(index.level).depth;
    Sheet above{0, -HUGE_VAL};
    Sheet below{0, HUGE_VAL};
    for (int level = 0; level < own.size(); ++level) {
        const Sheet sheet{level, scale * own.depthOf(own.values[level])};
        above = sheet.depth <= depth && sheet.depth > above.depth ? sheet : above;
        below = sheet.depth > depth && sheet.depth < below.depth ? sheet : below;
    }
    const bool isBetween = !std::isinf(below.depth - above.depth) && above.depth != depth;
    add(record,
        {index.member, index.time, (std::isinf(above.depth) ? below : above).level, index.field},
        box, field);
    if (!isBetween)
        return;
    std::vector<Velocity> lower(field.size());
    add(record, {index.member, index.time, below.level, index.field}, box, lower);
    const Levels& levels = m_catalog.levels;
    const bool isStretched =
        levels.terrain && std::ssize(levels.terrain->faceStretching) == own.size();
    for (Sheet* sheet : {&above, &below})
        sheet->stretching = isStretched ? -levels.terrain->faceStretching[sheet->level] : 0;
    box.forEach([&](Node node) {
        const auto depthOf = [&](const Sheet& sheet) {
            return isStretched
                       ? levels.depthOf(sheet,
                                        std::fmax(levels.terrain->floorAt(m_catalog.grid, node), 1))
                       : sheet.depth;
        };
        const double weight =
            (depthOf(m_sheets[index.level]) - depthOf(above)) / (depthOf(below) - depthOf(above));
        float& value = field[box.offset(node)].u;
        value += static_cast<float>(weight) * (lower[box.offset(node)].u - value);
    });
}

} // namespace driftmap
