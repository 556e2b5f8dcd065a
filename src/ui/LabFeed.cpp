#include "ui/LabFeed.h"

namespace driftmap {

void LabFeed::post(std::function<void()> work) {
    ++m_pending;
    m_thread.post([this, work = std::move(work)] {
        try {
            work();
            QMetaObject::invokeMethod(this, [this, frame = m_flow ? m_flow->frame() : nullptr,
                                             name = m_backend ? m_backend->description() : ""] {
                --m_pending;
                m_frame = frame;
                m_backendName = QString::fromStdString(name);
                if (frame)
                    emit frameChanged();
            });
        } catch (const std::exception& error) {
            QMetaObject::invokeMethod(this, [this, message = QString::fromUtf8(error.what())] {
                --m_pending;
                m_isPlaying = false;
                emit failed(message);
            });
        }
    });
}

void LabFeed::restart(const Experiment& experiment) {
    post([this, experiment] {
        if (!m_backend)
            m_backend = makeBackend(m_options.backend, m_options.cache.threads);
        requireFeasible(experiment, *m_backend, true, m_options.cache.memoryBytes);
        m_flow.emplace(experiment, *m_backend);
    });
}

void LabFeed::setPlaying(bool isPlaying) {
    m_isPlaying = isPlaying;
    take();
}

void LabFeed::step() {
    post([this] {
        if (m_flow)
            m_flow->step();
    });
}

void LabFeed::release(Triple centre) {
    post([this, centre] {
        if (m_flow)
            m_flow->release(centre);
    });
}

void LabFeed::take() {
    if (m_isPlaying && m_frame && !isWorking())
        step();
}

} // namespace driftmap
