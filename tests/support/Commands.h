// Calls the program in a scratch folder, as a script would.
#pragma once

#include "support/Checks.h"
#include "support/Fixture.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace driftmap {

class Commands {
protected:
    std::optional<Scratch> m_folder;
    QString m_backendName;
    QStringList m_launcher; ///< what comes before the program

    struct Outcome {
        int status;
        QString out;
        QString error;
        QJsonObject json() const { return QJsonDocument::fromJson(out.toUtf8()).object(); }
    };

    static QString program() { return QCoreApplication::applicationDirPath() + "/driftmap"; }

    void start(QProcess& process, const QString& line) const {
        auto environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(asQString(m_folder->path()));
        QStringList words = QProcess::splitCommand(line);
        if (QStringList{"run", "ftle", "connectivity", "skill"}.contains(words.value(0)) &&
            !line.contains("--backend"))
            words << "--backend" << m_backendName;
        words = m_launcher + QStringList(program()) + words;
        process.start(words.front(), words.mid(1));
    }

    Outcome call(const QString& line) const {
        QProcess process;
        start(process, line);
        process.waitForFinished(120'000);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                process.readAllStandardOutput(), process.readAllStandardError()};
    }

    QStringList filesPresent() const {
        return QDir(asQString(m_folder->path()))
            .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }

    QByteArray contentsOf(const std::string& name) const {
        QFile file(asQString(*m_folder / name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    std::vector<double> variable(const std::string& file, const std::string& name) const {
        const InputFile input(*m_folder / file);
        const Variable* found = input.header().find(name);
        return found != nullptr ? input.readAll(*found) : std::vector<double>();
    }
};

} // namespace driftmap
