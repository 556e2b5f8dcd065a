#include "ui/StatusLine.h"

#include <QLabel>
#include <QTimer>
#include <QToolButton>
#include <fmt/format.h>

#include <cmath>

namespace driftmap {
namespace {

BackgroundJob* firstRunning(Document& document) {
    const auto jobs = document.jobs();
    const auto found = std::ranges::find_if(jobs, &BackgroundJob::isRunning);
    return found != jobs.end() ? *found : nullptr;
}

std::string describeValue(const ShownMap& map, Node node) {
    const MapTraits& traits = traitsOf(map.kind);
    const double value =
        map.values.box.contains(node) || !traits.hasGaps ? map.values.at(node) : NAN;
    if (std::isnan(value))
        return "";
    return fmt::format(" · {}: {}", lowerCase(traits.label),
                       traits.units == "1" ? formatPercent(value)
                       : map.kind == MapKind::ArrivalTime
                           ? formatElapsed(Seconds(3600 * value))
                           : fmt::format("{:.3g} {}", value, traits.units));
}

} // namespace

StatusLine::StatusLine(Document& document, MapView& map, QWidget* parent)
    : QStatusBar(parent), m_document(document), m_tools(map.tools()),
      m_values(addLabel("values", 1)), m_work(addLabel("work", 0)), m_cancel(new QToolButton(this)),
      m_backend(addLabel("backend", 0)) {
    m_cancel->setObjectName("cancel");
    m_cancel->setText(tr("Cancel"));
    insertPermanentWidget(2, m_cancel);
    m_cancel->hide();
    connect(m_cancel, &QToolButton::clicked, this, [this] {
        if (BackgroundJob* job = firstRunning(m_document))
            job->cancel();
    });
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
    if (m_node && frame.map->kind != MapKind::Probability)
        text += describeValue(*frame.map, *m_node);
    else if (m_share && released && (m_share->all > 0 || !std::isnan(frame.speedAt(*m_node))))
        text += fmt::format(" · {} of the release in this cell", m_share->describe());
    m_values->setText(QString::fromStdString(text));
}

void StatusLine::showWork() {
    const Frame* frame = m_document.frame().get();
    const BackgroundJob* job = firstRunning(m_document);
    m_cancel->setVisible(job != nullptr);
    if (job != nullptr)
        m_work->setText(
            tr("%1: %2%").arg(job->title()).arg(static_cast<int>(100 * job->progress())));
    else if (m_document.isOpening())
        m_work->setText(tr("Opening…"));
    else if (frame != nullptr &&
             std::chrono::abs(frame->elapsed - m_document.elapsed()) > frame->plan.duration / 50)
        m_work->setText(tr("Computing…"));
    else if (frame != nullptr && !frame->isSharp())
        m_work->setText(tr("Working: %1%").arg(static_cast<int>(100 * frame->done)));
    else
        m_work->clear();
}

} // namespace driftmap
