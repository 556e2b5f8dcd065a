#include "render/Plots.h"

#include "model/Captions.h"
#include "render/Axes.h"

#include <numeric>

namespace driftmap {
namespace {

constexpr double decadesShown = 3;

QImage imageOf(const Section& section, double fullSpeed, double topDecade) {
    QImage image(Section::columns, Section::rows, QImage::Format_RGB32);
    Box{0, 0, Section::columns, Section::rows}.forEach([&](Node bin) {
        const float share = section.shares[bin.j * Section::columns + bin.i];
        const float speed = section.speeds[bin.j * Section::columns + bin.i];
        image.setPixelColor(
            bin.i, bin.j,
            share > 0
                ? colourOn(probabilityRamp(), 1 + (std::log10(share) - topDecade) / decadesShown)
                : (std::isnan(speed) ? landColour : colourOn(speedRamp(), speed / fullSpeed)));
    });
    return image;
}

void labelSection(Canvas& canvas, QRectF area, const Section& section, const Catalog& catalog) {
    const double down = roundUp(section.depths.size() / std::max(area.height() / 45, 2.0));
    for (auto tick = static_cast<int>(std::ceil(section.depths.least / down));
         tick * down <= section.depths.most; ++tick) {
        const double share = (tick * down - section.depths.least) / section.depths.size();
        const double y = catalog.levels.kind == Levels::Kind::Height
                             ? area.bottom() - share * area.height()
                             : area.top() + share * area.height();
        canvas.painter().fillRect(QRectF(area.left() - 4, y - 0.5, 4, 1), tickStyle.ink);
        canvas.write({0, y - 8, area.left() - 6, 16}, Qt::AlignRight | Qt::AlignVCenter,
                     catalog.levels.formatDepth(tick * down), tickStyle);
    }
    const double along = roundUp(section.lengthMetres / std::max(area.width() / 80, 2.0));
    for (int tick = 0; tick * along <= section.lengthMetres; ++tick) {
        const double x = area.left() + tick * along / section.lengthMetres * area.width();
        canvas.painter().fillRect(QRectF(x - 0.5, area.bottom(), 1, 4), tickStyle.ink);
        canvas.write({x - 30, area.bottom() + 4, 60, 15}, Qt::AlignHCenter,
                     formatMetres(tick * along), tickStyle);
    }
    const QRectF ends(area.left(), area.top() - 17, area.width() / 2 - 4, 15);
    canvas.write(ends, Qt::AlignLeft, catalog.grid.surface().format(section.line.first()),
                 tickStyle);
    canvas.write(ends.translated(area.width() / 2 + 4, 0), Qt::AlignRight,
                 catalog.grid.surface().format(section.line.parts.front().back()), tickStyle);
}

} // namespace

QImage plotSection(const Frame& frame, QSize size, double ratio) {
    const Section& section = *frame.section;
    const Catalog& catalog = frame.catalog();
    Canvas canvas({{}, size}, ratio);
    const QRectF whole({}, QSizeF(size) / ratio);
    const bool hasParticles = frame.vertexCount > 0;
    const bool stacks = whole.width() < 560 && hasParticles;
    const QRectF area = whole.adjusted(62, 44, -24, -(stacks ? 128 : 78) - captionHeight(whole));

    double fullSpeed = 1e-3;
    for (const float speed : section.speeds)
        fullSpeed = std::fmax(fullSpeed, speed);
    fullSpeed = roundUp(fullSpeed);
    const double topDecade =
        std::ceil(std::log10(std::max(std::ranges::max(section.shares), 1e-3F)));
    canvas.painter().drawImage(area,
                               imageOf(section, fullSpeed, topDecade)
                                   .mirrored(false, catalog.levels.kind == Levels::Kind::Height));
    stroke(canvas.painter(), {area}, {tickStyle.ink, 1});
    labelSection(canvas, area, section, catalog);
    canvas.write({area.left(), 5, area.width(), 18}, Qt::AlignVCenter,
                 "Section at " + describeMoment(frame.plan, catalog, frame.elapsed), headingStyle);

    QRectF bar(area.left(), area.bottom() + 24, stacks ? area.width() : area.width() / 2 - 12, 50);
    std::string caption = describeData(catalog);
    if (hasParticles) {
        std::vector<std::string> labels;
        for (int decade = 0; decade <= decadesShown; ++decade)
            labels.push_back(fmt::format("{}{:g}%", decade == 0 ? "≤" : "",
                                         100 * std::pow(10, topDecade - decadesShown + decade)));
        canvas.paintBar(bar, "Share of the release in a bin", probabilityRamp(), labels);
        bar.translate(stacks ? 0 : bar.width() + 24, stacks ? 50 : 0);
        caption = fmt::format(
            "{} of the release is within {} of the line, at these depths. {}",
            formatPercent(std::min(std::round(1e6 * std::accumulate(section.shares.begin(),
                                                                    section.shares.end(), 0.0)) /
                                       1e6,
                                   1.0)),
            formatMetres(section.reachMetres), caption);
    }
    canvas.paintBar(
        bar,
        "Speed (m/s)" + (frame.plan.members.size() > 1
                             ? ", " + describeMember(frame.plan, frame.plan.members.front())
                             : ""),
        speedRamp(), {"0", fmt::format("{:g}", fullSpeed / 2), fmt::format("{:g}", fullSpeed)});
    writeCaption(canvas, whole, caption);
    return canvas.finish();
}

} // namespace driftmap
