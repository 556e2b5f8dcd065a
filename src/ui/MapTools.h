// What clicks on the map make: seeds, probes, regions and lines, as points or drawn corner by
// corner.
#pragma once

#include "ui/Document.h"

namespace driftmap {

enum class Tool {
    Point,
    Line,
    Polygon,
    Probe,
    ProbeRegion,
    Region,
    MaterialLine,
    MaterialRing,
    Boom,
    Section
};

class MapTools : public QObject {
    Q_OBJECT

public:
    explicit MapTools(Document& document) : m_document(document) {}

    Tool tool() const { return m_tool; }
    void setTool(Tool tool);

    /// With transfer, the seed goes wherever the cursor is over water.
    void setFollowsCursor(bool follows) { m_followsCursor = follows; }

    /// With `adds`, a new seed joins the others and does not replace them.
    void click(LonLat point, bool adds);
    void hover(LonLat point);
    void finishShape(bool adds);
    void dropShape();

    /// The corners so far, and then the cursor.
    Path draft() const;
    QString hint() const;

signals:
    void changed();

private:
    void release(Shape seed, bool adds);

    Document& m_document;
    Tool m_tool = Tool::Point;
    bool m_followsCursor = false;
    Path m_corners;
    LonLat m_cursor;
};

} // namespace driftmap
