#include "ui/StatusLine.h"

#include <QLabel>
#include <QTimer>
#include <fmt/format.h>

#include <cmath>

namespace driftmap {

StatusLine::StatusLine(Document& document, MapView& map, QWidget* parent)
    : QStatusBar(parent), m_document(document), m_values(addLabel("values", 1)),
      m_work(addLabel("work", 0)), m_backend(addLabel("backend", 0)) {
    m_values->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(&map, &MapView::hovered, this, &StatusLine::hover);
    connect(
        &map, &MapView::drawn, this,
        [this, &map] {
            if (m_document.frame())
                m_backend->setText(QString::fromStdString(fmt::format(
                    "{} · {}", m_document.frame()->shares.texels.backend().description(),
                    nameOf(map.transferPath()))));
        },
        Qt::QueuedConnection);
    connect(&document, &Document::probed, this, [this](Node node, Share share) {
        if (node == m_node)
            m_share = share;
        showValues();
    });
    connect(&document, &Document::sourceChanged, this, [this] { hover(std::nullopt); });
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

void StatusLine::hover(std::optional<LonLat> point) {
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
    const Frame& frame = *m_document.frame();
    const bool released = !frame.plan.seeds.empty();
    if (!m_point) {
        m_values->setText(released
                              ? tr("Drag the seed to move it. Drag the map to pan; scroll to zoom.")
                              : tr("Click in the water to release particles."));
        return;
    }
    std::string text = frame.catalog().grid.surface().format(*m_point);
    if (!m_node)
        text += " · outside the data";
    else if (const float speed = frame.speedAt(*m_node); std::isnan(speed))
        text += frame.catalog().medium == Medium::Ocean ? " · land" : " · no data";
    else
        text += fmt::format(" · {:.2f} m/s", speed);
    if (m_share && released && (m_share->all > 0 || !std::isnan(frame.speedAt(*m_node))))
        text += fmt::format(" · {} of the release in this cell", m_share->describe());
    m_values->setText(QString::fromStdString(text));
}

void StatusLine::showWork() {
    const Frame* frame = m_document.frame().get();
    if (m_document.isOpening())
        m_work->setText(tr("Opening…"));
    else if (frame != nullptr &&
             std::chrono::abs(frame->elapsed - m_document.elapsed()) > frame->plan.duration / 50)
        m_work->setText(tr("Computing…"));
    else if (frame != nullptr && !frame->isSharp())
        m_work->setText(
            tr("Sharpening: %1%").arg(100 * frame->tally.particles / frame->plan.totalParticles()));
    else
        m_work->clear();
}

} // namespace driftmap
