#include "io/conventions/Times.h"

#include "io/conventions/Units.h"
#include "model/Errors.h"
#include "model/Limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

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
    for (const Variable& variable : header.variables) {
        if (fits(&variable) && isTime(variable) &&
            variable.attributes.text("standard_name") != "forecast_reference_time")
            return &variable;
    }
    return nullptr;
}

Calendar calendarOf(const Variable& variable) {
    std::string name = variable.attributes.text("calendar");
    if (name.empty())
        name = variable.attributes.text("calendar_type");
    if (name.empty())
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
        throw InputError(fmt::format("'{}' is not a fixed length of time. Give it units such as "
                                     "'hours since 2000-01-01'.",
                                     unit));
    return Seconds(*seconds);
}

FileTimes decode(const Variable& variable, const std::vector<double>& values) {
    FileTimes times{calendarOf(variable), {}};
    const std::string units = variable.units();
    const std::size_t since = lowerCase(units).find(" since ");
    const Seconds unit = lengthOf(lowerCase(trimmed(units.substr(0, since))), times.calendar);
    Instant epoch(0);
    if (since == std::string::npos)
        times.dating = FileTimes::Dating::Relative;
    else
        epoch = times.calendar.parse(units.substr(since + 7));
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

} // namespace

FileTimes readTimes(const InputFile& file, const Variable& variable, const Layout& layout) {
    const std::string path = file.header().path.string();
    const Variable* time = timeVariable(file.header(), variable, layout);
    const std::size_t count =
        layout.time == Layout::absent ? 1 : variable.dimensions[layout.time].length;
    if (count > limits::times)
        throw InputError(fmt::format("{} has {} times, and the limit is {}. Cut out the part that "
                                     "you need.",
                                     path, count, limits::times));
    if (count == 1 && (time == nullptr || time->units().empty()))
        return {Calendar(), {Instant(0)}, FileTimes::Dating::None};
    if (time == nullptr)
        throw InputError(fmt::format("{} does not say what its times are. Add a variable {} with "
                                     "units such as 'hours since 2000-01-01'.",
                                     path, variable.dimensions[layout.time].name));
    const std::vector<double> values = file.readAll(*time);
    try {
        return decode(*time, values);
    } catch (const InputError& error) {
        throw InputError(fmt::format("The time axis {} in {} cannot be read. {}", time->name, path,
                                     error.what()));
    }
}

} // namespace driftmap
