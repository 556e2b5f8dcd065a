// Values that are costly to load, kept within a budget of bytes.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace driftmap {

/// Any thread may call. The slots used longest ago go first when the budget is spent.
template <class Key, class Value>
class RecentSlots {
public:
    /// Whoever finds the value empty fills it, while holding `loading`.
    struct Slot {
        std::mutex loading;
        Value value;
    };

    void setBudget(std::size_t bytes) {
        const std::scoped_lock lock(m_mutex);
        m_budget = bytes;
    }

    /// `bytes` is the size of the value once it is filled.
    std::shared_ptr<Slot> slotFor(const Key& key, std::size_t bytes) {
        const std::scoped_lock lock(m_mutex);
        if (const auto found = m_index.find(key); found != m_index.end()) {
            m_entries.splice(m_entries.end(), m_entries, found->second);
            return found->second->slot;
        }
        bytes += 256; // for the entry itself, where values are tiny
        while (!m_entries.empty() && m_bytes + bytes > m_budget)
            erase(m_entries.begin());
        m_bytes += bytes;
        m_index[key] = m_entries.insert(m_entries.end(), {key, bytes, std::make_shared<Slot>()});
        return m_entries.back().slot;
    }

    template <class IsUseless>
    void forget(IsUseless isUseless) {
        const std::scoped_lock lock(m_mutex);
        for (auto entry = m_entries.begin(); entry != m_entries.end();)
            entry = isUseless(entry->key) ? erase(entry) : std::next(entry);
    }

private:
    struct Entry {
        Key key;
        std::size_t bytes;
        std::shared_ptr<Slot> slot;
    };
    using Place = typename std::list<Entry>::iterator;

    Place erase(Place entry) {
        m_bytes -= entry->bytes;
        m_index.erase(entry->key);
        return m_entries.erase(entry);
    }

    std::mutex m_mutex;
    std::list<Entry> m_entries; ///< the latest last
    std::map<Key, Place> m_index;
    std::size_t m_bytes = 0;
    std::size_t m_budget = 0;
};

} // namespace driftmap
