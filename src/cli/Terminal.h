// What long commands owe to the person waiting: progress, and a clean stop.
#pragma once

#include "io/output/PendingFiles.h"

#include <chrono>
#include <string>
#include <thread>

namespace driftmap {

/// Reports on standard error, once the work has taken a second.
class Progress {
public:
    explicit Progress(std::string task) : m_task(std::move(task)) {}
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void report(double shareDone);

private:
    using Clock = std::chrono::steady_clock;

    std::string m_task;
    Clock::time_point m_began = Clock::now();
    Clock::time_point m_next = m_began + std::chrono::seconds(1);
    bool m_lineIsOpen = false;
};

/// Outputs that Ctrl-C, a hang-up or a termination removes before the process ends with status 1.
/// Make it before any other thread starts, since each inherits the signal mask that it sets.
class InterruptibleOutputs : public PendingFiles {
public:
    explicit InterruptibleOutputs(bool saysSo = true);
    ~InterruptibleOutputs();

private:
    std::jthread m_watcher;
};

} // namespace driftmap
