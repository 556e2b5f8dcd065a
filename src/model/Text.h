// Numbers, quantities and lists as people type and read them.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace driftmap {

using Seconds = std::chrono::duration<double>;

std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// The whole text as a finite number, whatever the locale.
std::optional<double> toNumber(std::string_view text);

// Each parser throws InputError, quoting the text and showing the form that it expects.
double parseNumber(std::string_view text);
std::int64_t parseCount(std::string_view text, std::int64_t least, std::int64_t most);
Seconds parseDuration(std::string_view text);
/// The place of the text among the names. `what` is the word for one of them.
std::size_t parseChoice(std::string_view text, std::span<const std::string_view> names,
                        std::string_view what);
double parseShare(std::string_view text); ///< "0.03" or "3%"
double parseMetres(std::string_view text);
double parseLength(std::string_view text); ///< as parseMetres, but not zero
std::size_t parseBytes(std::string_view text);

std::string formatDuration(Seconds duration); ///< parseDuration reads it back exactly
std::string formatElapsed(Seconds duration);  ///< "3 d 4 h"
std::string formatMetres(double metres);
std::string formatPercent(double share); ///< "0%" and "100%" only when exactly so
std::string formatCount(std::int64_t count, std::string_view noun); ///< "1,200 members"

} // namespace driftmap
