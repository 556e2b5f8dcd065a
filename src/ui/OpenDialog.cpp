#include "ui/OpenDialog.h"

#include "model/Captions.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStyle>

namespace driftmap {

OpenDialog::OpenDialog(Document& document, Projects& projects, QWidget* parent)
    : QDialog(parent), m_document(document), m_projects(projects),
      m_found(new QPlainTextEdit(this)) {
    setObjectName("openDialog");
    setWindowTitle(tr("What Was Found"));
    m_found->setObjectName("found");
    m_found->setReadOnly(true);
    auto* form = new QFormLayout(this);
    form->addRow(m_found);
    const auto addField = [&](const char* name, const QString& label,
                              std::string OpenOptions::*option) {
        auto* line = new QLineEdit(this);
        line->setObjectName(name);
        line->setPlaceholderText(tr("as found"));
        form->addRow(label, line);
        m_fields.emplace_back(line, option);
        return line;
    };
    addField("uName", tr("Variable for &u"), &OpenOptions::uName);
    addField("vName", tr("Variable for &v"), &OpenOptions::vName);
    addField("units", tr("U&nits"), &OpenOptions::units);
    QLineEdit* grid = addField("grid", tr("&Grid file"), &OpenOptions::grid);
    connect(
        grid->addAction(style()->standardIcon(QStyle::SP_DirOpenIcon), QLineEdit::TrailingPosition),
        &QAction::triggered, this,
        [this, grid] { grid->setText(QFileDialog::getOpenFileName(this, tr("Grid File"))); });

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Apply | QDialogButtonBox::Close, this);
    form->addRow(buttons);
    buttons->button(QDialogButtonBox::Apply)->setDefault(true);
    connect(buttons->button(QDialogButtonBox::Apply), &QPushButton::clicked, this,
            &OpenDialog::apply);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    connect(&document, &Document::openingBegan, this, [this] {
        m_found->setPlainText(tr("Opening…"));
        for (const auto& [line, option] : m_fields)
            line->setText(QString::fromStdString(m_document.openOptions().*option));
    });
    connect(&document, &Document::openingFailed, m_found, &QPlainTextEdit::setPlainText);
    connect(&document, &Document::sourceChanged, this, [this] {
        m_found->setPlainText(
            QString::fromStdString(describeCatalog(m_document.frame()->catalog())));
    });
    resize(640, 440);
}

void OpenDialog::apply() {
    OpenOptions options = m_document.openOptions();
    for (const auto& [line, option] : m_fields)
        options.*option = line->text().trimmed().toStdString();
    m_projects.open(std::vector(m_document.data()), options);
}

} // namespace driftmap
