// Keeps a forecast up to date with a stream of requests, on a thread of its own.
#pragma once

#include "compute/LiveRun.h"
#include "compute/Stretching.h"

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
        Questions questions = {};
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
    class Asker;

    void serve();
    void answer(const Request& request);
    void prepare(const Request& request);
    std::optional<Answers> stretchingFor(const Request& request, Asker& asker);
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
    std::unique_ptr<LiveFields> m_fields;
    std::unique_ptr<LiveRun> m_run;
    Scenario m_scenario; ///< of the run
    Seconds m_duration{};
    bool m_isSettled = false; ///< the last frame was whole
    std::unique_ptr<Stretching> m_stretching;
    Scenario m_stretched;
    std::shared_ptr<const ShownMap> m_stretchingMap;
    TaskThread m_thread;
};

} // namespace driftmap
