#include "ui/BackgroundJob.h"

namespace driftmap {

BackgroundJob::BackgroundJob(EngineOptions engine, QObject* parent)
    : QObject(parent), m_options(engine) {}

BackgroundJob::~BackgroundJob() {
    cancel();
}

void BackgroundJob::cancel() {
    m_finished = ++m_started;
}

void BackgroundJob::start(QString title, std::shared_ptr<const FieldSource> source, Work work) {
    m_title = std::move(title);
    m_progress = 0;
    m_thread.post([this, number = ++m_started, source = std::move(source), work = std::move(work)] {
        m_running = number;
        struct Cancelled {};
        const auto report = [&](double done) {
            if (number != m_started)
                throw Cancelled();
            m_progress = done;
        };
        std::function<void()> then;
        try {
            report(0);
            if (!m_backend)
                m_backend = makeBackend(m_options.backend, m_options.cache.threads);
            then = work({source, m_backend, m_options.cache, report});
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& error) {
            then = [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
        }
        deliver([this, number, then] {
            m_finished = number;
            if (then)
                then();
        });
    });
}

void BackgroundJob::deliver(const std::function<void()>& action) {
    QMetaObject::invokeMethod(this, [this, number = m_running, action] {
        if (number == m_started)
            action();
    });
}

} // namespace driftmap
