#include "io/text/TextFile.h"

#include "model/Errors.h"
#include "model/Limits.h"

#include <QFile>
#include <QTextStream>
#include <fmt/format.h>

namespace driftmap {

std::string readText(const std::filesystem::path& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(fmt::format("{} cannot be read: {}. Check the path.", path.string(),
                                     file.errorString().toStdString()));
    QTextStream stream(&file);
    QString text;
    for (QString more; file.size() <= limits::textBytes && text.size() <= limits::textBytes &&
                       !(more = stream.read(1 << 20)).isEmpty();)
        text += more;
    if (std::max<qint64>(file.size(), text.size()) > limits::textBytes)
        throw InputError(
            fmt::format("{} is past the limit of {} MB. Cut out the part that you need.",
                        path.string(), limits::textBytes >> 20));
    if (text.contains(QChar(0)))
        throw InputError(
            fmt::format("{} is not text. Save it as CSV or GeoJSON, in UTF-8.", path.string()));
    return text.toStdString();
}

void TextOutput::write(std::string_view text) {
    m_file << text;
    check();
}

void TextOutput::close() {
    m_file.close();
    check();
}

void TextOutput::check() const {
    if (!m_file)
        throw WriteFailure(m_name);
}

void writeText(const std::filesystem::path& path, std::string_view text) {
    TextOutput file(path);
    file.write(text);
    file.close();
}

} // namespace driftmap
