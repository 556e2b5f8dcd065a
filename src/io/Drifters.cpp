#include "io/Drifters.h"

#include "io/conventions/Times.h"
#include "io/text/Dates.h"
#include "io/text/Table.h"
#include "io/text/TextFile.h"
#include "model/Limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <regex>
#include <set>

namespace driftmap {
namespace {

/// Sorts fixes into drifters, which keep the order in which they first appear.
class Collector {
public:
    void add(const std::string& id, Fix fix, int line = 0) {
        const auto [place, isNew] = m_places.try_emplace(id, m_tracks.size());
        if (isNew)
            m_tracks.push_back({id, {}});
        m_tracks[place->second].second.emplace_back(fix, line);
    }

    void skip() { ++m_skipped; }

    DrifterFile finish(const std::filesystem::path& path, Calendar calendar,
                       std::vector<std::string> notes) {
        if (m_tracks.empty())
            throw InputError(path.string() +
                             " has no positions with times. Give a file that has some.");
        DrifterFile file{{}, std::move(notes)};
        for (auto& [id, fixes] : m_tracks) {
            std::ranges::stable_sort(fixes, {}, [](const auto& entry) { return entry.first.time; });
            Drifter drifter{id, {}};
            for (const auto& [fix, line] : fixes) {
                if (drifter.fixes.empty() || drifter.fixes.back().time != fix.time)
                    drifter.fixes.push_back(fix);
                else if (drifter.fixes.back().point != fix.point)
                    throw InputError(fmt::format(
                        "{}{}: drifter '{}' is in two places at {}. Give each drifter its own id, "
                        "and each fix its time of day.",
                        path.string(), line > 0 ? fmt::format(", line {}", line) : "", id,
                        calendar.format(fix.time)));
            }
            file.drifters.push_back(std::move(drifter));
        }
        if (m_skipped > 0)
            file.notes.push_back(fmt::format("Left out, for having no position or time: {}.",
                                             formatCount(m_skipped, "row")));
        return file;
    }

private:
    std::map<std::string, std::size_t> m_places;
    std::vector<std::pair<std::string, std::vector<std::pair<Fix, int>>>> m_tracks;
    std::int64_t m_skipped = 0;
};

/// Some loggers call the number of each message its id.
std::optional<std::size_t> idColumnOf(const Table& table, std::vector<std::string>& notes) {
    std::optional<std::size_t> first;
    for (const std::string_view name :
         {"id", "drifterid", "drifter", "buoyid", "buoy", "trajectory", "platformcode",
          "platformid", "platform", "wmo", "driftname", "name", "devicename", "deviceid"}) {
        const auto column = table.column({name});
        if (!column)
            continue;
        std::set<std::string> seen;
        bool repeats = false;
        table.forEachRow([&](const Table::Row& row) {
            repeats = repeats || !seen.insert(row.cells[*column]).second;
        });
        if (repeats && first)
            notes.push_back(
                fmt::format("'{}' differs in every row, so drifters are told apart by '{}'.",
                            table.title(*first), table.title(*column)));
        if (repeats)
            return column;
        first = first.value_or(*column);
    }
    notes.emplace_back("No column names the drifters, so the rows are taken as one drifter.");
    return std::nullopt;
}

std::function<std::string(const Table::Row&)> timeReaderOf(const Table& table) {
    const auto time = table.column({"time", "datetime", "timestamp", "utc", "timeutc",
                                    "datetimeutc", "timestamputc", "utctime", "gmt"});
    const auto date = table.column({"date", "dateutc", "utcdate"});
    const std::array parts{table.column({"year"}),   table.column({"month"}),
                           table.column({"day"}),    table.column({"hour"}),
                           table.column({"minute"}), table.column({"second"})};
    if (!time && !date && !(parts[0] && parts[1] && parts[2]))
        throw table.fault(table.headerLine(),
                          "no column is named time. The columns are id, time, lon and lat.");
    return [=](const Table::Row& row) {
        const auto cell = [&](std::optional<std::size_t> column) {
            return column ? row.cells[*column] : "0";
        };
        if (!time && !date)
            return fmt::format("{}-{}-{} {}:{}:{}", cell(parts[0]), cell(parts[1]), cell(parts[2]),
                               cell(parts[3]), cell(parts[4]), cell(parts[5]));
        const bool isTimeOfDay = time && date && cell(time).find(':') <= 2;
        return isTimeOfDay ? cell(date) + " " + cell(time) : cell(time ? time : date);
    };
}

DrifterFile readCsv(const std::filesystem::path& path, Calendar calendar) {
    const Table table(path, readText(path));
    std::vector<std::string> notes;
    const auto timeOf = timeReaderOf(table);
    const auto id = idColumnOf(table, notes);
    DateSpelling spelling;
    table.forEachRow([&](const Table::Row& row) { spelling.learnFrom(timeOf(row)); });
    static const std::regex rounded(R"(\d[.,]\d+E\+\d\d)");
    Collector collector;
    table.forEachRow([&](const Table::Row& row) {
        const auto point = table.pointOf(row);
        const std::string time = timeOf(row);
        if (!point || isMissingCell(time))
            return collector.skip();
        const std::string name = id ? row.cells[*id] : path.stem().string();
        if (name.empty() || (name.size() < 20 && std::regex_match(name, rounded)))
            throw table.fault(row.line,
                              fmt::format("the id '{}' is empty, or rounded by a spreadsheet. "
                                          "Write it out in full in each row.",
                                          name));
        try {
            collector.add(name, {calendar.parse(spelling.toIso(time)), *point}, row.line);
        } catch (const InputError& error) {
            throw table.fault(row.line, error.what());
        }
    });
    return collector.finish(path, calendar, std::move(notes));
}

/// Any of the layouts in appendix H of CF.
class Trajectories {
public:
    explicit Trajectories(const std::filesystem::path& path)
        : m_file(path), m_lon(require("longitude", {"lon", "longitude", "x"})),
          m_lat(require("latitude", {"lat", "latitude", "y"})), m_time(require("time", {"time"})) {
        const std::size_t rank = m_lon.dimensions.size();
        if (m_lon.dimensions != m_lat.dimensions || rank == 0 || rank > 2 ||
            m_lon.valueCount() > limits::fixes ||
            (m_time.dimensions != m_lon.dimensions &&
             (m_time.dimensions.size() != 1 ||
              std::ranges::count(m_lon.dimensions, m_time.dimensions[0]) == 0)))
            throw InputError(fmt::format("{} does not hold CF trajectories of up to {}: longitude, "
                                         "latitude and time must share their dimensions.",
                                         path.string(), formatCount(limits::fixes, "position")));
    }

    DrifterFile read(Calendar calendar) const {
        const auto lons = m_file.readAll(m_lon);
        const auto lats = m_file.readAll(m_lat);
        auto values = m_file.readAll(m_time);
        const auto stored = values;
        std::ranges::replace_if(
            values, [](double value) { return !(std::abs(value) < 9e18); }, 0);
        const FileTimes times = decodeTimes(m_time, values, m_file.header().path);
        if (!times.calendar.agreesWith(calendar) || times.dating != FileTimes::Dating::Dated)
            throw InputError(fmt::format("The times in {} are not dates of the data's calendar, "
                                         "{}. Give drifters that go with the data.",
                                         m_file.header().path.string(), calendar.name()));
        const Variable* idVariable = find([](const Variable& each) {
            return each.attributes.text("cf_role") == "trajectory_id";
        });
        const std::vector<std::string> ids = idsOf(idVariable);
        const std::vector<std::size_t> owners = ownersOf(idVariable, lons.size());
        const std::size_t inner = m_lon.dimensions.back().length;
        Collector collector;
        for (std::size_t index = 0; index < lons.size(); ++index) {
            const std::size_t time = values.size() == lons.size() ? index
                                     : m_time.dimensions[0] == m_lon.dimensions.back()
                                         ? index % inner
                                         : index / inner;
            if (!std::isnan(lons[index] + lats[index]) && values[time] == stored[time])
                collector.add(owners[index] < ids.size() ? ids[owners[index]]
                                                         : std::to_string(owners[index]),
                              {times.instants[time], {lons[index], lats[index]}});
        }
        return collector.finish(m_file.header().path, calendar, {});
    }

private:
    const Variable* find(const std::function<bool(const Variable&)>& isIt) const {
        const auto found = std::ranges::find_if(m_file.header().variables, isIt);
        return found != m_file.header().variables.end() ? &*found : nullptr;
    }

    const Variable& require(const char* standardName,
                            std::initializer_list<const char*> names) const {
        const Variable* found = find([&](const Variable& each) {
            return std::ranges::count(names, lowerCase(each.name)) > 0;
        });
        found = found != nullptr ? found : find([&](const Variable& each) {
            return each.attributes.text("standard_name") == standardName;
        });
        if (found == nullptr || !found->isNumeric())
            throw InputError(fmt::format("{} has no {}. Give CF trajectories, or CSV.",
                                         m_file.header().path.string(), standardName));
        return *found;
    }

    std::vector<std::string> idsOf(const Variable* variable) const {
        if (variable == nullptr || !variable->isNumeric())
            return variable != nullptr ? m_file.readTexts(*variable) : std::vector<std::string>();
        std::vector<std::string> ids;
        for (const double number : m_file.readAll(*variable))
            ids.push_back(fmt::format("{:.17g}", number));
        return ids;
    }

    /// For each fix, its place among the ids.
    std::vector<std::size_t> ownersOf(const Variable* ids, std::size_t fixes) const {
        const auto having = [&](const char* name) {
            return find([&](const Variable& each) {
                return each.isNumeric() && each.attributes.find(name) != nullptr;
            });
        };
        const auto idsAlong = [&](const Dimension& dimension) {
            return ids != nullptr && !ids->dimensions.empty() && ids->dimensions[0] == dimension;
        };
        const Dimension& inner = m_lon.dimensions.back();
        std::vector<std::size_t> owners;
        if (const Variable* sizes = having("sample_dimension")) {
            std::size_t owner = 0;
            for (const double size : m_file.readAll(*sizes))
                owners.insert(owners.end(),
                              size > 0 ? static_cast<std::size_t>(std::min(
                                             size, static_cast<double>(fixes - owners.size())))
                                       : 0,
                              owner++);
        } else if (const Variable* indices = having("instance_dimension")) {
            for (const double index : m_file.readAll(*indices))
                owners.push_back(index >= 0 && index < 1e15 ? static_cast<std::size_t>(index) : 0);
        } else {
            const bool isFlat = m_lon.dimensions.size() == 1;
            const bool isInner = idsAlong(inner) ||
                                 (!isFlat && m_time.dimensions == std::vector{m_lon.dimensions[0]});
            for (std::size_t index = 0; index < fixes; ++index)
                owners.push_back(isInner ? index % inner.length : index / inner.length);
        }
        if (owners.size() != fixes)
            throw InputError(
                m_file.header().path.string() +
                " does not say which trajectory each position belongs to. Write it again in full.");
        return owners;
    }

    InputFile m_file;
    const Variable& m_lon;
    const Variable& m_lat;
    const Variable& m_time;
};

} // namespace

DrifterFile readDrifters(const std::filesystem::path& path, Calendar calendar) {
    const bool isNetcdf = std::filesystem::is_regular_file(path) && looksLikeNetcdf(path);
    return isNetcdf ? Trajectories(path).read(calendar) : readCsv(path, calendar);
}

} // namespace driftmap
