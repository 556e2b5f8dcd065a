#include "Process.h"

#include "Bench.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryFile>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <fstream>

namespace driftmap {

Called callProgram(const QString& line) {
    std::vector words{QCoreApplication::applicationDirPath().toStdString() + "/driftmap"};
    for (const QString& word : QProcess::splitCommand(line + " --json"))
        words.push_back(word.toStdString());
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    QTemporaryFile output;
    QTemporaryFile errors;
    output.open();
    errors.open();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output.handle(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors.handle(), STDERR_FILENO);
    std::ofstream("/proc/self/clear_refs") << 5; // or the child would start with this one's peak
    int status = -1;
    rusage usage{};
    const Seconds taken = timeOf([&] {
        if (pid_t child = 0;
            posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0)
            wait4(child, &status, 0, &usage);
    });
    posix_spawn_file_actions_destroy(&actions);
    output.seek(0);
    errors.seek(0);
    if (status != 0)
        throw std::runtime_error(("driftmap " + line + "\n" + errors.readAll()).toStdString());
    return {taken, static_cast<double>(usage.ru_maxrss) / 1024,
            QJsonDocument::fromJson(output.readAll()).object()};
}

} // namespace driftmap
