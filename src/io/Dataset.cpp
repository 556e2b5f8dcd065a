#include "io/Dataset.h"

#include "io/FieldReader.h"
#include "io/Scalars.h"
#include "io/Survey.h"
#include "io/VerticalReader.h"
#include "io/conventions/Terrain.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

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

/// The first few of the files that may hold a grid, led by the one that the user named.
std::list<InputFile> openOthers(const std::vector<std::filesystem::path>& others,
                                const OpenOptions& options) {
    std::list<InputFile> files;
    if (!options.grid.empty())
        files.emplace_back(options.grid);
    std::vector<std::filesystem::path> likely = others;
    std::stable_partition(likely.begin(), likely.end(), [](const std::filesystem::path& path) {
        const std::string name = lowerCase(path.filename().string());
        return name.find("mesh") != std::string::npos || name.find("coord") != std::string::npos ||
               name.find("grd") != std::string::npos;
    });
    constexpr std::size_t mostTried = 8;
    for (std::size_t index = 0; index < std::min(likely.size(), mostTried); ++index)
        files.emplace_back(likely[index]);
    return files;
}

/// Whole chunks, and enough of them to be worth a read.
std::optional<Box> tileOf(const Part& part, Placement placement) {
    if (part.variable.chunks.empty())
        return std::nullopt;
    const auto along = [&](int dimension, StoredAxis axis) {
        const auto chunk =
            static_cast<int>(std::min<std::size_t>(part.variable.chunks[dimension], 1024));
        return std::pair(axis.step > 0 ? -axis.first : axis.first + 1, (63 / chunk + 1) * chunk);
    };
    const auto [i, columns] = along(part.layout.x, placement.x);
    const auto [j, rows] = along(part.layout.y, placement.y);
    return Box{i, j, columns, rows};
}

class Dataset final : public FieldSource {
public:
    /// `filesInAll` is zero unless the survey is of only the first few.
    Dataset(const std::vector<std::string>& data, Survey survey, const OpenOptions& options,
            std::size_t filesInAll) {
        Record u(std::move(survey.parts[0]), survey.assumptions);
        Record v(std::move(survey.parts[1]), survey.assumptions);
        requireSameRecord(u, v);
        m_catalog.files = std::move(survey.files);
        const auto absolute = [](const std::string& path) {
            const std::filesystem::path whole = std::filesystem::absolute(path);
            const bool endsInName =
                whole.has_filename() && whole.filename() != "." && whole.filename() != "..";
            return (endsInName ? whole : std::filesystem::canonical(whole)).string();
        };
        m_catalog.origin = {{},
                            options.uName,
                            options.vName,
                            options.units,
                            options.grid.empty() ? "" : absolute(options.grid)};
        std::ranges::transform(data, std::back_inserter(m_catalog.origin.paths), absolute);
        m_catalog.title =
            filesInAll == 0
                ? titleOf(data, m_catalog)
                : fmt::format("Only the first {} of {}", m_catalog.files.size(),
                              formatCount(static_cast<std::int64_t>(filesInAll), "file"));
        m_catalog.assumptions.assign(survey.assumptions.begin(), survey.assumptions.end());

        const Part& uPart = u.parts().front();
        const Part& vPart = v.parts().front();
        const InputFile uFile(uPart.path);
        const InputFile vFile(vPart.path);
        const std::list<InputFile> others = openOthers(survey.others, options);
        std::vector<const InputFile*> gridFiles;
        for (const InputFile& file : others)
            gridFiles.push_back(&file);
        gridFiles.insert(gridFiles.begin() + (options.grid.empty() ? 0 : 1), &uFile);
        Horizontal horizontal = readHorizontal({uFile, uPart.variable, uPart.layout},
                                               {vFile, vPart.variable, vPart.layout},
                                               uPart.meaning.direction, gridFiles);
        m_catalog.grid = std::move(horizontal.grid);
        std::ranges::move(horizontal.assumptions, std::back_inserter(m_catalog.assumptions));
        describe(u, v, uFile.header());

        std::optional<Mask> mask;
        // A mask beside the velocities comes first, for it may be one that dries and floods.
        gridFiles.insert(gridFiles.begin(), &uFile);
        for (const InputFile* file : gridFiles) {
            if (!mask && m_catalog.medium == Medium::Ocean)
                mask = findMask(*file, horizontal.ownerColumns, horizontal.ownerRows, uPart);
        }
        if (mask)
            assume(fmt::format("Land is from {} in {}.", mask->part.variable.name,
                               mask->part.path.filename().string()));
        if (m_catalog.levels.kind == Levels::Kind::Terrain)
            m_catalog.levels.terrain =
                findTerrain(gridFiles, uPart, horizontal, m_catalog.grid, m_catalog.assumptions);
        if (m_catalog.levels.arePlaced())
            prepareVertical(survey, u, uFile.header(), horizontal, options);
        std::vector<std::filesystem::path> all = m_catalog.files;
        const std::set<std::filesystem::path> listed(all.begin(), all.end());
        std::ranges::copy_if(survey.others, std::back_inserter(all),
                             [&](const auto& path) { return !listed.contains(path); });
        if (!options.grid.empty())
            all.emplace_back(options.grid);
        m_catalog.scalars = m_scalars.emplace(gridFiles, std::move(all), horizontal).list();
        accountFor(survey.others, options);

        const bool lacksUnits = options.units.empty() && uPart.variable.units().empty() &&
                                vPart.variable.units().empty();
        m_reader.emplace(m_catalog, FieldReader::Sources{{std::move(u), std::move(v)},
                                                         horizontal.components,
                                                         horizontal.owners,
                                                         std::move(horizontal.isHole),
                                                         horizontal.pole,
                                                         std::move(mask),
                                                         lacksUnits ? "m/s" : options.units,
                                                         options.chunkCacheBytes});
        m_tile = tileOf(m_reader->firstPart(), horizontal.components[0]);
        inspectFirstField(lacksUnits);
    }

    const Catalog& catalog() const override { return m_catalog; }
    std::uint64_t bytesRead() const override {
        return m_reader->bytesRead() + (m_vertical ? m_vertical->bytesRead() : 0);
    }
    Box tile() const override { return m_tile.value_or(FieldSource::tile()); }

    void read(FieldIndex index, Box box, std::span<Velocity> field) const override {
        index.field == Field::Flow ? m_reader->read(index, box, field)
                                   : m_vertical.value().read(index, box, field);
    }

    std::vector<float> readScalar(const std::string& name, int member, Instant instant,
                                  int level) const override {
        return std::ranges::count(m_catalog.scalars, name, &Scalar::name) > 0
                   ? m_scalars->read(name, m_catalog, member, instant, level)
                   : FieldSource::readScalar(name, member, instant, level);
    }

private:
    void assume(std::string sentence) { m_catalog.assumptions.push_back(std::move(sentence)); }

    void prepareVertical(const Survey& survey, const Record& u, const Header& header,
                         const Horizontal& horizontal, const OpenOptions& options) {
        m_catalog.wName = survey.wName;
        const Part& first = u.parts().front();
        std::vector<std::filesystem::path> surfaceFiles;
        if (m_catalog.levels.terrain && header.find("zeta") != nullptr)
            std::ranges::transform(u.parts(), std::back_inserter(surfaceFiles), &Part::path);
        const std::string units = options.units.empty() ? first.variable.units() : options.units;
        m_vertical.emplace(m_catalog, horizontal,
                           VerticalReader::Sources{survey.wFiles, std::move(surfaceFiles), first,
                                                   units.empty() ? "m/s" : units,
                                                   options.chunkCacheBytes / 2});
    }

    /// A file that gave the grid or the mask is an input; the rest are said to be left out.
    void accountFor(std::vector<std::filesystem::path> others, const OpenOptions& options) {
        const auto isUsed = [&](const std::filesystem::path& path) {
            return std::ranges::any_of(m_catalog.assumptions, [&](const std::string& sentence) {
                return sentence.ends_with(fmt::format(" in {}.", path.filename().string()));
            });
        };
        if (!options.grid.empty()) {
            if (!isUsed(options.grid))
                assume(fmt::format(
                    "{} has no coordinates or mask that this grid needs, and is left out.",
                    options.grid));
            m_catalog.files.emplace_back(options.grid);
        }
        std::ranges::copy_if(others, std::back_inserter(m_catalog.files), isUsed);
        std::erase_if(others, isUsed);
        if (!others.empty())
            assume(fmt::format("{} without this velocity {} left out, such as {}.",
                               formatCount(std::ssize(others), "file"),
                               others.size() == 1 ? "is" : "are",
                               others.front().filename().string()));
    }

    void describe(const Record& u, const Record& v, const Header& header) {
        const Part& part = u.parts().front();
        m_catalog.time = {part.times.calendar, u.instants()};
        m_catalog.levels = part.levels;
        m_catalog.members = u.members();
        m_catalog.uName = part.variable.name;
        m_catalog.vName = v.parts().front().variable.name;
        m_catalog.hasStoredMean = u.hasMean() && v.hasMean();
        for (const std::filesystem::path& path : u.memberFiles())
            m_catalog.memberFiles.push_back(path.parent_path().filename() / path.filename());
        m_catalog.medium = mediumOf(part.meaning.quantity);
        m_catalog.driver = describeDriver(part.meaning.quantity);
        m_catalog.credit = header.attributes.text("institution");
        m_catalog.synthetic = header.attributes.text("driftmap_synthetic") == "true";

        if (!header.attributes.text("driftmap_laboratory").empty()) {
            m_catalog.medium = Medium::Laboratory;
            m_catalog.driver = "Schrödinger flow";
        }
        if (m_catalog.synthetic)
            assume("The data are synthetic, not a real sea.");
        const bool isOwn = m_catalog.medium == Medium::Laboratory;
        if (isOwn)
            assume("The box does not wrap here: particles leave by its sides, and its top and "
                   "bottom hold them.");
        if (!part.meaning.byStandardName && !isOwn)
            assume(fmt::format(
                "{} and {} have no known standard name; their names mark them as the velocity.",
                m_catalog.uName, m_catalog.vName));
        if (part.meaning.quantity == Quantity::Unlabelled && !isOwn)
            assume("Nothing says whether the velocity is of water or of air; it is taken as a "
                   "current.");
        if (part.times.dating == FileTimes::Dating::Relative)
            assume("The times have no epoch; they are counted from 1970-01-01.");
        if (m_catalog.time.isSteady())
            assume(
                "There is a single time, so the flow is steady; a run lasts 10 days by default.");
        if (m_catalog.levels.size() > 1)
            assume(fmt::format(
                "The level nearest the surface is {}.",
                m_catalog.levels.label(m_catalog.levels.values[m_catalog.levels.surface])));
        for (int time = 0; time + 1 < m_catalog.time.size(); ++time) {
            if (m_catalog.time.hasHoleAfter(time))
                assume(fmt::format(
                    "The record has a hole after {}; a run across it needs --allow-gaps.",
                    part.times.calendar.format(u.instants()[time])));
        }
    }

    /// Looks at its middle, or at all of it where the units hang on it or nothing moves there.
    void inspectFirstField(bool lacksUnits, bool all = false) {
        const Box whole = m_catalog.grid.whole();
        const Box box = lacksUnits || all
                            ? whole
                            : Box{whole.columns / 2, whole.rows / 2, 1, 1}.grown(128).within(whole);
        const auto [u, v] = m_reader->readComponents({0, 0, m_catalog.levels.surface}, box);
        float fastest = 0;
        bool hasJunk = false;
        for (std::size_t node = 0; node < u.size(); ++node) {
            const float speed = std::abs(u[node]) + std::abs(v[node]);
            hasJunk = hasJunk || speed >= impossibleSpeed;
            fastest = speed < impossibleSpeed ? std::max(fastest, speed) : fastest;
        }
        if (fastest == 0 && box != whole)
            return inspectFirstField(lacksUnits, true);
        if (hasJunk)
            assume(fmt::format("Speeds over {} m/s are taken as missing values.", impossibleSpeed));
        if (fastest == 0)
            assume("Every velocity at the first time is zero or missing, so nothing moves then.");
        if (!lacksUnits)
            return;
        if (fastest > (m_catalog.medium == Medium::Ocean ? 6.0F : 200.0F))
            throw InputError(
                fmt::format("{} in {} has no units, and reaches {:.3g}, which is too much for m/s. "
                            "Name them with --units, such as --units cm/s.",
                            m_catalog.uName, m_catalog.title, fastest));
        assume("The velocity has no units; its values fit m/s.");
    }

    Catalog m_catalog;
    std::optional<FieldReader> m_reader;
    mutable std::optional<Scalars> m_scalars;
    mutable std::optional<VerticalReader> m_vertical;
    std::optional<Box> m_tile;
};

} // namespace

std::shared_ptr<const FieldSource> openDataset(const std::vector<std::string>& data,
                                               const OpenOptions& options,
                                               const OpenProgress& progress) {
    const std::vector<DataFile> files = findDataFiles(data);
    if (progress.preview && files.size() > 400) {
        const std::vector<DataFile> first(files.begin(), files.begin() + 12);
        try {
            progress.preview(std::make_shared<const Dataset>(
                data, surveyFiles(first, options, progress.keepGoing), options, files.size()));
        } catch (const InputError&) {
            // These few are no data set on their own. Any real fault shows again below.
        }
    }
    return std::make_shared<const Dataset>(data, surveyFiles(files, options, progress.keepGoing),
                                           options, 0);
}

} // namespace driftmap
