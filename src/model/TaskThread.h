// A thread that runs tasks one after another, in the order given.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

namespace driftmap {

/// Its destructor waits for the tasks that remain.
class TaskThread {
public:
    TaskThread();

    /// The future holds the task's result, or what it threw.
    template <class Task>
    auto post(Task task) {
        std::packaged_task<decltype(task())()> packaged(std::move(task));
        auto result = packaged.get_future();
        enqueue(std::packaged_task<void()>(std::move(packaged)));
        return result;
    }

    bool isCurrent() const { return std::this_thread::get_id() == m_thread.get_id(); }

private:
    void enqueue(std::packaged_task<void()> task);
    void serve(const std::stop_token& stop);

    std::mutex m_mutex;
    std::condition_variable_any m_posted;
    std::deque<std::packaged_task<void()>> m_tasks;
    std::jthread m_thread;
};

} // namespace driftmap
