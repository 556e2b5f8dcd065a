#include "render/GridGeometry.h"

#include <algorithm>
#include <cmath>

namespace driftmap {

namespace {

struct Bounds {
    glm::dvec2 from;
    glm::dvec2 to;
};

/// The part of a mesh that is in sight, where the view lies wholly on it.
Bounds inSight(const Scene& scene) {
    const Grid& grid = scene.frame->catalog().grid;
    const Pixel size = scene.layout.logicalMapSize();
    Bounds bounds{glm::dvec2(HUGE_VAL), glm::dvec2(-HUGE_VAL)};
    for (const double x : {-0.5, 0.0, 0.5}) {
        for (const double y : {-0.5, 0.0, 0.5}) {
            const auto point = grid.locate(scene.view.toLonLat({x * size.x, y * size.y}));
            if (!point)
                return {glm::dvec2(-HUGE_VAL), glm::dvec2(HUGE_VAL)};
            bounds = {glm::min(bounds.from, {point->i, point->j}),
                      glm::max(bounds.to, {point->i, point->j})};
        }
    }
    const glm::dvec2 room = 0.5 * (bounds.to - bounds.from) + 2.0;
    return {bounds.from - room, bounds.to + room};
}

} // namespace

void GridGeometry::load(const Grid& grid, const Projection& projection) {
    if (!grid.mesh) {
        const int width = std::max(grid.x.cells(), grid.y.cells()) + 1;
        std::vector<glm::vec2> axes(width);
        for (int node = 0; node < width; ++node)
            axes[node] = {grid.x.coordinate(node) - grid.x.front(),
                          grid.y.coordinate(node) - grid.y.front()};
        m_nodes.define(twoFloats, {width, 1}, axes.data());
        m_origin = {grid.x.front(), grid.y.front()};
        m_west = grid.x.front();
        m_east = grid.x.back();
        return;
    }
    m_origin = projection.toMap(grid.position(grid.middle()));
    m_west = m_east = m_origin.lon;
    std::vector<glm::vec2> nodes;
    for (int j = 0; j <= grid.y.cells(); ++j) {
        for (int i = 0; i <= grid.x.cells(); ++i) {
            const LonLat map = projection.toMap(grid.position({1.0 * i, 1.0 * j}));
            const double x =
                projection.wraps() ? wrapLongitude(map.lon, m_origin.lon - 180) : map.lon;
            m_west = std::min(m_west, x - 5); // a quad may reach past the cut
            m_east = std::max(m_east, x + 5);
            nodes.emplace_back(x - m_origin.lon, map.lat - m_origin.lat);
        }
    }
    m_nodes.define(twoFloats, {grid.x.cells() + 1, grid.y.cells() + 1}, nodes.data());
}

void GridGeometry::eachCopy(const Scene& scene, Program& program,
                            const std::function<void()>& draw) {
    const Grid& grid = scene.frame->catalog().grid;
    const View& view = scene.view;
    if (m_source.changeTo(scene.frame->source))
        load(grid, view.projection);
    const Pixel size = scene.layout.logicalMapSize();
    program.set("nodes", m_nodes);
    program.set("isMesh", grid.mesh ? 1.0F : 0.0F);
    program.set("turn", grid.mesh && view.projection.wraps() ? 360.0F : 1e30F);
    program.set("lastNode", glm::ivec2(grid.x.cells(), grid.y.cells()));
    program.set("clipPerDegree", glm::vec2(2 * view.pixelsPerDegreeEast() / size.x,
                                           2 * view.pixelsPerDegree / size.y));

    const double halfWidth = size.x / 2 / view.pixelsPerDegreeEast();
    const bool wraps = view.projection.wraps();
    const int first =
        wraps ? static_cast<int>(std::ceil((view.centre.lon - halfWidth - m_east) / 360)) : 0;
    const int last =
        wraps ? static_cast<int>(std::floor((view.centre.lon + halfWidth - m_west) / 360)) : 0;
    for (int turn = first; turn <= last; ++turn) {
        const Pixel origin = view.mapToPixel({m_origin.lon + 360 * turn, m_origin.lat});
        program.set("clipOfOrigin", glm::vec2(2 * origin.x / size.x, -2 * origin.y / size.y));
        draw();
    }
}

void GridGeometry::drawSheet(const Scene& scene, Program& program, GridPoint first,
                             GridPoint last) {
    const Grid& grid = scene.frame->catalog().grid;
    const double shift = grid.centreOf({}).i;
    glm::dvec2 from = glm::max(glm::dvec2(first.i, first.j) + shift, {0, grid.firstRow()});
    glm::dvec2 to = glm::min(glm::dvec2(last.i, last.j) + shift, {grid.x.cells(), grid.lastRow()});
    // An even axis is straight on the screen, so one quad spans it. On a mesh, quads are of whole
    // cells, and as many as a software renderer can bear.
    glm::dvec2 quadSize(grid.x.isEven() ? grid.x.cells() : 1, grid.y.isEven() ? grid.y.cells() : 1);
    if (grid.mesh) {
        constexpr double mostQuads = 120;
        const Bounds seen = glm::all(glm::lessThan(to - from, glm::dvec2(mostQuads)))
                                ? Bounds{from, to}
                                : inSight(scene);
        from = glm::max(from, seen.from);
        to = glm::min(to, seen.to);
        quadSize = glm::max(glm::ceil((to - from) / mostQuads), 1.0);
    }
    const glm::ivec2 quads(glm::max(glm::ceil((to - glm::floor(from)) / quadSize), 0.0));
    program.set("bounds", glm::vec4(from, to));
    program.set("quadSize", glm::vec2(quadSize));
    program.set("ownerShift", static_cast<float>(shift));
    eachCopy(scene, program, [&] { glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * quads.x, quads.y); });
}

void defineRamp(const Texture& texture, const ColourRamp& ramp) {
    texture.define(rgbaBytes, {ramp.size(), 1}, ramp.data());
}

glm::vec3 toRgb(QColor colour) {
    return {colour.redF(), colour.greenF(), colour.blueF()};
}

} // namespace driftmap
