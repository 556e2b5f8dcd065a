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

struct Scene {
    std::shared_ptr<const Frame> frame;
    View view;
    FigureLayout layout;
    std::vector<LonLat> seeds; ///< ahead of the frame's own while one is being dragged

    /// The copy of a point that is nearest the centre of the view, in logical pixels.
    QPointF place(LonLat point) const;
};

/// A view of the seeds and the particles, with some sea around them.
View viewOfCloud(const Frame& frame, const FigureLayout& layout);

} // namespace driftmap
