// One map to draw, and where its parts go.
#pragma once

#include "compute/Frame.h"
#include "model/Style.h"
#include "model/View.h"

#include <QRect>

namespace driftmap {

/// In device pixels, from the top left of the picture. The four parts do not overlap.
struct FigureLayout {
    /// `pixelRatio` is device pixels to a logical pixel: text and lines grow with it.
    FigureLayout(QRect area, double pixelRatio, bool hasLongCaptions = false);
    FigureLayout(QSize pixels, double pixelRatio) : FigureLayout(QRect({}, pixels), pixelRatio) {}

    QRectF logical(QRect part) const {
        return {QPointF(part.topLeft()) / ratio, QSizeF(part.size()) / ratio};
    }
    QRectF logicalMap() const { return logical(map); }
    Pixel logicalMapSize() const { return {map.width() / ratio, map.height() / ratio}; }

    /// Between a View's pixels and logical ones from the top left of the whole picture.
    Pixel toView(QPointF logical) const;
    QPointF fromView(Pixel pixel) const;

    double ratio;
    int captionLines; ///< for each sentence under the map
    bool stacksBars;  ///< one colour bar over the other, where they would not fit side by side
    QRect whole;
    QRect header;
    QRect left;
    QRect map;
    QRect footer;
};

/// Lines that never change, in sets from the crudest to the finest.
class Linework {
public:
    struct Piece {
        Path path;
        LonLat centre;
        double reach; ///< from there to its farthest point, in degrees or in the plane's metres
    };

    explicit Linework(const std::vector<std::vector<Path>>& resolutions);
    const std::vector<Piece>& suiting(double pixelsPerDegree) const;

private:
    std::vector<std::vector<Piece>> m_resolutions;
};

/// What is drawn over a frame and is no part of it.
struct Marks {
    std::vector<Shape> seeds; ///< ahead of the frame's own while one is being dragged
    std::vector<Shape> regions = {};
    std::optional<Shape> probe = {};
    Path draft = {}; ///< the corners so far of a shape that is being drawn
    std::shared_ptr<const Skill> skill = {};
    std::shared_ptr<const Linework> shorelines = {};
    std::shared_ptr<const Linework> overlay = {};
    std::string hint = {}; ///< in the middle of the map
};

struct Scene {
    std::shared_ptr<const Frame> frame;
    View view;
    FigureLayout layout;
    Marks marks;
    Style style = {};
    std::shared_ptr<const ShownMap> difference = {}; ///< in place of the frame's map
    double clock = 0;                                ///< seconds, for the streaks
    bool isDark = false;                             ///< of the margins
    int panel = -1; ///< which of the frame's member maps it is of, if any

    const std::shared_ptr<const ShownMap>& map() const {
        return difference ? difference : frame->map;
    }

    bool isInSpace() const { return style.isInSpace && frame->seaFloor; }

    /// Stretching fills the sea, so nothing under it is drawn.
    bool showsBackground() const;

    /// A scene for each member map, or else this one alone.
    std::vector<Scene> panels() const;

    /// From a place in any panel to the same place in the one large map.
    QPointF unfolded(QPointF logical) const;

    /// The copy of a point that is nearest the centre of the view, in logical pixels. NaN if it is
    /// out of sight.
    QPointF place(LonLat point) const;
};

/// One map, or two side by side with one view, before it has a size.
struct Picture {
    std::shared_ptr<const Frame> frame;
    Marks marks;
    Style style = {};
    std::shared_ptr<const Frame> other = {};
    std::shared_ptr<const ShownMap> difference = {};
    double clock = 0;

    /// With text in proportion to a figure of this size.
    double ratioFor(QSize size) const;
    FigureLayout layoutOf(int side, QSize size, double ratio) const;
    std::vector<Scene> scenes(const View& view, QSize size, double ratio,
                              bool isDark = false) const;

    /// Of the seeds, the particles, the map and the marks, with some sea around them.
    View viewOfCloud(Pixel mapSize) const;
};

} // namespace driftmap
