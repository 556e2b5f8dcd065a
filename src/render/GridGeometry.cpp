#include "render/GridGeometry.h"

#include <algorithm>
#include <cmath>

namespace driftmap {

void GridGeometry::eachCopy(const Scene& scene, Program& program,
                            const std::function<void()>& draw) {
    const Grid& grid = scene.frame->catalog().grid;
    if (m_source.changeTo(scene.frame->source)) {
        const int width = std::max(grid.lon.cells(), grid.lat.cells()) + 1;
        std::vector<float> degrees;
        for (const Axis* axis : {&grid.lon, &grid.lat}) {
            for (int node = 0; node < width; ++node)
                degrees.push_back(static_cast<float>(axis->coordinate(node) - axis->front()));
        }
        m_nodeDegrees.define(oneFloat, {width, 2}, degrees.data());
    }
    const View& view = scene.view;
    const Pixel size = scene.layout.logicalMapSize();
    program.set("nodeDegrees", m_nodeDegrees);
    program.set("lastNode", glm::ivec2(grid.lon.cells(), grid.lat.cells()));
    program.set("clipPerDegree", glm::vec2(2 * view.pixelsPerDegreeEast() / size.x,
                                           2 * view.pixelsPerDegree / size.y));

    const double halfWidth = size.x / 2 / view.pixelsPerDegreeEast();
    const auto turnsTo = [&](double lon, double from) { return (lon - from) / 360; };
    const int first =
        static_cast<int>(std::ceil(turnsTo(view.centre.lon - halfWidth, grid.lon.back())));
    const int last =
        static_cast<int>(std::floor(turnsTo(view.centre.lon + halfWidth, grid.lon.front())));
    for (int turn = first; turn <= last; ++turn) {
        const Pixel corner = view.toPixel({grid.lon.front() + 360 * turn, grid.lat.front()});
        program.set("clipOfFirstNode", glm::vec2(2 * corner.x / size.x, -2 * corner.y / size.y));
        draw();
    }
}

void GridGeometry::drawSheet(const Scene& scene, Program& program, GridPoint first,
                             GridPoint last) {
    const Grid& grid = scene.frame->catalog().grid;
    const glm::dvec2 from(std::max(first.i, 0.0), std::max<double>(first.j, grid.firstRow()));
    const glm::dvec2 to(std::min<double>(last.i, grid.lon.cells()),
                        std::min<double>(last.j, grid.lastRow()));
    // An even axis is straight on the screen, so one quad spans it.
    const glm::dvec2 cells = glm::ceil(to) - glm::floor(from);
    const glm::dvec2 quads(grid.lon.isEven() ? 1 : cells.x, grid.lat.isEven() ? 1 : cells.y);
    program.set("bounds", glm::vec4(from, to));
    program.set("quadSize", glm::vec2(cells / quads));
    eachCopy(scene, program, [&] {
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (static_cast<int>(quads.x) + 1),
                              static_cast<int>(quads.y));
    });
}

void defineRamp(const Texture& texture, const ColourRamp& ramp) {
    texture.define(rgbaBytes, {ramp.size(), 1}, ramp.data());
}

glm::vec3 toRgb(QColor colour) {
    return {colour.redF(), colour.greenF(), colour.blueF()};
}

} // namespace driftmap
