#include "io/Scalars.h"

#include "model/Errors.h"

#include <algorithm>

namespace driftmap {

Scalars::Scalars(const std::vector<const InputFile*>& samples,
                 std::vector<std::filesystem::path> files, const Horizontal& horizontal)
    : m_files(std::move(files)), m_placement(horizontal.owners) {
    for (const InputFile* file : samples) {
        const auto velocities = findVelocity(file->header(), {});
        for (const Variable& variable : file->header().variables) {
            const auto has = [&](const Dimension& wanted) {
                // ROMS has names of its own for the axes of u and v, even where they are the
                // cells'.
                const std::string ofCells = wanted.name.substr(0, wanted.name.rfind('_')) + "_rho";
                return std::ranges::any_of(variable.dimensions, [&](const Dimension& own) {
                    return own.length == wanted.length &&
                           (own.name == wanted.name || own.name == ofCells);
                });
            };
            if (!variable.isNumeric() || !has(horizontal.ownerColumns) ||
                !has(horizontal.ownerRows) || isLongitude(variable) || isLatitude(variable) ||
                std::ranges::count(velocities, &variable, &VelocityVariable::variable) > 0 ||
                std::ranges::count(m_list, variable.name, &Scalar::name) > 0)
                continue;
            const std::string label = variable.attributes.text("long_name");
            m_list.push_back(
                {variable.name, label.empty() ? variable.name : label, variable.units()});
        }
    }
}

const Record& Scalars::recordOf(const std::string& name) {
    const std::scoped_lock lock(m_mutex);
    if (const auto found = m_records.find(name); found != m_records.end())
        return found->second;
    std::set<std::string> assumptions;
    return m_records.try_emplace(name, partsNamed(name, m_files), assumptions).first->second;
}

std::vector<float> Scalars::read(const std::string& name, const Catalog& catalog, int member,
                                 Instant instant, int level) {
    const Record& record = recordOf(name);
    const auto nearest = std::ranges::min_element(
        record.instants(), {}, [&](Instant each) { return std::chrono::abs(each - instant); });
    const Levels& levels = record.parts().front().levels;
    const bool isMean = member == meanMember;
    const int first =
        isMean || record.members() != catalog.members || member >= record.members() ? 0 : member;
    const int count = isMean ? record.members() : 1;
    std::vector<float> mean(catalog.grid.nodeCount());
    for (int each = first; each < first + count; ++each)
        std::ranges::transform(
            mean,
            m_boxes.read(record.locate(each, static_cast<int>(nearest - record.instants().begin())),
                         levels.size() == catalog.levels.size() ? level : levels.surface,
                         m_placement, catalog.grid.whole(), 1.0 / count),
            mean.begin(), std::plus());
    return mean;
}

} // namespace driftmap
