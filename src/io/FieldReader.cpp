#include "io/FieldReader.h"

#include "io/conventions/Units.h"
#include "model/Errors.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cmath>

namespace driftmap {
namespace {

float openOrZero(float face) {
    return std::abs(face) < impossibleSpeed ? face : 0;
}

} // namespace

FieldReader::FieldReader(const Catalog& catalog, Sources sources)
    : m_catalog(catalog), m_sources(std::move(sources)) {
    for (const Record& record : m_sources.records) {
        for (const Part& part : record.parts()) {
            if (!m_units.contains(part.variable.units()))
                m_units[part.variable.units()] = metresPerSecond(part);
        }
    }
    m_boxes.fitChunkCacheTo(firstPart(), catalog, m_sources.chunkCacheBytes);
    if (catalog.medium == Medium::Ocean && !catalog.synthetic &&
        !(m_sources.mask && m_sources.mask->coversLevels))
        m_zeroLand.emplace(catalog, [this](FieldIndex index, Box box, std::span<Velocity> field) {
            std::array<std::vector<float>, 2> stored;
            readOwners(index, box, field, stored);
        });
}

double FieldReader::metresPerSecond(const Part& part) const {
    const std::string units = m_sources.units.empty() ? part.variable.units() : m_sources.units;
    if (const auto size = sizeOfUnit(units, "m/s"))
        return *size;
    throw InputError(fmt::format("The units of {} in {}, '{}', are not a known speed. Name them "
                                 "with --units, such as --units cm/s.",
                                 part.variable.name, part.path.string(), units));
}

std::array<std::vector<float>, 2> FieldReader::readComponents(FieldIndex index, Box box) const {
    std::array<std::vector<float>, 2> stored;
    const auto readOne = [&](int component) {
        const Record::Location location =
            m_sources.records.at(component).locate(index.member, index.time);
        stored.at(component) =
            m_boxes.read(location, index.level, m_sources.placements.at(component), box,
                         m_units.at(location.part.variable.units()));
    };
    if (box.area() < 1 << 17) {
        readOne(0);
        readOne(1);
    } else { // isolated, or a thread that waits could take up a task that needs a lock which it
             // holds
        tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, 2, readOne); });
    }
    return stored;
}

/// On a staggered grid the field is of how much flows through each cell, and `stored` reaches one
/// node farther along each axis.
void FieldReader::readOwners(FieldIndex index, Box box, std::span<Velocity> field,
                             std::array<std::vector<float>, 2>& stored) const {
    const bool staggered = m_catalog.grid.staggered;
    const Box faces{box.i, box.j, box.columns + (staggered ? 1 : 0),
                    box.rows + (staggered ? 1 : 0)};
    stored = readComponents(index, faces);
    const float* u = stored[0].data();
    const float* v = stored[1].data();
    if (!staggered) {
        for (std::size_t node = 0; node < field.size(); ++node) {
            const bool isWet = std::abs(u[node]) + std::abs(v[node]) < impossibleSpeed;
            field[node].u = isWet ? u[node] : NAN;
            field[node].v = isWet ? v[node] : NAN;
        }
        return;
    }
    for (Node cell{0, box.j}; cell.j < box.j + box.rows; ++cell.j) {
        for (cell.i = box.i; cell.i < box.i + box.columns; ++cell.i) {
            const std::size_t at = faces.offset(cell);
            float through = 0;
            bool isKnown = false;
            for (const float face : {u[at], u[at + 1], v[at], v[at + faces.columns]}) {
                through += std::abs(openOrZero(face));
                isKnown = isKnown || std::abs(face) < impossibleSpeed;
            }
            field[box.offset(cell)] = isKnown ? Velocity{through, 0} : Velocity{NAN, NAN};
        }
    }
}

/// The mean of its neighbours along the row, in whichever east and north the mesh has there.
Velocity FieldReader::flowAtPole(FieldIndex index, Node pole) const {
    const Grid& grid = m_catalog.grid;
    const Box row = Box{pole.i - 1, pole.j, 3, 1}.within(grid.whole());
    const auto [u, v] = readComponents(index, row);
    Velocity cells{0, 0};
    for (int column = 0; column < row.columns; ++column) {
        const Mesh::Turn turn = grid.mesh->turns()[grid.offset({row.i + column, pole.j})];
        const float share = 1 / static_cast<float>(row.columns - 1);
        if (row.i + column != pole.i) {
            const Velocity turned = turn.applied(Velocity{u[column], v[column]});
            cells = {cells.u + share * turned.u, cells.v + share * turned.v};
        }
    }
    const Mesh::Turn own = grid.mesh->turns()[grid.offset(pole)];
    const float determinant = own.iPerU * own.jPerV - own.iPerV * own.jPerU;
    return {(own.jPerV * cells.u - own.iPerV * cells.v) / determinant,
            (own.iPerU * cells.v - own.jPerU * cells.u) / determinant};
}

void FieldReader::markLand(FieldIndex index, Box box, std::span<Velocity> field) const {
    if (m_zeroLand)
        m_zeroLand->apply(index, box, field);
    if (const auto& mask = m_sources.mask) {
        // A mask beside the velocities may change with them.
        const Record::Location velocity = m_sources.records[0].locate(index.member, index.time);
        const bool isBeside = mask->part.path == firstPart().path;
        const bool changes = isBeside && (mask->part.layout.time != Layout::absent ||
                                          mask->part.layout.member != Layout::absent);
        Part part = mask->part;
        if (changes) {
            part.path = velocity.part.path;
            for (Dimension& dimension : part.variable.dimensions) {
                for (const Dimension& now : velocity.part.variable.dimensions)
                    dimension = now.name == dimension.name ? now : dimension;
            }
        }
        const bool isSameFile = part.path == velocity.part.path;
        const auto values =
            m_boxes.read({part, isSameFile ? velocity.time : 0, isSameFile ? velocity.member : 0},
                         index.level, m_sources.owners, box, 1);
        const float threshold = lowerCase(part.variable.name) == "hfacc"
                                    ? 1e-3F
                                    : 0.5F; // that is a cell's open fraction
        for (std::size_t node = 0; node < field.size(); ++node) {
            if (!(mask->marksLand ? values[node] < threshold : values[node] > threshold))
                field[node] = {NAN, NAN};
        }
    }
    const Box inside = box.within(m_catalog.grid.whole());
    for (Node node{0, inside.j}; !m_sources.isHole.empty() && node.j < inside.j + inside.rows;
         ++node.j) {
        for (node.i = inside.i; node.i < inside.i + inside.columns; ++node.i) {
            if (m_sources.isHole[m_catalog.grid.offset(node)])
                field[box.offset(node)] = {NAN, NAN};
        }
    }
}

void FieldReader::read(FieldIndex index, Box box, std::span<Velocity> field) const {
    const Grid& grid = m_catalog.grid;
    std::array<std::vector<float>, 2> stored;
    if (!grid.staggered) {
        readOwners(index, box, field, stored);
        if (m_sources.pole && box.contains(*m_sources.pole))
            field[box.offset(*m_sources.pole)] = flowAtPole(index, *m_sources.pole);
        markLand(index, box, field);
        return;
    }
    // A face is closed if either of its cells is land, so the cells before the box are needed too.
    const Box cells{box.i - 1, box.j - 1, box.columns + 1, box.rows + 1};
    const Box faces{cells.i, cells.j, cells.columns + 1, cells.rows + 1};
    std::vector<Velocity> owners(cells.area());
    readOwners(index, cells, owners, stored);
    markLand(index, cells, owners);
    const Box domain =
        grid.x.wraps() ? Box{-1, 0, grid.x.size() + 1, grid.y.cells()} : grid.owners();
    // What lies beyond the domain is not land, for the flow may leave that way.
    const auto isLand = [&](Node cell) {
        return domain.contains(cell) && std::isnan(owners[cells.offset(cell)].u);
    };
    for (Node node{0, box.j}; node.j < box.j + box.rows; ++node.j) {
        for (node.i = box.i; node.i < box.i + box.columns; ++node.i) {
            const std::size_t at = faces.offset(node);
            const Velocity open{isLand({node.i - 1, node.j}) ? 0 : openOrZero(stored[0][at]),
                                isLand({node.i, node.j - 1}) ? 0 : openOrZero(stored[1][at])};
            field[box.offset(node)] = isLand(node) ? Velocity{NAN, NAN} : open;
        }
    }
}

} // namespace driftmap
