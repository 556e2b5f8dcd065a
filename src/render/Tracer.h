// Puts paths on the map as lines that never tear, in groups by their pen.
#pragma once

#include "render/Lines.h"

namespace driftmap {

class Tracer {
public:
    explicit Tracer(const Scene& scene) : m_scene(scene) {}

    void begin(Pen pen, std::string label = "") { m_groups.push_back({pen, std::move(label), {}}); }

    /// It starts on the copy of the Earth nearest the centre of the view, and goes on unbroken.
    void add(const Path& path);
    void add(const Shape& shape); ///< a point adds nothing
    void add(const Linework& linework);

    /// Points that are NaN are out of sight, and break the line.
    void addOnScreen(const QPolygonF& line);

    /// A regular polygon around a point, with a radius in logical pixels.
    void addMark(QPointF centre, double radius, int corners);

    std::vector<LineGroup> finish();

private:
    const Scene& m_scene;
    std::vector<LineGroup> m_groups;
};

} // namespace driftmap
