#include "render/GridGeometry.h"

#include <algorithm>
#include <cmath>

namespace driftmap {

namespace {

struct Bounds {
    glm::dvec2 from;
    glm::dvec2 to;
};

/// A globe turns too often to be projected on the host, and a table of every node of a longitude
/// and latitude grid would be large for nothing.
bool projectsInShader(const Grid& grid, const Projection& projection) {
    return projection.kind() == Projection::Kind::Globe || (projection.isCurved() && !grid.mesh);
}

/// The part of a grid that is in sight, where the view lies wholly on it.
Bounds boundsInSight(const Scene& scene) {
    const Grid& grid = scene.frame->catalog().grid;
    const Pixel size = scene.layout.logicalMapSize();
    Bounds bounds{glm::dvec2(HUGE_VAL), glm::dvec2(-HUGE_VAL)};
    for (const double x : {-0.5, 0.0, 0.5}) {
        for (const double y : {-0.5, 0.0, 0.5}) {
            const LonLat seen = scene.view.toLonLat({x * size.x, y * size.y});
            const auto point = std::isnan(seen.lat) ? std::nullopt : grid.locate(seen);
            if (!point)
                return {glm::dvec2(-HUGE_VAL), glm::dvec2(HUGE_VAL)};
            bounds = {glm::min(bounds.from, {point->i, point->j}),
                      glm::max(bounds.to, {point->i, point->j})};
        }
    }
    if (grid.x.wraps() && bounds.to.x - bounds.from.x > grid.x.cells() / 3.0) // the seam or a pole
        return {{-HUGE_VAL, bounds.from.y < grid.y.cells() / 2.0
                                ? -HUGE_VAL
                                : 2 * bounds.from.y - grid.y.cells() - 2},
                {HUGE_VAL, bounds.to.y > grid.y.cells() / 2.0 ? HUGE_VAL : 2 * bounds.to.y + 2}};
    const glm::dvec2 room = 0.5 * (bounds.to - bounds.from) + 2.0;
    return {bounds.from - room, bounds.to + room};
}

} // namespace

/// For a mesh, a texel for each node. Otherwise one row: x and y are for the node of that column,
/// and z and w for that row. They hold map coordinates, or directions where the shader is to
/// project.
void GridGeometry::load(const Grid& grid, const Projection& projection) {
    const bool isRound = projectsInShader(grid, projection);
    const Ray middle = projection.project(grid, grid.middle());
    m_origin = isRound ? LonLat{} : LonLat{middle.x, middle.y};
    std::vector<glm::vec4> nodes;
    if (!grid.mesh) {
        m_origin.lon = isRound ? 0 : grid.x.front();
        m_west = grid.x.front();
        m_east = grid.x.back();
        for (int node = 0; node <= std::max(grid.x.cells(), grid.y.cells()); ++node) {
            const LonLat at{grid.x.coordinate(node), grid.y.coordinate(node)};
            const glm::dvec2 angles = glm::dvec2(at.lon, at.lat) * radiansPerDegree;
            if (isRound)
                nodes.emplace_back(std::cos(angles.x), std::sin(angles.x), std::cos(angles.y),
                                   std::sin(angles.y));
            else
                nodes.emplace_back(at.lon - m_origin.lon, 0,
                                   projection.project(at).y - m_origin.lat, 0);
        }
        return m_nodes.define(fourFloats, {nodes.size(), 1}, nodes.data());
    }
    m_west = m_east = m_origin.lon;
    Box{0, 0, grid.x.cells() + 1, grid.y.cells() + 1}.forEach([&](Node node) {
        const GridPoint point{1.0 * node.i, 1.0 * node.j};
        Ray map = isRound ? grid.mesh->lattice().sample(point).at : projection.project(grid, point);
        map.x = projection.wraps() ? wrapLongitude(map.x, m_origin.lon - 180) : map.x;
        m_west = std::min(m_west, map.x - 5); // a quad may reach past the cut
        m_east = std::max(m_east, map.x + 5);
        nodes.emplace_back(map.x - m_origin.lon, map.y - m_origin.lat, map.z, 0);
    });
    m_nodes.define(fourFloats, {grid.x.cells() + 1, grid.y.cells() + 1}, nodes.data());
}

void GridGeometry::eachCopy(const Scene& scene, Program& program,
                            const std::function<void()>& draw) {
    const Grid& grid = scene.frame->catalog().grid;
    const View& view = scene.view;
    const Projection& projection = view.projection;
    const bool isRound = projectsInShader(grid, projection);
    const bool isSame = isRound ? projectsInShader(grid, m_projection) : projection == m_projection;
    if (m_source.changeTo(scene.frame->source) || !isSame)
        load(grid, m_projection = projection);
    const Pixel size = scene.layout.logicalMapSize();
    const double ratio = scene.layout.ratio;
    program.set("nodes", m_nodes);
    program.set("isMesh", grid.mesh ? 1.0F : 0.0F);
    program.set("isRound", isRound ? 1.0F : 0.0F);
    program.set("isGlobe", projection.kind() == Projection::Kind::Globe ? 1.0F : 0.0F);
    for (const auto& [name, axis] : {std::pair("right", projection.axes()[0]),
                                     {"up", projection.axes()[1]},
                                     {"outward", projection.axes()[2]}})
        program.set(name, glm::vec3(axis.x, axis.y, axis.z));
    program.set("turn", grid.mesh && projection.wraps() ? 360.0F : 1e30F);
    program.set("lastNode", glm::ivec2(grid.x.cells(), grid.y.cells()));
    program.set("pixelsPerDegree",
                glm::vec2(ratio * view.pixelsPerDegreeEast(), -ratio * view.pixelsPerDegree));

    const double halfWidth = size.x / 2 / view.pixelsPerDegreeEast();
    const bool wraps = view.projection.wraps();
    const int first =
        wraps ? static_cast<int>(std::ceil((view.centre.lon - halfWidth - m_east) / 360)) : 0;
    const int last =
        wraps ? static_cast<int>(std::floor((view.centre.lon + halfWidth - m_west) / 360)) : 0;
    for (int turn = first; turn <= last; ++turn) {
        const QPointF origin =
            ratio *
            scene.layout.fromView(view.mapToPixel({m_origin.lon + 360 * turn, m_origin.lat}));
        program.set("pixelOfOrigin", glm::vec2(origin.x(), origin.y()));
        draw();
    }
}

void GridGeometry::drawSheet(const Scene& scene, Program& program, GridPoint first,
                             GridPoint last) {
    const Grid& grid = scene.frame->catalog().grid;
    const double shift = grid.centreOf({}).i;
    glm::dvec2 from = glm::max(glm::dvec2(first.i, first.j) + shift, {0, 0});
    glm::dvec2 to = glm::min(glm::dvec2(last.i, last.j) + shift, {grid.x.cells(), grid.y.cells()});
    // An even axis is straight on the screen, so one quad spans it. On a mesh, quads are of whole
    // cells, and as many as a software renderer can bear.
    glm::dvec2 quadSize(grid.x.isEven() ? grid.x.cells() : 1, grid.y.isEven() ? grid.y.cells() : 1);
    if (scene.view.projection.kind() == Projection::Kind::Mercator)
        quadSize.y = 1;
    if (grid.mesh || scene.view.projection.isCurved()) {
        const double mostQuads = isSoftware() && scene.layout.ratio < 1.5 ? 72 : 256;
        const Bounds seen = glm::all(glm::lessThan(to - from, glm::dvec2(mostQuads)))
                                ? Bounds{from, to}
                                : boundsInSight(scene);
        from = glm::max(from, seen.from);
        to = glm::min(to, seen.to);
        quadSize = glm::max(glm::ceil((to - from) / mostQuads), 1.0);
    }
    const glm::ivec2 quads(glm::max(glm::ceil((to - glm::floor(from)) / quadSize), 0.0));
    program.set("bounds", glm::vec4(from, to));
    program.set("quadSize", glm::vec2(quadSize));
    program.set("ownerShift", static_cast<float>(shift));
    glEnable(GL_CLIP_DISTANCE0);
    eachCopy(scene, program, [&] { glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * quads.x, quads.y); });
    glDisable(GL_CLIP_DISTANCE0);
}

void defineRamp(const Texture& texture, const ColourRamp& ramp) {
    texture.define(rgbaBytes, {ramp.size(), 1}, ramp.data());
}

glm::vec3 toRgb(QColor colour) {
    return {colour.redF(), colour.greenF(), colour.blueF()};
}

void clearTo(QColor colour) {
    glClearColor(colour.redF(), colour.greenF(), colour.blueF(), 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

} // namespace driftmap
