// Asking for the names of files.
#pragma once

#include <QStringList>

#include <filesystem>
#include <vector>

class QWidget;

namespace driftmap {

/// The suggested name's ending is added to one that has none. Empty if the user cancels.
std::filesystem::path askWhereToSave(QWidget& parent, const QString& title,
                                     const QString& suggested);
std::filesystem::path askForFile(QWidget& parent, const QString& title, const QString& filter);
std::vector<std::string> askForData(QWidget& parent, const QString& title);

std::vector<std::string> toPaths(const QStringList& names);

} // namespace driftmap
