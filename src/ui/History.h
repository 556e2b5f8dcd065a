// The states that undo and redo go through.
#pragma once

#include "model/Work.h"

namespace driftmap {

class History {
public:
    explicit History(Work first = {}) : m_states{std::move(first)} {}

    const Work& now() const { return m_states[m_now]; }
    bool canUndo() const { return m_now > 0; }
    bool canRedo() const { return m_now + 1 < m_states.size(); }
    void undo() { step(canUndo() ? -1 : 0); }
    void redo() { step(canRedo() ? 1 : 0); }

    /// Edits in a row with one `gesture`, other than 0, are undone together.
    void record(Work work, int gesture) {
        constexpr std::size_t mostKept = 500;
        m_states.resize(gesture != 0 && gesture == m_gesture ? m_now : m_now + 1);
        m_states.push_back(std::move(work));
        if (m_states.size() > mostKept)
            m_states.erase(m_states.begin());
        m_now = m_states.size() - 1;
        m_gesture = gesture;
    }

    /// For an edit that was refused. It leaves no step behind if nothing of it remains.
    void amend(Work work) {
        m_states[m_now] = std::move(work);
        if (canUndo() && m_states[m_now - 1] == now()) {
            m_states.erase(m_states.begin() + static_cast<std::ptrdiff_t>(m_now));
            step(-1);
        }
    }

private:
    void step(int by) {
        m_now += by;
        m_gesture = 0;
    }

    std::vector<Work> m_states;
    std::size_t m_now = 0;
    int m_gesture = 0;
};

} // namespace driftmap
