// The processes that share a job. Rank 0 leads: it ends up with the whole answer, and writes it.
#pragma once

#include "compute/Backend.h"
#include "compute/Link.h"
#include "model/Plan.h"

#include <algorithm>
#include <climits>
#include <concepts>

namespace driftmap {

/// Some of the chosen members.
struct Slots {
    int first = 0;
    int count = INT_MAX;

    bool holds(int slot) const { return slot >= first && slot - first < count; }
};

/// One rank's work: items `first` to `first + count` of each group, in some of the members.
struct Portion {
    Slots members;
    std::int64_t first = 0;
    std::int64_t count = 0;
};

/// Every rank must make the same calls of `pool` and `share`, in the same order. Only integers are
/// pooled, so the answer does not depend on how the work was divided.
class Team {
public:
    Team() = default; ///< of one
    explicit Team(Link& link) : m_link(&link), m_rank(link.rank()), m_size(link.size()) {}

    int rank() const { return m_rank; }
    int size() const { return m_size; }
    bool leads() const { return m_rank == 0; }
    bool isAlone() const { return m_size == 1; }

    /// Of no more ranks than a plan with so many items in each group has work for.
    Team narrowedTo(const Plan& plan, std::int64_t items) const;
    Team narrowedTo(std::int64_t ranks) const;
    /// False for a rank that narrowing has left out.
    bool hasWork() const { return m_rank < m_size; }

    /// Members are shared out. Ranks that outnumber them share the items of a member; so do all
    /// ranks where members are mixed, since any particle may then need any member.
    Portion portionOf(int rank, const Plan& plan, std::int64_t items) const;

    template <class T>
    void send(int to, const std::vector<T>& values) const {
        m_link->send(to, std::as_bytes(std::span(values)));
    }

    template <class T>
    std::vector<T> receive(int from) const {
        const std::vector<std::byte> bytes = m_link->receive(from);
        std::vector<T> values(bytes.size() / sizeof(T));
        std::ranges::copy(bytes, std::as_writable_bytes(std::span(values)).begin());
        return values;
    }

    /// Leaves the leader with each value combined over the ranks, up a binary tree.
    template <std::unsigned_integral Word, class Combine = std::plus<>>
    void pool(std::vector<Word>& values, Combine combine = {}) const {
        for (int below = 2 * m_rank + 1; below < std::min(2 * m_rank + 3, m_size); ++below)
            std::ranges::transform(values, receive<Word>(below), values.begin(), combine);
        if (!leads())
            send((m_rank - 1) / 2, values);
    }

    /// The same, for `count` values in a back end's memory that are made of such words.
    template <std::unsigned_integral Word, class T, class Combine = std::plus<>>
    void pool(Backend& backend, T* values, std::size_t count, Combine combine = {}) const {
        if (isAlone() || count == 0)
            return;
        const std::size_t bytes = count * sizeof(T);
        std::vector<Word> words(bytes / sizeof(Word));
        backend.download(words.data(), values, bytes);
        pool(words, combine);
        backend.upload(values, words.data(), bytes);
    }

    std::uint64_t sum(std::uint64_t own) const;

    /// Gives every rank the leader's values.
    template <class T>
    void share(std::vector<T>& values) const {
        if (!leads())
            values = receive<T>((m_rank - 1) / 2);
        for (int below = 2 * m_rank + 1; below < std::min(2 * m_rank + 3, m_size); ++below)
            send(below, values);
    }

    /// Whether all the ranks have this text. Each is told.
    bool agreesOn(std::string_view text) const;

private:
    int memberParts(const Plan& plan) const;

    Link* m_link = nullptr;
    int m_rank = 0;
    int m_size = 1;
};

} // namespace driftmap
