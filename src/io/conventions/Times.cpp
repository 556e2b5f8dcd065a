#include "io/conventions/Times.h"

#include "io/conventions/Units.h"
#include "io/text/Dates.h"
#include "model/Errors.h"
#include "model/Limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

bool isIssueTime(const Variable& variable) {
    const std::string name = lowerCase(variable.name);
    return variable.attributes.text("standard_name") == "forecast_reference_time" ||
           name.starts_with("ref") || name.starts_with("init") || name == "forecast_reference_time";
}

/// The variable that gives the time at which the data are valid.
const Variable* timeVariable(const Header& header, const Variable& velocity, const Layout& layout) {
    const double count = layout.time == Layout::absent
                             ? 1
                             : static_cast<double>(velocity.dimensions[layout.time].length);
    const auto fits = [&](const Variable* variable) {
        return variable != nullptr && variable->isNumeric() && variable->valueCount() == count;
    };
    // Files converted from GRIB keep the forecast's start in `time`.
    if (const Variable* valid = header.find("valid_time"); fits(valid) && isTime(*valid))
        return valid;
    if (layout.time != Layout::absent)
        return coordinateOf(header, velocity.dimensions[layout.time]);
    if (const Variable* named = header.find("time"); fits(named) && !isIssueTime(*named))
        return named;
    for (const Variable& variable : header.variables) {
        if (fits(&variable) && isTime(variable) && !isIssueTime(variable))
            return &variable;
    }
    return nullptr;
}

Calendar calendarOf(const Variable& variable) {
    std::string name = variable.attributes.text("calendar");
    if (name.empty())
        name = variable.attributes.text("calendar_type");
    if (name.empty() || name == "no calendar")
        return Calendar();
    if (const auto calendar = Calendar::named(name))
        return *calendar;
    throw InputError(fmt::format("Its calendar, '{}', is not one of CF's. Set it to standard, "
                                 "proleptic_gregorian, julian, noleap, all_leap or 360_day.",
                                 name));
}

Seconds lengthOf(const std::string& unit, Calendar calendar) {
    const bool months = unit.starts_with("month");
    const bool years = unit.starts_with("year");
    if ((months || years) && calendar.kind() == Calendar::Kind::Day360)
        return Seconds((months ? 30 : 360) * 86400.0);
    const auto seconds = sizeOfUnit(unit, "s");
    if (!seconds || months || years)
        throw InputError(fmt::format(
            "'{}' is not a fixed length of time. Give it units such as 'hours since 2000-01-01'.",
            unit));
    return Seconds(*seconds);
}

FileTimes decode(const Variable& variable, const std::vector<double>& values) {
    FileTimes times{calendarOf(variable), {}};
    const std::string units = variable.units();
    if (units.starts_with("day as %Y%m%d")) { // CDO's absolute axis
        for (const double value : values) {
            const std::string digits = fmt::format("{:08.0f}", std::floor(value));
            times.instants.push_back(
                times.calendar.parse(
                    fmt::format("{:.4}-{:.2}-{}", digits, digits.substr(4), digits.substr(6))) +
                Seconds(std::round((value - std::floor(value)) * 86400)));
        }
        return times;
    }
    const std::size_t since = lowerCase(units).find(" since ");
    const Seconds unit = lengthOf(lowerCase(trimmed(units.substr(0, since))), times.calendar);
    Instant epoch(0);
    // DART's models without a calendar write an epoch that is in none.
    if (since == std::string::npos || units.find("0000-00-00") != std::string::npos)
        times.dating = FileTimes::Dating::Relative;
    else
        epoch = times.calendar.parse(
            DateSpelling().toIso(units.substr(since + 7))); // Ferret: 1-JAN-2000
    for (const double value : values) {
        const double seconds = (epoch + value * unit).count();
        if (!(std::abs(seconds) < 1e13))
            throw InputError("It has a missing or absurd value. Write the file again in full.");
        // Fractions of a day seldom land on the second that they mean.
        const bool nearlyWhole =
            unit > Seconds(1) && std::abs(seconds - std::round(seconds)) < 0.05;
        times.instants.emplace_back(nearlyWhole ? std::round(seconds) : seconds);
    }
    return times;
}

template <class Read>
auto naming(const Variable& time, const std::string& path, Read read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError(fmt::format("The time axis {} in {} cannot be read. {}", time.name, path,
                                     error.what()));
    }
}

} // namespace

FileTimes decodeTimes(const Variable& time, const std::vector<double>& values,
                      const std::filesystem::path& path) {
    return naming(time, path, [&] { return decode(time, values); });
}

FileTimes readTimes(const InputFile& file, const Variable& variable, const Layout& layout) {
    const std::string path = file.header().path.string();
    const Variable* time = timeVariable(file.header(), variable, layout);
    const std::size_t count =
        layout.time == Layout::absent ? 1 : variable.dimensions[layout.time].length;
    if (count > limits::times)
        throw InputError(
            fmt::format("{} has {} times, and the limit is {}. Cut out the part that you need.",
                        path, count, limits::times));
    if (const Variable* texts = file.header().find("Times");
        texts != nullptr && !texts->isNumeric()) { // WRF
        FileTimes times{Calendar(), {}};
        for (const std::string& text : file.readTexts(*texts))
            times.instants.push_back(
                naming(*texts, path, [&] { return times.calendar.parse(text); }));
        if (times.instants.size() == count)
            return times;
    }
    if (count == 1 && (time == nullptr || time->units().empty()))
        return {Calendar(), {Instant(0)}, FileTimes::Dating::None};
    if (time == nullptr)
        throw InputError(fmt::format("{} does not say what its times are. Add a variable {} with "
                                     "units such as 'hours since 2000-01-01'.",
                                     path, variable.dimensions[layout.time].name));
    FileTimes times = decodeTimes(*time, file.readAll(*time), path);
    for (const Variable& other : file.header().variables) {
        if (other.isNumeric() && other.valueCount() == 1 && isIssueTime(other) &&
            other.units().find(" since ") != std::string::npos) {
            try {
                times.issued = decode(other, file.readAll(other)).instants.front();
            } catch (const InputError&) {
                continue; // it only settles overlaps, which are refused without it
            }
        }
    }
    return times;
}

} // namespace driftmap
