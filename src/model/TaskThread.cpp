#include "model/TaskThread.h"

namespace driftmap {

TaskThread::TaskThread() : m_thread([this](const std::stop_token& stop) { serve(stop); }) {}

void TaskThread::enqueue(std::packaged_task<void()> task) {
    const std::scoped_lock lock(m_mutex);
    m_tasks.push_back(std::move(task));
    m_posted.notify_one();
}

void TaskThread::serve(const std::stop_token& stop) {
    for (;;) {
        std::unique_lock lock(m_mutex);
        if (!m_posted.wait(lock, stop, [&] { return !m_tasks.empty(); }))
            return;
        auto task = std::move(m_tasks.front());
        m_tasks.pop_front();
        lock.unlock();
        task();
    }
}

} // namespace driftmap
