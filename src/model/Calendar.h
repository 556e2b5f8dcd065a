// The calendars of the CF conventions.
#pragma once

#include "model/Text.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace driftmap {

/// A moment, as the time since 1970-01-01 in the calendar that goes with it.
using Instant = Seconds;

class Calendar {
public:
    enum class Kind { Standard, ProlepticGregorian, Julian, NoLeap, AllLeap, Day360 };

    explicit Calendar(Kind kind = Kind::Standard) : m_kind(kind) {}
    static std::optional<Calendar> named(std::string_view name);

    Kind kind() const { return m_kind; }
    std::string_view name() const;

    /// Whether instants of the two calendars can be compared, as they can for real-world dates.
    bool agreesWith(Calendar other) const;

    /// Reads year-month-day, with a time and a zone if given. Throws InputError.
    Instant parse(std::string_view text) const;

    /// "2005-04-01T06:00:00", to the nearest second.
    std::string format(Instant instant) const;

private:
    struct Date {
        std::int64_t year;
        int month;
        int day;
        bool operator==(const Date&) const = default;
    };

    std::int64_t dayNumber(Date date) const;
    Date dateOf(std::int64_t day) const;

    Kind m_kind;
};

} // namespace driftmap
