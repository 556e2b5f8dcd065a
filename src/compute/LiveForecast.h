// Keeps a forecast up to date with a stream of requests, on a thread of its own.
#pragma once

#include "compute/Frame.h"

#include <functional>

namespace driftmap {

/// The latest request wins. One that takes long is answered first with fewer particles, or, while
/// the data are being read, with earlier times.
class LiveForecast {
public:
    struct Request {
        std::uint64_t number = 0;
        std::shared_ptr<const FieldSource> source;
        Scenario scenario;
        Seconds elapsed{}; ///< cut to the run's duration
    };

    /// All are called on the forecast's thread.
    struct Listener {
        std::function<void(const Request&, std::shared_ptr<const Frame>)> frameReady;
        std::function<void(const Request&, std::string message)> failed;
        std::function<void(Node, Share)> probed;
    };

    LiveForecast(BackendChoice backend, CacheOptions options, Listener listener);
    ~LiveForecast();

    void request(Request request);

    /// Reports the share at this node now, and again after each finished request.
    void watch(std::optional<Node> node);

private:
    struct Fields;
    struct Run;
    using Clock = std::chrono::steady_clock;

    void serve();
    void answer(const Request& request);
    void prepare(const Request& request);
    void publish(const Request& request, std::size_t clouds, Seconds elapsed);
    void report();
    bool isSuperseded();

    BackendChoice m_choice;
    CacheOptions m_options;
    Listener m_listener;

    std::mutex m_mutex; // guards the next three
    std::optional<Request> m_pending;
    std::optional<Node> m_watched;
    bool m_closing = false;

    std::shared_ptr<Backend> m_backend; // from here on, the forecast's thread alone
    std::shared_ptr<Fields> m_fields;
    std::unique_ptr<Run> m_run;
    TaskThread m_thread;
};

} // namespace driftmap
