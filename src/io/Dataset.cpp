#include "io/Dataset.h"

#include "io/ComponentReader.h"
#include "io/Survey.h"
#include "io/conventions/ZeroLand.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

/// m/s. Anything faster is a fill value that the file did not declare.
constexpr float impossibleSpeed = 500;

std::string titleOf(const std::vector<std::string>& data, const Catalog& catalog) {
    if (catalog.files.size() == 1)
        return catalog.files.front().filename();
    const std::filesystem::path first =
        std::filesystem::weakly_canonical(std::filesystem::absolute(data.front()));
    const bool isFolder = data.size() == 1 && std::filesystem::is_directory(first);
    return fmt::format("{} ({})", (isFolder ? first : first.parent_path()).filename().string(),
                       formatCount(std::ssize(catalog.files), "file"));
}

void requireSameRecord(const Record& u, const Record& v) {
    const Part& uPart = u.parts().front();
    const Part& vPart = v.parts().front();
    requireAlike(uPart, vPart);
    std::vector<Instant> lone;
    std::ranges::set_symmetric_difference(u.instants(), v.instants(), std::back_inserter(lone));
    if (lone.empty() && u.members() == v.members())
        return;
    throw InputError(fmt::format(
        "{} in {} and {} in {} do not match: {}. Give both for every time and member.",
        uPart.variable.name, uPart.path.string(), vPart.variable.name, vPart.path.string(),
        lone.empty() ? "they have different numbers of members"
                     : "only one of them has " + uPart.times.calendar.format(lone.front())));
}

class Dataset final : public FieldSource {
public:
    Dataset(const std::vector<std::string>& data, const OpenOptions& options) {
        Survey survey = surveyFiles(data, options);
        Record u(std::move(survey.parts[0]), survey.assumptions);
        Record v(std::move(survey.parts[1]), survey.assumptions);
        requireSameRecord(u, v);
        m_catalog.files = std::move(survey.files);
        m_catalog.title = titleOf(data, m_catalog);
        m_catalog.assumptions.assign(survey.assumptions.begin(), survey.assumptions.end());

        const Part& uPart = u.parts().front();
        const Part& vPart = v.parts().front();
        const auto uFile = m_files.fileOf(uPart);
        const auto vFile = m_files.fileOf(vPart);
        const Horizontal horizontal =
            readHorizontal({*uFile, uPart.variable, uPart.layout},
                           {*vFile, vPart.variable, vPart.layout}, m_catalog.assumptions);
        m_catalog.grid = horizontal.grid;
        describe(u, vPart, uFile->header());

        const bool lacksUnits = options.units.empty() && uPart.variable.units().empty() &&
                                vPart.variable.units().empty();
        const std::string units = lacksUnits ? "m/s" : options.units;
        m_u.emplace(std::move(u), horizontal.placements[0], units, m_files);
        m_v.emplace(std::move(v), horizontal.placements[1], units, m_files);
        if (m_catalog.medium == Medium::Ocean && !m_catalog.synthetic)
            m_zeroLand.emplace(m_catalog,
                               [this](FieldIndex index, Box box, std::span<Velocity> field) {
                                   readStored(index, box, field);
                               });
        inspectFirstField(lacksUnits);
    }

    const Catalog& catalog() const override { return m_catalog; }
    std::uint64_t bytesRead() const override { return m_u->bytesRead() + m_v->bytesRead(); }

    void read(FieldIndex index, Box box, std::span<Velocity> field) const override {
        readStored(index, box, field);
        if (m_zeroLand)
            m_zeroLand->apply(index, box, field);
    }

private:
    void assume(std::string sentence) { m_catalog.assumptions.push_back(std::move(sentence)); }

    void describe(const Record& u, const Part& v, const Header& header) {
        const Part& part = u.parts().front();
        m_catalog.time = {part.times.calendar, u.instants()};
        m_catalog.levels = part.levels;
        m_catalog.members = u.members();
        m_catalog.uName = part.variable.name;
        m_catalog.vName = v.variable.name;
        m_catalog.medium = mediumOf(part.meaning.quantity);
        m_catalog.driver = describeDriver(part.meaning.quantity);
        m_catalog.credit = header.attributes.text("institution");
        m_catalog.synthetic = header.attributes.text("driftmap_synthetic") == "true";

        if (m_catalog.synthetic)
            assume("The data are synthetic, not a real sea.");
        if (!part.meaning.byStandardName)
            assume(
                fmt::format("{} and {} have no known standard name; their names mark them as the "
                            "velocity.",
                            m_catalog.uName, m_catalog.vName));
        if (part.meaning.quantity == Quantity::Unlabelled)
            assume("Nothing says whether the velocity is of water or of air; it is taken as a "
                   "current.");
        if (part.times.dating == FileTimes::Dating::Relative)
            assume("The times have no epoch; they are counted from 1970-01-01.");
        if (m_catalog.time.isSteady())
            assume(
                "There is a single time, so the flow is steady; a run lasts 10 days by default.");
        if (m_catalog.levels.size() > 1)
            assume(fmt::format("The level nearest the surface is {}.",
                               m_catalog.levels.label(m_catalog.levels.surface)));
        for (int time = 0; time + 1 < m_catalog.time.size(); ++time) {
            if (m_catalog.time.hasHoleAfter(time))
                assume(fmt::format(
                    "The record has a hole after {}; a run across it needs --allow-gaps.",
                    part.times.calendar.format(u.instants()[time])));
        }
    }

    void inspectFirstField(bool lacksUnits) {
        const Box box = m_catalog.grid.whole();
        const FieldIndex index{0, 0, m_catalog.levels.surface};
        const std::vector<float> u = m_u->read(index, box);
        const std::vector<float> v = m_v->read(index, box);
        float fastest = 0;
        bool hasJunk = false;
        for (std::size_t node = 0; node < u.size(); ++node) {
            const float speed = std::abs(u[node]) + std::abs(v[node]);
            hasJunk = hasJunk || speed >= impossibleSpeed;
            fastest = speed < impossibleSpeed ? std::max(fastest, speed) : fastest;
        }
        if (hasJunk)
            assume(fmt::format("Speeds over {} m/s are taken as missing values.", impossibleSpeed));
        if (fastest == 0)
            assume("Every velocity at the first time is zero or missing, so nothing moves then.");
        if (!lacksUnits)
            return;
        if (fastest > (m_catalog.medium == Medium::Ocean ? 6.0F : 200.0F))
            throw InputError(
                fmt::format("{} in {} has no units, and reaches {:.3g}, which is too "
                            "much for m/s. Name them with --units, such as --units cm/s.",
                            m_catalog.uName, m_catalog.title, fastest));
        assume("The velocity has no units; its values fit m/s.");
    }

    void readStored(FieldIndex index, Box box, std::span<Velocity> field) const {
        const std::vector<float> u = m_u->read(index, box);
        const std::vector<float> v = m_v->read(index, box);
        for (std::size_t node = 0; node < u.size(); ++node) {
            const bool wet = std::abs(u[node]) + std::abs(v[node]) < impossibleSpeed;
            field[node].u = wet ? u[node] : NAN;
            field[node].v = wet ? v[node] : NAN;
        }
    }

    Catalog m_catalog;
    mutable OpenFiles m_files;
    std::optional<ComponentReader> m_u;
    std::optional<ComponentReader> m_v;
    std::optional<ZeroLand> m_zeroLand;
};

} // namespace

std::shared_ptr<const FieldSource> openDataset(const std::vector<std::string>& data,
                                               const OpenOptions& options) {
    return std::make_shared<const Dataset>(data, options);
}

} // namespace driftmap
