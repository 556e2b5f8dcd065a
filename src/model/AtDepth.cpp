#include "model/AtDepth.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace driftmap {
namespace {

/// Reads each level when a column first needs it.
template <class Value>
class LevelBlender {
public:
    LevelBlender(const Levels& levels, double depth, std::function<std::vector<Value>(int)> read)
        : m_levels(levels), m_sheets(levels.sheets()), m_depth(depth), m_read(std::move(read)),
          m_fields(levels.size()) {}

    void setDepth(double depth) {
        m_depth = depth;
        m_layer = -1;
    }

    /// NaN below the floor.
    template <class Part>
    float at(std::size_t offset, Part part, double floor, double surface) {
        if (!(m_depth <= m_levels.depthOf(m_sheets.back(), floor, surface)))
            return NAN;
        if (m_levels.terrain || m_layer < 0)
            m_layer = m_levels.layerAt(m_sheets, m_depth, floor, surface);
        const double top = m_levels.depthOf(m_sheets[m_layer], floor, surface);
        const double bottom = m_levels.depthOf(m_sheets[m_layer + 1], floor, surface);
        const auto weight = static_cast<float>((m_depth - top) / (bottom - top));
        const float upper = std::invoke(part, fieldOf(m_layer)[offset]);
        const float lower = weight == 0 ? upper : std::invoke(part, fieldOf(m_layer + 1)[offset]);
        return std::isnan(upper + lower) ? (weight <= 0.5F ? upper : lower)
                                         : upper + weight * (lower - upper);
    }

private:
    const std::vector<Value>& fieldOf(int sheet) {
        std::vector<Value>& field = m_fields[m_sheets[sheet].level];
        if (field.empty())
            field = m_read(m_sheets[sheet].level);
        return field;
    }

    const Levels& m_levels;
    std::vector<Sheet> m_sheets;
    double m_depth;
    std::function<std::vector<Value>(int)> m_read;
    std::vector<std::vector<Value>> m_fields;
    int m_layer = -1;
};

} // namespace

void readAtDepth(const FieldSource& source, FieldIndex index, Box box, std::span<Velocity> field) {
    const Grid& grid = source.catalog().grid;
    const Levels& levels = source.catalog().levels;
    // A face is closed if either of its cells is land, so the cells before the box are needed too.
    Box around = box;
    if (grid.staggered)
        around =
            box.joined({box.i - 1, box.j - 1, 1, 1})
                .joined({grid.x.wraps() && box.i == 0 ? grid.x.size() - 1 : box.i, box.j, 1, 1})
                .within(grid.whole());
    const auto read = [&](int level, Field which) {
        std::vector<Velocity> values(around.area());
        readMember(source, {index.member, index.time, level, which}, around, values);
        return values;
    };
    LevelBlender<Velocity> blender(levels, index.depth,
                                   [&](int level) { return read(level, Field::Flow); });
    const auto surface = levels.terrain ? read(0, Field::Surface) : std::vector<Velocity>();
    const auto between = [&](Node node, Node other, float Velocity::*part) {
        if (!levels.terrain)
            return blender.at(around.offset(node), part, 0, 0);
        return blender.at(
            around.offset(node), part,
            (levels.terrain->floorAt(grid, node) + levels.terrain->floorAt(grid, other)) / 2,
            (surface[around.offset(node)].u + surface[around.offset(other)].u) / 2);
    };
    box.forEach([&](Node node) {
        Velocity& own = field[box.offset(node)];
        own = {between(node, node, &Velocity::u), between(node, node, &Velocity::v)};
        if (!grid.staggered || std::isnan(own.u))
            return;
        const auto through = [&](Node before, float Velocity::*part) {
            if (around.contains(before))
                own.*part =
                    std::isnan(between(before, before, part)) ? 0 : between(node, before, part);
        };
        through({node.i == 0 && grid.x.wraps() ? grid.x.size() - 1 : node.i - 1, node.j},
                &Velocity::u);
        through({node.i, node.j - 1}, &Velocity::v);
    });
}

std::vector<float> profileOf(const Levels& levels, std::span<const double> depths,
                             double floorMetres, const std::function<float(int)>& valueAt) {
    LevelBlender<float> blender(levels, 0, [&](int level) { return std::vector{valueAt(level)}; });
    std::vector<float> values(depths.size());
    std::ranges::transform(depths, values.begin(), [&](double depth) {
        blender.setDepth(depth);
        return blender.at(0, std::identity(), floorMetres, 0);
    });
    return values;
}

std::vector<float> readScalarAtDepth(const FieldSource& source, const std::string& name, int member,
                                     Instant instant, double depth) {
    const Grid& grid = source.catalog().grid;
    const Levels& levels = source.catalog().levels;
    LevelBlender<float> blender(
        levels, depth, [&](int level) { return source.readScalar(name, member, instant, level); });
    std::vector<float> values(grid.nodeCount());
    grid.whole().forEach([&](Node node) {
        values[grid.offset(node)] =
            blender.at(grid.offset(node), std::identity(),
                       levels.terrain ? levels.terrain->floorAt(grid, node) : 0, 0);
    });
    return values;
}

} // namespace driftmap
