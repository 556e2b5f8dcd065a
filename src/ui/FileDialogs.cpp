#include "ui/FileDialogs.h"

#include <QFileDialog>

namespace driftmap {

std::vector<std::string> toPaths(const QStringList& names) {
    std::vector<std::string> paths;
    for (const QString& name : names)
        paths.push_back(QFile::encodeName(name).toStdString());
    return paths;
}

std::filesystem::path askWhereToSave(QWidget& parent, const QString& title,
                                     const QString& suggested) {
    const QString suffix = QFileInfo(suggested).suffix();
    QFileDialog dialog(&parent, title, suggested,
                       QObject::tr("%1 (*.%2);;All files (*)").arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    return dialog.exec() == QDialog::Accepted ? toPaths(dialog.selectedFiles()).front() : "";
}

std::filesystem::path askForFile(QWidget& parent, const QString& title, const QString& filter) {
    return toPaths({QFileDialog::getOpenFileName(&parent, title, {},
                                                 filter + QObject::tr(";;All files (*)"))})
        .front();
}

std::vector<std::string> askForData(QWidget& parent, const QString& title) {
    return toPaths(QFileDialog::getOpenFileNames(
        &parent, title, {}, QObject::tr("netCDF (*.nc *.nc4 *.cdf);;All files (*)")));
}

} // namespace driftmap
