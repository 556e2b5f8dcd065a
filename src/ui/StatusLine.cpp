#include "ui/StatusLine.h"

#include <QLabel>
#include <QProgressBar>
#include <QTimer>
#include <QToolButton>
#include <fmt/format.h>

#include <cmath>

namespace driftmap {
namespace {

std::string describeValue(const ShownMap& map, Node node) {
    const MapTraits& traits = traitsOf(map.kind);
    const double value =
        map.values.box.contains(node) || !traits.hasGaps ? map.values.at(node) : NAN;
    if (std::isnan(value))
        return "";
    if (map.isDifference)
        return fmt::format(" · right less left: {:+.3g} {}",
                           traits.units == "1" ? 100 * value : value,
                           traits.units == "1" ? "% points" : traits.units);
    return fmt::format(" · {}: {}", lowerCase(traits.label),
                       traits.units == "1" ? formatPercent(value)
                       : map.kind == MapKind::ArrivalTime
                           ? formatElapsed(Seconds(3600 * value))
                           : fmt::format("{:.3g} {}", value, traits.units));
}

} // namespace

StatusLine::StatusLine(Document& document, MapView& map, QWidget* parent)
    : QStatusBar(parent), m_document(document), m_tools(map.tools()),
      m_values(addLabel("values", 1)), m_work(addLabel("work", 0)),
      m_progress(new QProgressBar(this)), m_cancel(new QToolButton(this)),
      m_backend(addLabel("backend", 0)) {
    m_cancel->setObjectName("cancel");
    m_cancel->setText(tr("Cancel"));
    m_progress->setFixedSize(110, 14);
    insertPermanentWidget(2, m_progress);
    insertPermanentWidget(3, m_cancel);
    m_progress->hide();
    m_cancel->hide();
    connect(m_cancel, &QToolButton::clicked, &document, &Document::cancel);
    connect(&m_tools, &MapTools::changed, this, &StatusLine::showValues);
    m_values->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(&map, &MapView::hovered, this, &StatusLine::hover);
    connect(
        &map, &MapView::drawn, this,
        [this, &map] {
            if (m_document.frame())
                m_backend->setText(QString::fromStdString(fmt::format(
                    "{} · {}", m_document.frame()->map->pyramid.texels.backend().description(),
                    nameOf(map.transferPath()))));
        },
        Qt::QueuedConnection);
    connect(&document, &Document::probed, this, [this](Node node, Share share) {
        if (node == m_node)
            m_share = share;
        showValues();
    });
    connect(&document, &Document::sourceChanged, this, [this] { hover(std::nullopt, 0); });
    connect(&document, &Document::frameChanged, this, [this] {
        if (!m_document.frame()->isSharp())
            m_share.reset();
        showValues();
    });

    // Looked at now and then, so that work that takes only a frame does not make it flicker.
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &StatusLine::showWork);
    timer->start(200);
}

QLabel* StatusLine::addLabel(const char* name, int stretch) {
    auto* label = new QLabel(this);
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setContentsMargins(6, 0, 6, 0);
    stretch > 0 ? addWidget(label, stretch) : addPermanentWidget(label);
    return label;
}

void StatusLine::hover(std::optional<LonLat> point, int side) {
    m_side = side;
    m_point = point;
    std::optional<Node> node;
    if (point) {
        const Grid& grid = m_document.frame()->catalog().grid;
        if (const auto found = grid.locate(*point))
            node = grid.owner(*found);
    }
    if (node != m_node) {
        m_node = node;
        m_share.reset();
        m_document.watch(node);
    }
    showValues();
}

void StatusLine::showValues() {
    if (!m_document.frame())
        return;
    const Picture picture = m_document.picture();
    const bool isOther = m_side == 1 && picture.other;
    const Frame& frame = isOther ? *picture.other : *picture.frame;
    const ShownMap& map = isOther && picture.difference ? *picture.difference : *frame.map;
    const bool released = !frame.plan.seeds.empty();
    if (!m_point) {
        m_values->setText(m_tools.hint());
        return;
    }
    std::string text = frame.catalog().grid.surface().format(*m_point);
    if (!m_node)
        text += " · outside the data";
    else if (const float speed = frame.speedAt(*m_node); std::isnan(speed))
        text += frame.catalog().medium == Medium::Ocean ? " · land" : " · no data";
    else
        text += fmt::format(" · {:.2f} m/s", speed);
    if (const Scalar& meaning = frame.backdrop->meaning;
        m_node && meaning.name != "speed" && !std::isnan(frame.backgroundAt(*m_node)))
        text += fmt::format(" · {} {:.4g} {}", meaning.name, frame.backgroundAt(*m_node),
                            meaning.units);
    if (m_node && !map.values.shares.empty())
        text += describeValue(map, *m_node);
    else if (m_share && !isOther && released &&
             (m_share->all > 0 || !std::isnan(frame.speedAt(*m_node))))
        text += fmt::format(" · {} of the release in this cell", m_share->describe());
    m_values->setText(QString::fromStdString(text));
}

void StatusLine::showWork() {
    const auto activity = m_document.activity();
    // While it plays there is always a frame in hand, and that is no long work.
    const bool isLong = activity && (activity->done ||
                                     std::exchange(m_frameSeen, m_document.frame().get()) ==
                                         m_document.frame().get() ||
                                     !m_document.frame());
    const bool isShown = std::exchange(m_wasLong, isLong) && isLong;
    m_cancel->setVisible(isShown);
    m_progress->setVisible(isShown);
    if (isShown) {
        m_progress->setRange(0, activity->done ? 100 : 0);
        m_progress->setValue(static_cast<int>(100 * activity->done.value_or(0)));
    }
    const bool isCutShort = !activity && m_document.frame() && !m_document.frame()->isSharp();
    m_work->setText(isShown ? activity->title
                            : (isCutShort ? tr("Stopped before the end") : QString()));
}

} // namespace driftmap
