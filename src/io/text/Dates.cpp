#include "io/text/Dates.h"

#include "model/Errors.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <regex>

namespace driftmap {
namespace {

bool matches(const std::string& text, std::smatch& match, const std::regex& form) {
    return text.size() < 80 && std::regex_match(text, match, form);
}

/// Two numbers, or a number and a month's name, and then the year.
bool hasYearLast(const std::string& date, std::smatch& match) {
    static const std::regex form(
        R"( *(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?)"
        R"((\d\d?|[a-z]{3,9})([-/. ,]+)(\d\d?|[a-z]{3,9})[-/. ,]+(\d{4})(?:[T ,_:]+(.*))?)",
        std::regex::icase);
    return (date.size() < 5 || date[4] != '-' || !toNumber(date.substr(0, 4))) &&
           matches(date, match, form);
}

/// Zero if it is not a month's name.
int monthNamed(const std::string& word) {
    constexpr std::array<std::string_view, 12> names{
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    for (std::size_t month = 0; month < names.size(); ++month) {
        if (names.at(month).starts_with(lowerCase(word)))
            return static_cast<int>(month) + 1;
    }
    return 0;
}

std::string withTime(const std::string& day, std::string time) {
    static const std::regex twelveHour(R"((\d\d?)(:[\d:.]+)?(?: |)"
                                       "\u202F"
                                       R"()*([ap])\.?m\.?(.*))",
                                       std::regex::icase);
    if (std::smatch match; matches(time, match, twelveHour) && std::stoi(match.str(1)) <= 12)
        time = fmt::format("{}{}{}",
                           std::stoi(match.str(1)) % 12 + (lowerCase(match.str(3)) == "p" ? 12 : 0),
                           match.str(2), match.str(4));
    std::ranges::replace(time, ',', '.');
    return time.empty() ? day : day + " " + time;
}

} // namespace

void DateSpelling::learnFrom(const std::string& date) {
    if (std::smatch match;
        hasYearLast(date, match) && toNumber(match.str(1)) && toNumber(match.str(3))) {
        m_sawDayFirst = m_sawDayFirst || toNumber(match.str(1)) > 12;
        m_sawMonthFirst = m_sawMonthFirst || toNumber(match.str(3)) > 12;
    }
}

std::string DateSpelling::toIso(const std::string& date) const {
    std::smatch match;
    if (hasYearLast(date, match)) {
        const auto numberOf = [](const std::string& part) {
            return toNumber(part) ? std::stoi(part) : monthNamed(part);
        };
        const int first = numberOf(match.str(1));
        const int second = numberOf(match.str(3));
        const bool isNamed = !toNumber(match.str(1)) || !toNumber(match.str(3));
        const bool hasPoints =
            match.str(2).starts_with('.') && !m_sawMonthFirst; // as in much of Europe
        if (!isNamed && !hasPoints && first != second && m_sawDayFirst == m_sawMonthFirst)
            throw InputError(
                fmt::format("'{}' could have the day or the month first, and the other dates do "
                            "not settle it. Write them like 2005-04-01T06:00:00.",
                            date));
        const bool isDayFirst =
            isNamed ? toNumber(match.str(1)).has_value() : hasPoints || m_sawDayFirst;
        return withTime(fmt::format("{}-{}-{}", match.str(4), isDayFirst ? second : first,
                                    isDayFirst ? first : second),
                        match.str(5));
    }
    static const std::regex yearFirst(R"((\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ,_]+(.*))?)");
    if (matches(date, match, yearFirst))
        return withTime(fmt::format("{}-{}-{}", match.str(1), match.str(2), match.str(3)),
                        match.str(4));
    static const std::regex compact(R"((\d{4})(\d\d)(\d\d)(?:[T _]?(\d\d):?(\d\d):?(\d\d)?)?Z?)");
    if (matches(date, match, compact))
        return fmt::format("{}-{}-{} {:0>2}:{:0>2}:{:0>2}", match.str(1), match.str(2),
                           match.str(3), match.str(4), match.str(5), match.str(6));
    return date;
}

} // namespace driftmap
