// A longitude/latitude source described as a mesh, to time the other kinds of grid on the same
// flow.
#pragma once

#include "model/FieldSource.h"

#include <cmath>

namespace driftmap {

class Regridded final : public FieldSource {
public:
    Regridded(std::shared_ptr<const FieldSource> source, bool staggered)
        : m_source(std::move(source)), m_catalog(m_source->catalog()) {
        Grid& grid = m_catalog.grid;
        const double shift = staggered ? 0.5 : 0;
        std::vector<Ray> points;
        for (int j = 0; j < grid.y.size(); ++j) {
            for (int i = 0; i < grid.x.size(); ++i)
                points.push_back(Surface().toRay(grid.position({i - shift, j - shift})));
        }
        const auto components =
            staggered ? Mesh::Components::ThroughFaces : Mesh::Components::EastAndNorth;
        grid = {Axis::counting(grid.x.size(), false), Axis::counting(grid.y.size(), false),
                std::make_shared<Mesh>(Surface(), points, grid.x.size(), false, components),
                staggered};
    }

    const Catalog& catalog() const override { return m_catalog; }

    void read(FieldIndex index, Box box, std::span<Velocity> field) const override {
        if (!m_catalog.grid.staggered)
            return m_source->read(index, box, field);
        const Box around = box.grown(1).within(m_catalog.grid.whole());
        std::vector<Velocity> centres(around.area());
        m_source->read(index, around, centres);
        const auto at = [&](int i, int j) {
            return centres[around.offset({std::max(i, 0), std::max(j, 0)})];
        };
        const auto face = [](float own, float other) {
            return std::isnan(other) ? 0 * own : (own + other) / 2;
        };
        for (int j = box.j; j < box.j + box.rows; ++j) {
            for (int i = box.i; i < box.i + box.columns; ++i)
                field[box.offset({i, j})] = {face(at(i, j).u, at(i - 1, j).u),
                                             face(at(i, j).v, at(i, j - 1).v)};
        }
    }

private:
    std::shared_ptr<const FieldSource> m_source;
    Catalog m_catalog;
};

} // namespace driftmap
