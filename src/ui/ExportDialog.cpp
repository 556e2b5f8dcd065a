#include "ui/ExportDialog.h"

#include "io/output/Provenance.h"
#include "jobs/Video.h"
#include "model/Limits.h"
#include "render/FigureRenderer.h"
#include "ui/FileDialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace driftmap {
namespace {

constexpr int firstVideoFormat = 2;

} // namespace

ExportDialog::ExportDialog(Document& document, MapView& map, QWidget* parent)
    : QDialog(parent), m_document(document), m_map(map), m_preview(new QLabel(this)),
      m_format(new QComboBox(this)), m_width(new QSpinBox(this)), m_height(new QSpinBox(this)),
      m_seconds(new QSpinBox(this)), m_extent(new QComboBox(this)),
      m_motion(new QCheckBox(tr("S&treaks and trails"), this)) {
    setObjectName("exportDialog");
    setWindowTitle(tr("Export"));
    m_preview->setObjectName("preview");
    m_preview->setFixedSize(720, 540);
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setFrameShape(QFrame::StyledPanel);
    for (const auto& [ending, text] : {std::pair("png", tr("PNG image")),
                                       {"pdf", tr("PDF, with vector text and lines")},
                                       {"mp4", tr("MP4 video")},
                                       {"webm", tr("WebM video")},
                                       {"gif", tr("GIF animation")}})
        m_format->addItem(text, ending);
    m_extent->addItems({tr("as in the window"), tr("around the cloud")});
    auto* form = new QFormLayout;
    const auto addRow = [&](const char* name, const QString& label, QWidget* field) {
        field->setObjectName(name);
        form->addRow(label, field);
    };
    const auto addNumber = [&](const char* name, const QString& label, QSpinBox* box, int least,
                               int most, int value, const QString& unit) {
        box->setRange(least, most);
        box->setValue(value);
        box->setSuffix(unit);
        box->setKeyboardTracking(false);
        addRow(name, label, box);
        connect(box, &QSpinBox::valueChanged, this, &ExportDialog::preview);
    };
    addRow("format", tr("&Format"), m_format);
    addNumber("figureWidth", tr("&Width"), m_width, 200, limits::figureSide, 2400, tr(" pixels"));
    addNumber("figureHeight", tr("&Height"), m_height, 200, limits::figureSide, 1800,
              tr(" pixels"));
    addNumber("videoLength", tr("&Length"), m_seconds, 1, 600, 6, tr(" s"));
    addRow("extent", tr("E&xtent"), m_extent);
    addRow("motion", QString(), m_motion);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel, this);
    buttons->button(QDialogButtonBox::Save)->setObjectName("export");
    auto* side = new QVBoxLayout;
    side->addLayout(form);
    side->addStretch();
    side->addWidget(buttons);
    auto* row = new QHBoxLayout(this);
    row->addWidget(m_preview);
    row->addLayout(side);

    connect(m_format, &QComboBox::currentIndexChanged, this,
            [this, wasVideo = false](int index) mutable {
                if (const bool isVideo = index >= firstVideoFormat;
                    std::exchange(wasVideo, isVideo) != isVideo) {
                    m_width->setValue(isVideo ? 1280 : 2400);
                    m_height->setValue(isVideo ? 720 : 1800);
                    m_motion->setChecked(isVideo);
                }
                preview();
            });
    connect(m_extent, &QComboBox::currentIndexChanged, this, &ExportDialog::preview);
    connect(m_motion, &QCheckBox::toggled, this, &ExportDialog::preview);
    connect(&document, &Document::frameChanged, this, [this] {
        if (m_document.isFinished())
            preview();
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void ExportDialog::showFor(bool video) {
    if (!m_document.frame())
        return;
    if (video != (m_format->currentIndex() >= firstVideoFormat))
        m_format->setCurrentIndex(video ? firstVideoFormat : 0);
    open();
    preview();
}

Framing ExportDialog::framing() const {
    return {{m_width->value(), m_height->value()},
            m_extent->currentIndex() == 0 ? std::optional(m_map.camera()) : std::nullopt};
}

Work ExportDialog::workToExport() const {
    Work work = m_document.work();
    for (const LayerKind kind : {LayerKind::Streaks, LayerKind::Trails})
        work.style[kind].isVisible = work.style.shows(kind) && m_motion->isChecked();
    return work;
}

void ExportDialog::preview() {
    if (!isVisible())
        return;
    m_seconds->setEnabled(m_format->currentIndex() >= firstVideoFormat);
    Framing small = framing();
    small.size =
        small.size
            .scaled(m_preview->contentsRect().size() * devicePixelRatio(), Qt::KeepAspectRatio)
            .expandedTo({8, 8});
    Picture picture = m_document.picture();
    picture.style = workToExport().style;
    QImage image = m_map.imageOf(small.scenesOf(picture));
    image.setDevicePixelRatio(devicePixelRatio());
    m_preview->setPixmap(QPixmap::fromImage(image));
}

void ExportDialog::save() {
    const bool isVideo = m_format->currentIndex() >= firstVideoFormat;
    const auto path =
        askWhereToSave(*this, tr("Export"), "driftmap." + m_format->currentData().toString());
    if (path.empty())
        return;
    accept();
    FigureRenderer::useDisplay(m_map.requestedFormat());
    Picture shown = m_document.picture();
    shown.style = workToExport().style;
    m_document.write(
        m_document.frame()->source,
        [=, work = workToExport(), how = framing(), others = m_document.otherInputs(),
         length = Seconds(m_seconds->value()), elapsed = m_document.elapsed(),
         isWhole = m_document.isCurrent() && shown.frame->isSharp() &&
                   (!shown.other || shown.other->isSharp())](const Engine& engine,
                                                             PendingFiles& files) {
            const auto draft =
                files.add(path, Provenance{shown.frame->plan, engine.catalog(), others}.inputs());
            if (isVideo)
                return writeVideo(engine, work, shown.marks, how, length, draft);
            // A map that is still sharpening is no figure.
            writeFigure(engine, isWhole ? shown : Pictures(engine, work, shown.marks).at(elapsed),
                        how, Project::of(engine.catalog(), work), others, draft);
        });
}

} // namespace driftmap
