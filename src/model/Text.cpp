#include "model/Text.h"

#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

namespace driftmap {
namespace {

struct Unit {
    std::string_view suffix;
    double size;
};

constexpr std::array timeUnits{Unit{"d", 86400}, Unit{"h", 3600}, Unit{"min", 60}, Unit{"s", 1}};
constexpr std::array memoryUnits{Unit{"k", 0x1p10}, Unit{"m", 0x1p20}, Unit{"g", 0x1p30},
                                 Unit{"t", 0x1p40}};
constexpr std::array lengthUnits{Unit{"km", 1000}, Unit{"m", 1}};

/// A number that is not negative, with one of the units. Zero needs no unit.
std::optional<double> toQuantity(std::string_view text, std::span<const Unit> units) {
    const std::string lower = lowerCase(trimmed(text));
    for (const Unit& unit : units) {
        if (!lower.ends_with(unit.suffix))
            continue;
        const auto number = toNumber(lower.substr(0, lower.size() - unit.suffix.size()));
        if (number && *number >= 0 && std::isfinite(*number * unit.size))
            return *number * unit.size;
    }
    return toNumber(lower) == 0.0 ? std::optional(0.0) : std::nullopt;
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks(" \t\r\n\0", 5);
    const auto first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    });
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (auto end = text.find(separator); end != std::string_view::npos;
         end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::optional<double> toNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc() || end != text.end() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

double parseNumber(std::string_view text) {
    if (const auto number = toNumber(text))
        return *number;
    throw InputError(fmt::format("'{}' is not a number. Write it like 12.5, with no unit.", text));
}

std::int64_t parseCount(std::string_view text, std::int64_t least, std::int64_t most) {
    const auto number = toNumber(text);
    // "1.000" is a thousand in much of the world, so a count never has a point.
    if (!number || text.find('.') != std::string_view::npos || *number != std::floor(*number) ||
        *number < static_cast<double>(least) || *number > static_cast<double>(most))
        throw InputError(
            fmt::format("'{}' will not do. Give a whole number from {} to {}, in plain digits.",
                        text, least, most));
    return static_cast<std::int64_t>(*number);
}

Seconds parseDuration(std::string_view text) {
    const auto seconds = toQuantity(text, timeUnits);
    if (!seconds || *seconds == 0)
        throw InputError(fmt::format("'{}' is not a length of time. Give a number above zero with "
                                     "s, min, h or d, such as 10d.",
                                     text));
    return Seconds(*seconds);
}

std::size_t parseChoice(std::string_view text, std::span<const std::string_view> names,
                        std::string_view what) {
    const auto found = std::ranges::find(names, lowerCase(trimmed(text)));
    if (found == names.end())
        throw InputError(fmt::format("'{}' is not a {}. Choose {} or {}.", text, what,
                                     fmt::join(names.first(names.size() - 1), ", "), names.back()));
    return found - names.begin();
}

double parseShare(std::string_view text) {
    constexpr std::array units{Unit{"%", 0.01}, Unit{"", 1}};
    if (const auto share = toQuantity(text, units); share && *share <= 1)
        return *share;
    throw InputError(
        fmt::format("'{}' is not a share. Give 0 to 1, or a percentage: 0.03 or 3%.", text));
}

double parseMetres(std::string_view text) {
    if (const auto metres = toQuantity(text, lengthUnits))
        return *metres;
    throw InputError(fmt::format(
        "'{}' is not a distance. Give 0, or a number above zero with m or km, such as 5km.", text));
}

double parseLength(std::string_view text) {
    if (const auto metres = toQuantity(text, lengthUnits); metres > 0)
        return *metres;
    throw InputError(fmt::format(
        "'{}' is not a length. Give a number above zero with m or km, such as 25km.", text));
}

std::size_t parseBytes(std::string_view text) {
    std::string lower = lowerCase(trimmed(text));
    if (lower.ends_with('b'))
        lower.resize(lower.size() - (lower.ends_with("ib") ? 2 : 1));
    const auto bytes = toQuantity(lower, memoryUnits);
    if (!bytes || *bytes < 0x1p20 || *bytes > 0x1p60)
        throw InputError(fmt::format(
            "'{}' is not an amount of memory. Give 1M or more, with M, G or T, such as 2G.", text));
    return static_cast<std::size_t>(*bytes);
}

std::string formatDuration(Seconds duration) {
    for (const Unit& unit : timeUnits) {
        if (std::fmod(duration.count(), unit.size) == 0)
            return fmt::format("{}{}", duration.count() / unit.size, unit.suffix);
    }
    return fmt::format("{}s", duration.count());
}

std::string formatElapsed(Seconds duration) {
    if (std::abs(duration.count()) < 10)
        return fmt::format("{:.3g} s", std::round(100 * std::abs(duration.count())) / 100);
    double left = std::round(std::abs(duration.count()));
    for (std::size_t index = 0; index + 1 < timeUnits.size(); ++index) {
        const Unit& unit = timeUnits[index];
        const Unit& smaller = timeUnits[index + 1];
        if (left < unit.size)
            continue;
        const std::string whole = fmt::format("{} {}", std::floor(left / unit.size), unit.suffix);
        left = std::floor(std::fmod(left, unit.size) / smaller.size);
        return left == 0 ? whole : fmt::format("{} {} {}", whole, left, smaller.suffix);
    }
    return fmt::format("{} s", left);
}

std::string formatMetres(double metres) {
    if (metres < 999.5)
        return fmt::format("{:.3g} m", metres);
    return metres < 99'500 ? fmt::format("{:.3g} km", metres / 1000)
                           : fmt::format("{:.0f} km", metres / 1000);
}

std::string formatPercent(double share) {
    const double percent = 100 * share;
    if (share == 0 || share == 1)
        return fmt::format("{:.0f}%", percent);
    if (percent > 99.9)
        return ">99.9%";
    const int decimals = std::max(1, 1 - static_cast<int>(std::floor(std::log10(percent))));
    return fmt::format("{:.{}f}%", percent, decimals);
}

std::string formatCount(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

} // namespace driftmap
