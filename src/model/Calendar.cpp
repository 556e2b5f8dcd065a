#include "model/Calendar.h"

#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <regex>

namespace driftmap {
namespace {

using Kind = Calendar::Kind;
constexpr double secondsPerDay = 86400;

/// The first name of each kind is the one that is written.
constexpr std::array<std::pair<std::string_view, Kind>, 10> names{{
    {"standard", Kind::Standard},
    {"gregorian", Kind::Standard},
    {"proleptic_gregorian", Kind::ProlepticGregorian},
    {"julian", Kind::Julian},
    {"noleap", Kind::NoLeap},
    {"no_leap", Kind::NoLeap},
    {"365_day", Kind::NoLeap},
    {"all_leap", Kind::AllLeap},
    {"366_day", Kind::AllLeap},
    {"360_day", Kind::Day360},
}};

std::int64_t floorDivide(std::int64_t value, std::int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// Leap days from the start of year 0 to the end of `year`, less a constant.
std::int64_t leapDays(Kind kind, std::int64_t year) {
    switch (kind) {
    case Kind::NoLeap:
        return 0;
    case Kind::AllLeap:
        return year;
    case Kind::Julian:
        return floorDivide(year, 4);
    default:
        return floorDivide(year, 4) - floorDivide(year, 100) + floorDivide(year, 400);
    }
}

} // namespace

std::optional<Calendar> Calendar::named(std::string_view name) {
    const std::string lower = lowerCase(trimmed(name));
    for (const auto& [known, kind] : names) {
        if (known == lower)
            return Calendar(kind);
    }
    return std::nullopt;
}

std::string_view Calendar::name() const {
    return std::ranges::find(names, m_kind, &std::pair<std::string_view, Kind>::second)->first;
}

bool Calendar::agreesWith(Calendar other) const {
    const auto isReal = [](Kind kind) {
        return kind == Kind::Standard || kind == Kind::ProlepticGregorian;
    };
    return m_kind == other.m_kind || (isReal(m_kind) && isReal(other.m_kind));
}

std::int64_t Calendar::dayNumber(Date date) const {
    if (m_kind == Kind::Day360)
        return (date.year - 1970) * 360 + std::int64_t{date.month - 1} * 30 + date.day - 1;
    // The standard calendar is Julian until the reform, and Julian 1970 began 13 days late.
    const bool beforeReform =
        m_kind == Kind::Standard &&
        date.year * 10'000 + date.month * std::int64_t{100} + date.day < 1582'10'15;
    const Kind rule = beforeReform ? Kind::Julian : m_kind;
    constexpr std::array daysBefore{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    const std::int64_t lastFebruary = date.month > 2 ? date.year : date.year - 1;
    return (date.year - 1970) * 365 + leapDays(rule, lastFebruary) - leapDays(rule, 1969) +
           daysBefore.at(date.month - 1) + date.day - 1 + (beforeReform ? 13 : 0);
}

Calendar::Date Calendar::dateOf(std::int64_t day) const {
    Date date{1970 + day / 365, 1, 1};
    while (dayNumber(date) > day)
        --date.year;
    while (dayNumber({date.year + 1, 1, 1}) <= day)
        ++date.year;
    while (date.month < 12 && dayNumber({date.year, date.month + 1, 1}) <= day)
        ++date.month;
    date.day += static_cast<int>(day - dayNumber(date));
    if (m_kind == Kind::Standard && date.year == 1582 && date.month == 10 && date.day > 4)
        date.day += 10;
    return date;
}

Instant Calendar::parse(std::string_view text) const {
    static const std::regex form(R"((-?\d{1,5})-(\d\d?)-(\d\d?))"
                                 R"((?:[T _] *(\d\d?)(?::(\d\d?)(?::(\d\d?(?:\.\d*)?))?)?)?)"
                                 R"( *(?:Z|UTC|GMT)? *(?:([+-]?)(\d\d?)(?::?(\d\d))?)?)",
                                 std::regex::icase);
    const std::string clean(trimmed(text));
    std::smatch match;
    const bool matches = clean.size() < 80 && std::regex_match(clean, match, form);
    const auto number = [&](int group) { return toNumber(match.str(group)).value_or(0); };
    const double zone = matches ? number(8) * 3600 + number(9) * 60 : 0;
    // A zone without a sign could as well be a time without its colons.
    // And a year of two digits could as well be a day.
    if (!matches || match.length(1) == 2 || (zone != 0 && match.length(7) == 0))
        throw InputError(
            fmt::format("'{}' is not a date. Write it like 2005-04-01T06:00:00.", text));

    const Date date{static_cast<std::int64_t>(number(1)), static_cast<int>(number(2)),
                    static_cast<int>(number(3))};
    const double time = number(4) * 3600 + number(5) * 60 + number(6);
    if (date.month < 1 || date.month > 12 || dateOf(dayNumber(date)) != date || number(5) >= 60 ||
        number(6) >= 61 || time > secondsPerDay)
        throw InputError(fmt::format(
            "'{}' does not exist in the {} calendar. Give year-month-day, then hour:minute.", text,
            name()));
    return Instant(static_cast<double>(dayNumber(date)) * secondsPerDay + time -
                   (match.str(7) == "-" ? -zone : zone));
}

std::string Calendar::format(Instant instant) const {
    const std::int64_t seconds = std::llround(instant.count());
    const std::int64_t day = floorDivide(seconds, 86400);
    const std::int64_t time = seconds - day * 86400;
    const Date date = dateOf(day);
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}", date.year, date.month, date.day,
                       time / 3600, time / 60 % 60, time % 60);
}

} // namespace driftmap
