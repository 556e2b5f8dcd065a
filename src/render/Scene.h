// One picture to draw, and where its parts go.
#pragma once

#include "compute/Frame.h"
#include "model/View.h"

#include <QRect>

namespace driftmap {

/// In device pixels, from the top left. The four parts do not overlap.
struct FigureLayout {
    /// `pixelRatio` is device pixels to a logical pixel: text and lines grow with it.
    FigureLayout(QSize pixels, double pixelRatio);

    /// For a figure of this size, with text in proportion.
    static FigureLayout forFigure(QSize pixels);

    QRectF logicalMap() const {
        return {QPointF(map.topLeft()) / ratio, QSizeF(map.size()) / ratio};
    }
    Pixel logicalMapSize() const { return {map.width() / ratio, map.height() / ratio}; }

    /// Between a View's pixels and logical ones from the top left of the whole picture.
    Pixel toView(QPointF logical) const;
    QPointF fromView(Pixel pixel) const;

    QSize size;
    double ratio;
    int captionLines; ///< for each sentence under the map
    QRect header;
    QRect left;
    QRect map;
    QRect footer;
};

/// What is drawn over a frame and is no part of it.
struct Marks {
    std::vector<Shape> seeds; ///< ahead of the frame's own while one is being dragged
    std::vector<Shape> regions = {};
    std::optional<Shape> probe = {};
    Path draft = {}; ///< the corners so far of a shape that is being drawn
    std::shared_ptr<const Skill> skill = {};
};

struct Scene {
    std::shared_ptr<const Frame> frame;
    View view;
    FigureLayout layout;
    Marks marks;
    int panel = -1; ///< which of the frame's member maps it is of, if any

    /// A scene for each member map, or else this one alone.
    std::vector<Scene> panels() const;

    /// From a place in any panel to the same place in the one large map.
    QPointF unfolded(QPointF logical) const;

    /// The copy of a point that is nearest the centre of the view, in logical pixels.
    QPointF place(LonLat point) const;
};

/// A view of the seeds, the particles, the map and the marks, with some sea around them.
View viewOfCloud(const Frame& frame, const FigureLayout& layout, const Marks& marks = {});

} // namespace driftmap
