// A sea of one level as a deep one, to time three dimensions on the same flow.
#pragma once

#include "model/FieldSource.h"

#include <algorithm>

namespace driftmap {

/// The flow fades with depth, and rises or sinks by about ten metres a day.
class Layered final : public FieldSource {
public:
    explicit Layered(std::shared_ptr<const FieldSource> source)
        : m_source(std::move(source)), m_catalog(m_source->catalog()) {
        m_catalog.wName = std::string("w");
        m_catalog.levels = {{}, "m", 0, Levels::Kind::Depth};
        for (int level = 0; level < 40; ++level)
            m_catalog.levels.values.push_back(2 + level * (4 + 0.6 * level));
    }

    const Catalog& catalog() const override { return m_catalog; }

    void read(FieldIndex index, Box box, std::span<Velocity> field) const override {
        m_source->read({index.member, index.time, 0}, box, field);
        const float share = 1 - 0.005F * static_cast<float>(index.level);
        for (Velocity& node : field)
            node =
                index.field == Field::Flow
                    ? Velocity{share * node.u, share * node.v}
                    : Velocity{std::isnan(node.u) ? 0 : 4e-4F * std::clamp(node.u, -0.3F, 0.3F), 0};
    }

private:
    std::shared_ptr<const FieldSource> m_source;
    Catalog m_catalog;
};

} // namespace driftmap
