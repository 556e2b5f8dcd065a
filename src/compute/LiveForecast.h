// Keeps a forecast up to date with a stream of requests, on a thread of its own.
#pragma once

#include "compute/LiveSession.h"

#include <functional>

namespace driftmap {

/// The latest request wins. One that takes long is answered first with fewer particles, or, while
/// the data are being read, with earlier times.
class LiveForecast {
public:
    using Request = LiveRequest;

    /// All are called on the forecast's thread.
    struct Listener {
        std::function<void(const Request&, std::shared_ptr<const Frame>)> frameReady;
        std::function<void(const Request&, std::string message)> failed;
        std::function<void(Node, Share)> probed;
    };

    LiveForecast(BackendChoice backend, CacheOptions options, Listener listener);
    ~LiveForecast();

    void request(Request request);

    /// Leaves the latest request with the frame that it has had, or is about to have.
    void stop();

    /// Reports the share at this node now, and again after each finished request.
    void watch(std::optional<Node> node);

private:
    class Asker;

    void serve();
    void report();
    bool isSuperseded();

    BackendChoice m_choice;
    CacheOptions m_options;
    Listener m_listener;

    std::mutex m_mutex; // guards the next three
    std::optional<Request> m_pending;
    std::optional<Node> m_watched;
    bool m_isStopped = false;

    std::optional<LiveSession> m_session; // the forecast's thread alone
    TaskThread m_thread;
};

} // namespace driftmap
