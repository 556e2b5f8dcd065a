#include "compute/FieldCache.h"

#include "model/Errors.h"
#include "model/Scenario.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

constexpr int slicesInUse = 3; // the two around the particles, and the next

/// Spreads packed rows out to `pitch`, ending each with a copy of its first node.
void repeatFirstColumn(std::span<Velocity> field, std::ptrdiff_t columns, std::ptrdiff_t rows) {
    for (std::ptrdiff_t row = rows - 1; row >= 0; --row) {
        const auto packed = field.begin() + row * columns;
        const auto spread = field.begin() + row * (columns + 1);
        if (row > 0)
            std::copy_backward(packed, packed + columns, spread + columns);
        spread[columns] = spread[0];
    }
}

} // namespace

FieldCache::FieldCache(std::shared_ptr<const FieldSource> source, std::shared_ptr<Backend> backend,
                       int level, std::vector<int> members, std::size_t budgetBytes)
    : m_source(std::move(source)), m_backend(std::move(backend)), m_level(level),
      m_members(std::move(members)), m_tables(*m_backend, catalog().grid) {
    const std::size_t sliceBytes = memberStride() * m_members.size() * sizeof(Velocity);
    const std::size_t needed = sliceBytes * std::min(slicesInUse, catalog().time.size());
    if (const std::size_t free = m_backend->freeBytes(); needed > free)
        throw OutOfMemory(fmt::format("{} of {} need {} MB, and {} MB are free. Choose fewer "
                                      "members.",
                                      formatCount(std::ssize(m_members), "member"), catalog().title,
                                      needed >> 20, free >> 20));
    const std::size_t entryBytes = sliceBytes + memberStride() * sizeof(float);
    m_capacity = static_cast<int>(std::clamp<std::size_t>(budgetBytes / entryBytes, slicesInUse,
                                                          catalog().time.size() + slicesInUse));
}

FieldCache::~FieldCache() {
    m_closing = true;
}

std::size_t FieldCache::memberStride() const {
    return static_cast<std::size_t>(grid().pitch) * catalog().grid.lat.size();
}

void FieldCache::prefetch(int time) {
    if (!m_entries.contains(time)) {
        if (std::ssize(m_entries) >= m_capacity)
            m_entries.erase(std::ranges::min_element(
                m_entries, {}, [](const auto& entry) { return entry.second.lastUse; }));
        m_entries[time].slice = m_reader.post([this, time] { return load(time); });
    }
    m_entries[time].lastUse = ++m_uses;
}

std::shared_ptr<const Slice> FieldCache::slice(int time) {
    prefetch(time);
    const auto began = std::chrono::steady_clock::now();
    try {
        auto slice = m_entries[time].slice.get();
        m_waited += std::chrono::steady_clock::now() - began;
        return slice;
    } catch (...) {
        m_entries.erase(time); // the file may be back next time
        throw;
    }
}

void FieldCache::readMember(int member, int time, std::span<Velocity> field) const {
    if (member == meanMember) {
        std::vector<Velocity> one(field.size());
        std::ranges::fill(field, Velocity{0, 0});
        const float weight = 1 / static_cast<float>(catalog().members);
        for (int each = 0; each < catalog().members && !m_closing; ++each) {
            readMember(each, time, one);
            std::ranges::transform(field, one, field.begin(), [&](Velocity sum, Velocity more) {
                return Velocity{sum.u + weight * more.u, sum.v + weight * more.v};
            });
        }
        return;
    }
    m_source->read({member, time, m_level}, catalog().grid.whole(), field);
    if (std::ranges::all_of(field, [](Velocity node) { return std::isnan(node.u); }))
        throw InputError(fmt::format(
            "Member {} of {} has only missing values at {}. Choose other members, times or another "
            "level.",
            member, catalog().title,
            catalog().time.calendar.format(catalog().time.instants[time])));
}

std::shared_ptr<const Slice> FieldCache::load(int time) const {
    if (m_closing)
        return nullptr;
    const Grid& grid = catalog().grid;
    const std::size_t stride = memberStride();
    const auto speeds = std::make_shared<std::vector<float>>(grid.nodeCount());
    auto slice = std::make_shared<Slice>(
        Slice{Buffer<Velocity>(*m_backend, stride * m_members.size()), speeds});
    std::vector<Velocity> staging(m_backend->usesDeviceMemory() ? stride : 0);
    const float weight = 1 / static_cast<float>(m_members.size());
    for (std::size_t slot = 0; slot < m_members.size() && !m_closing; ++slot) {
        Velocity* resident = slice->field.data() + slot * stride;
        const std::span field(staging.empty() ? resident : staging.data(), stride);
        readMember(m_members[slot], time, field.first(grid.nodeCount()));
        std::ranges::transform(
            *speeds, field, speeds->begin(), [&](float sum, const Velocity& node) {
                return sum + weight * std::sqrt(node.u * node.u + node.v * node.v);
            });
        if (grid.lon.wraps())
            repeatFirstColumn(field, grid.lon.size(), grid.lat.size());
        if (!staging.empty())
            m_backend->upload(resident, field.data(), field.size_bytes());
    }
    return slice;
}

} // namespace driftmap
