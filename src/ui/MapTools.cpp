#include "ui/MapTools.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace driftmap {

namespace {

constexpr int followingGesture = -1; // so that one undo takes back the whole wander

} // namespace

void MapTools::setTool(Tool tool) {
    m_tool = tool;
    dropShape();
}

void MapTools::release(Shape seed, bool adds) {
    std::vector<Shape> seeds = adds ? m_document.scenario().seeds : std::vector<Shape>();
    seeds.push_back(std::move(seed));
    m_document.release(seeds);
}

void MapTools::click(LonLat point, bool adds) {
    m_cursor = point;
    if (m_tool == Tool::Point) {
        release(point, adds);
    } else if (m_tool == Tool::Probe) {
        m_document.edit([&](Work& work) { work.questions.probe = point; });
    } else if (m_corners.empty() || m_corners.back() != point) {
        m_corners.push_back(point);
    }
    emit changed();
}

void MapTools::hover(LonLat point) {
    m_cursor = point;
    if (!m_corners.empty())
        emit changed();
    Scenario scenario = m_document.scenario();
    if (!m_followsCursor || m_tool != Tool::Point || scenario.method != Method::Transfer)
        return;
    const Frame& frame = *m_document.frame();
    const auto found = frame.catalog().grid.locate(point);
    if (!found || std::isnan(frame.speedAt(frame.catalog().grid.owner(*found))))
        return;
    scenario.seeds = {point};
    m_document.setScenario(scenario, followingGesture);
}

void MapTools::finishShape(bool adds) {
    const bool isOpen = m_tool == Tool::Line || m_tool == Tool::MaterialLine ||
                        m_tool == Tool::Boom || m_tool == Tool::Section;
    if (m_corners.size() < (isOpen ? 2 : 3))
        return;
    Shape shape(isOpen ? Shape::Kind::Line : Shape::Kind::Polygon, {std::exchange(m_corners, {})});
    if (m_tool == Tool::ProbeRegion) {
        m_document.edit([&](Work& work) { work.questions.probe = shape; });
    } else if (m_tool == Tool::Section) {
        m_document.edit([&](Work& work) { work.questions.section = shape; });
    } else if (m_tool == Tool::Boom || m_tool == Tool::MaterialLine ||
               m_tool == Tool::MaterialRing) {
        m_document.edit([&](Work& work) {
            ChainQuestions& chains = work.questions.chains;
            std::vector<Shape>& shapes = m_tool == Tool::Boom ? chains.booms : chains.lines;
            shapes.erase(shapes.begin() + (adds ? std::ssize(shapes) : 0), shapes.end());
            chains.boomMetres.resize(std::min(chains.boomMetres.size(), chains.booms.size()));
            shapes.push_back(shape);
        });
    } else if (m_tool == Tool::Region) {
        const std::vector<Shape>& regions = m_document.work().regions;
        for (int number = 1;
             shape.name.empty() || std::ranges::count(regions, shape.name, &Shape::name) > 0;
             ++number)
            shape.name = fmt::format("Region {}", number);
        m_document.edit([&](Work& work) { work.regions.push_back(shape); });
    } else {
        release(std::move(shape), adds);
    }
    emit changed();
}

void MapTools::dropShape() {
    m_corners.clear();
    emit changed();
}

Path MapTools::draft() const {
    Path path = m_corners;
    if (!path.empty())
        path.push_back(m_cursor);
    return path;
}

QString MapTools::hint() const {
    if (m_document.work().style.isInSpace)
        return tr("Drag to orbit, and scroll to zoom; the arrow keys move over the sea. Seeds are "
                  "set on the map.");
    if (m_tool == Tool::Probe)
        return tr("Click in the water to see what arrives there, and when.");
    if (m_tool != Tool::Point)
        return tr("Click each corner. Double-click or Enter ends the shape; Esc drops it.");
    if (m_document.scenario().seeds.empty())
        return tr("Click in the water to release particles.");
    return tr("Drag a seed to move it; Shift-click adds one, and right-click deletes it.");
}

} // namespace driftmap
