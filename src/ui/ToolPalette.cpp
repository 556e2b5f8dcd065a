#include "ui/ToolPalette.h"

#include "ui/Icons.h"

#include <QActionGroup>

namespace driftmap {

ToolPalette::ToolPalette(Document& document, MapTools& tools, QWidget* parent)
    : QToolBar(tr("Tools"), parent) {
    setObjectName("tools");
    auto* group = new QActionGroup(this);
    const auto add = [&](Tool tool, Glyph glyph, const char* name, const QString& text,
                         const QString& help, Qt::Key key) {
        QAction* action =
            addAction(iconOf(glyph), text, &tools, [&tools, tool] { tools.setTool(tool); });
        action->setObjectName(name);
        action->setToolTip(tr("%1 (%2)").arg(help, QKeySequence(key).toString()));
        action->setShortcut(key);
        action->setCheckable(true);
        action->setChecked(tool == tools.tool());
        group->addAction(action);
    };
    add(Tool::Point, Glyph::Point, "pointTool", tr("Seed &Point"),
        tr("Release at a point. Shift-click adds another."), Qt::Key_F2);
    add(Tool::Line, Glyph::Line, "lineTool", tr("Seed &Line"), tr("Release evenly along a line"),
        Qt::Key_F3);
    add(Tool::Polygon, Glyph::Polygon, "polygonTool", tr("Seed &Area"),
        tr("Release evenly over the water in a polygon"), Qt::Key_F4);
    add(Tool::Probe, Glyph::Probe, "probeTool", tr("Pro&be Point"),
        tr("Plot what arrives in a cell, and when"), Qt::Key_F5);
    add(Tool::ProbeRegion, Glyph::ProbeRegion, "probeRegionTool", tr("Probe Ar&ea"),
        tr("Plot what arrives in a polygon, and when"), Qt::Key_F6);
    add(Tool::Region, Glyph::Region, "regionTool", tr("&Region"),
        tr("Draw a region for the connectivity matrix"), Qt::Key_F7);
    add(Tool::MaterialLine, Glyph::MaterialLine, "materialLineTool", tr("&Material Line"),
        tr("Draw a line that moves with the water"), Qt::Key_F8);
    add(Tool::MaterialRing, Glyph::MaterialRing, "materialRingTool", tr("Material Rin&g"),
        tr("Draw a ring that moves with the water"), Qt::Key_F9);
    add(Tool::Boom, Glyph::Boom, "boomTool", tr("B&oom"), tr("Click the pins of a boom or a net"),
        Qt::Key_F11);
    add(Tool::Section, Glyph::Section, "sectionTool", tr("&Section"),
        tr("Draw the line of a vertical section"), Qt::Key_F12);

    QAction* follow = addAction(iconOf(Glyph::Follow), tr("&Follow the Cursor"), &tools,
                                &MapTools::setFollowsCursor);
    follow->setObjectName("followCursor");
    follow->setToolTip(tr("With the transfer method, the seed goes where the cursor is"));
    follow->setCheckable(true);
    connect(&document, &Document::scenarioSettled, this,
            [&document, follow] { follow->setEnabled(document.frame()->plan.isTransfer()); });
}

} // namespace driftmap
