#include "cli/Terminal.h"

#include "model/Text.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

namespace driftmap {

Progress::~Progress() {
    if (m_lineIsOpen)
        std::fputs("\r\033[K", stderr);
}

void Progress::report(double shareDone) {
    const auto now = Clock::now();
    if (now < m_next || shareDone <= 0)
        return;
    const Seconds left = Seconds(now - m_began) * (1 - shareDone) / shareDone;
    const std::string line =
        fmt::format("{}: {:.0f}%, {} left", m_task, 100 * shareDone, formatElapsed(left));
    m_lineIsOpen = isatty(STDERR_FILENO) != 0;
    std::fprintf(stderr, m_lineIsOpen ? "\r%s\033[K" : "%s\n", line.c_str());
    m_next = now + std::chrono::milliseconds(m_lineIsOpen ? 200 : 5000);
}

InterruptibleOutputs::InterruptibleOutputs(bool saysSo) {
    std::signal(SIGXFSZ, SIG_IGN); // a quota then fails the write, and the draft is removed
    std::signal(SIGPIPE, SIG_IGN);
    sigset_t watched;
    sigemptyset(&watched);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited {};
        sigaction(number, nullptr, &inherited);
        if (number != SIGHUP || inherited.sa_handler != SIG_IGN) // as under nohup
            sigaddset(&watched, number);
    }
    pthread_sigmask(SIG_BLOCK, &watched, nullptr);
    m_watcher = std::jthread([this, watched, saysSo](const std::stop_token& stop) {
        int number = 0;
        sigwait(&watched, &number);
        if (stop.stop_requested())
            return;
        abandon();
        if (saysSo)
            std::fputs("\ndriftmap: interrupted.\n", stderr);
        std::_Exit(1);
    });
}

InterruptibleOutputs::~InterruptibleOutputs() {
    m_watcher.request_stop();
    pthread_kill(m_watcher.native_handle(), SIGINT);
}

} // namespace driftmap
