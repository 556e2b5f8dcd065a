#include "ui/LayerPanel.h"

#include "io/Shorelines.h"
#include "model/Captions.h"
#include "model/Errors.h"
#include "render/Colours.h"
#include "ui/FileDialogs.h"
#include "ui/Icons.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSlider>
#include <fmt/format.h>

namespace driftmap {
namespace {

LayerKind kindOf(const QListWidgetItem& item) {
    return static_cast<LayerKind>(item.data(Qt::UserRole).toInt());
}

QIcon swatchOf(Colours colours) {
    const ColourRamp* ramp = rampOf(colours);
    return ramp == nullptr
               ? QIcon()
               : QPixmap::fromImage(
                     QImage(ramp->front().data(), 256, 1, QImage::Format_RGBX8888).scaled(96, 24));
}

} // namespace

LayerPanel::LayerPanel(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_form(new QFormLayout(this)),
      m_list(new QListWidget(this)) {
    m_form->setVerticalSpacing(3);
    addList();
    addLayerRows();
    addMapRows();
    setEnabled(false);
    connect(&document, &Document::workChanged, this, &LayerPanel::refresh);
    connect(&document, &Document::scenarioSettled, this, &LayerPanel::refresh);
}

LayerKind LayerPanel::chosen() const {
    return m_list->currentItem() != nullptr ? kindOf(*m_list->currentItem())
                                            : LayerKind::Background;
}

void LayerPanel::editStyle(const std::function<void(Style&)>& change, int gesture) {
    try {
        m_document.edit([&](Work& work) { change(work.style); }, gesture);
    } catch (const InputError& error) {
        emit failed(QString::fromUtf8(error.what()));
    }
    refresh();
}

void LayerPanel::addList() {
    m_list->setObjectName("layers");
    m_list->setAccessibleName(tr("Layers, the topmost first"));
    m_list->setDragDropMode(QAbstractItemView::InternalMove);
    for (std::size_t count = 0; count < allLayers().size(); ++count)
        m_list->addItem(QString());
    m_list->setMinimumHeight(m_list->count() * (fontMetrics().height() + 4) + 4);
    m_form->addRow(m_list);
    connect(m_list, &QListWidget::itemChanged, this, &LayerPanel::takeList);
    connect(m_list->model(), &QAbstractItemModel::rowsMoved, this, &LayerPanel::takeList);
    connect(m_list, &QListWidget::currentRowChanged, this, &LayerPanel::refreshed);
    auto* buttons = new QHBoxLayout;
    for (const int by : {1, -1}) {
        auto* button = new QPushButton(iconOf(by > 0 ? Glyph::Up : Glyph::Down),
                                       by > 0 ? tr("Raise") : tr("Lower"), this);
        button->setObjectName(by > 0 ? "raiseLayer" : "lowerLayer");
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, by] {
            editStyle([&](Style& style) {
                const auto place = &style[chosen()] - style.layers.data();
                std::swap(style.layers[place], style.layers[std::clamp<std::ptrdiff_t>(
                                                   place + by, 0, std::ssize(style.layers) - 1)]);
            });
        });
    }
    m_form->addRow(buttons);
}

void LayerPanel::takeList() {
    editStyle([&](Style& style) {
        std::vector<LayerStyle> layers;
        for (int row = m_list->count() - 1; row >= 0; --row)
            layers.emplace_back(style[kindOf(*m_list->item(row))]).isVisible =
                m_list->item(row)->checkState() == Qt::Checked;
        style.layers = layers;
    });
}

void LayerPanel::addLayerRows() {
    auto* opacity = new QSlider(Qt::Horizontal, this);
    opacity->setObjectName("opacity");
    opacity->setRange(0, 100);
    m_form->addRow(tr("Opacity"), opacity);
    connect(opacity, &QSlider::sliderPressed, this,
            [this] { m_gesture = m_document.newGesture(); });
    connect(opacity, &QSlider::valueChanged, this, [this, opacity](int percent) {
        editStyle([&](Style& style) { style[chosen()].opacity = percent / 100.0; },
                  opacity->isSliderDown() ? m_gesture : 0);
    });

    QComboBox* colours = addChoice(
        "colours", tr("Colours"),
        tr("All are even in lightness. Balance and icefire are centred on zero."),
        [this](Style& style, const QVariant& value) {
            style[chosen()].colours = static_cast<Colours>(value.toInt());
        },
        [this](const Style& style) { return static_cast<int>(style[chosen()].colours); });
    colours->setIconSize({48, 12});
    for (const std::string_view name : colourNames())
        colours->addItem(swatchOf(parseColours(name)), QString::fromUtf8(name.data()),
                         colours->count());
    QLineEdit* range = addText(
        "range", tr("Range"),
        tr("The least and the most, in the map's units, such as 0,1.5. Shares count from 0 to 1."),
        [this](Style& style, const std::string& text) {
            style[chosen()].range = text.empty() ? std::nullopt : std::optional(parseRange(text));
        },
        [this](const Style& style) {
            return style[chosen()].range ? fmt::format("{},{}", style[chosen()].range->least,
                                                       style[chosen()].range->most)
                                         : "";
        });
    range->setPlaceholderText(tr("automatic"));
    connect(this, &LayerPanel::refreshed, this, [=, this] {
        const QSignalBlocker quiet(opacity);
        opacity->setValue(
            static_cast<int>(std::lround(100 * m_document.work().style[chosen()].opacity)));
        for (QWidget* each : std::initializer_list<QWidget*>{colours, range})
            each->setEnabled(chosen() == LayerKind::Background || chosen() == LayerKind::Map);
    });
}

void LayerPanel::addMapRows() {
    QComboBox* background = addChoice(
        "background", tr("Background"), tr("The field under the forecast"),
        [](Style& style, const QVariant& value) {
            style.background = value.toString().toStdString();
            style[LayerKind::Background].range.reset(); // which was in other units
        },
        [](const Style& style) { return QString::fromStdString(style.background); });
    QComboBox* member = addChoice(
        "backgroundMember", tr("Of"), tr("Whose background and flow are shown"),
        [](Style& style, const QVariant& value) { style.backgroundMember = value.toInt(); },
        [](const Style& style) { return style.backgroundMember; });
    connect(&m_document, &Document::sourceChanged, this, [this, background] {
        setEnabled(true);
        background->clear();
        for (const auto& [name, text] : {std::pair("speed", tr("speed (m/s)")),
                                         {"vorticity", tr("vorticity (1/day)")},
                                         {"spread", tr("ensemble spread (m/s)")}})
            background->addItem(text, name);
        for (const Scalar& scalar : m_document.frame()->catalog().scalars)
            background->addItem(QString::fromStdString(scalar.name == scalar.label
                                                           ? scalar.name
                                                           : scalar.name + ": " + scalar.label),
                                QString::fromStdString(scalar.name));
    });
    connect(&m_document, &Document::scenarioSettled, this,
            [this, member, listed = std::optional<Drive>()]() mutable {
                const Drive& drive = m_document.frame()->plan;
                if (listed && listed->members == drive.members && listed->lag == drive.lag)
                    return;
                listed = Drive{0, {}, false, drive.members, drive.lag, 0, {}};
                member->clear();
                member->addItem(tr("the mean"), meanMember);
                for (const int each : drive.members.size() > 1 ? drive.members : std::vector<int>())
                    member->addItem(QString::fromStdString(describeMember(drive, each)), each);
            });

    QComboBox* projection = addChoice(
        "projection", tr("Projection"), tr("Data without geography have only their own"),
        [](Style& style, const QVariant& value) {
            style.projection = static_cast<ProjectionChoice>(value.toInt());
        },
        [](const Style& style) { return static_cast<int>(style.projection); });
    for (const QString& text : {tr("to suit the data"), tr("equirectangular"), tr("Mercator"),
                                tr("polar stereographic"), tr("globe"), tr("the data's own")})
        projection->addItem(text, projection->count());
    addText(
        "title", tr("Title"), tr("Over the map"),
        [](Style& style, const std::string& text) { style.title = text; },
        [](const Style& style) { return style.title; })
        ->setPlaceholderText(tr("the data's name"));

    auto* overlay = new QPushButton(this);
    overlay->setObjectName("overlay");
    m_form->addRow(tr("Your GeoJSON"), overlay);
    connect(overlay, &QPushButton::clicked, this, [this] {
        const auto path =
            m_document.work().style.overlay.empty()
                ? askForFile(*this, tr("Draw GeoJSON"), tr("GeoJSON (*.geojson *.json)"))
                : "";
        editStyle([&](Style& style) { style.overlay = path; });
    });
    auto* every = new QCheckBox(tr("Draw every particle"), this);
    every->setObjectName("everyParticle");
    every->setToolTip(
        tr("Up to 4 million. Otherwise only as many are drawn as leave the map in sight."));
    m_form->addRow(every);
    connect(every, &QCheckBox::clicked, this, [this](bool isOn) {
        editStyle([&](Style& style) { style.drawsEveryParticle = isOn; });
    });
    connect(this, &LayerPanel::refreshed, this, [=, this] {
        overlay->setText(m_document.work().style.overlay.empty() ? tr("Add a file…")
                                                                 : tr("Remove"));
        every->setChecked(m_document.work().style.drawsEveryParticle);
    });
}

QComboBox* LayerPanel::addChoice(const char* name, const QString& label, const QString& help,
                                 const std::function<void(Style&, const QVariant&)>& choose,
                                 const std::function<QVariant(const Style&)>& valueOf) {
    auto* box = new QComboBox(this);
    box->setObjectName(name);
    box->setToolTip(help);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_form->addRow(label, box);
    connect(box, &QComboBox::activated, this, [=, this](int index) {
        editStyle([&](Style& style) { choose(style, box->itemData(index)); });
    });
    connect(this, &LayerPanel::refreshed, this, [=, this] {
        box->setCurrentIndex(std::max(0, box->findData(valueOf(m_document.work().style))));
    });
    return box;
}

QLineEdit* LayerPanel::addText(const char* name, const QString& label, const QString& help,
                               const std::function<void(Style&, const std::string&)>& read,
                               const std::function<std::string(const Style&)>& textOf) {
    auto* line = new QLineEdit(this);
    line->setObjectName(name);
    line->setToolTip(help);
    m_form->addRow(label, line);
    connect(line, &QLineEdit::editingFinished, this, [=, this] {
        if (!line->isModified())
            return;
        line->setModified(false);
        editStyle([&](Style& style) { read(style, line->text().trimmed().toStdString()); });
    });
    connect(this, &LayerPanel::refreshed, this, [=, this] {
        if (!line->isModified())
            line->setText(QString::fromStdString(textOf(m_document.work().style)));
    });
    return line;
}

void LayerPanel::refresh() {
    const LayerKind kept = chosen();
    const QSignalBlocker quiet(m_list);
    int row = m_list->count();
    for (const LayerStyle& layer : m_document.work().style.layers) {
        QListWidgetItem& item = *m_list->item(--row);
        item.setText(QString::fromUtf8(traitsOf(layer.kind).label.data()));
        item.setData(Qt::UserRole, static_cast<int>(layer.kind));
        item.setCheckState(layer.isVisible ? Qt::Checked : Qt::Unchecked);
        if (layer.kind == LayerKind::Shorelines && !hasShorelines())
            item.setText(tr("Shorelines (install gmt-gshhg-low)"));
        if (layer.kind == kept)
            m_list->setCurrentRow(row);
    }
    emit refreshed();
}

} // namespace driftmap
