// Dates as people and spreadsheets spell them.
#pragma once

#include <string>

namespace driftmap {

/// Turns the dates of one column into the form that Calendar::parse reads.
class DateSpelling {
public:
    /// A date such as 25/04/2005 shows whether the day or the month comes first in the others.
    void learnFrom(const std::string& date);

    /// Other text comes back as it is. Throws InputError if the order is still in doubt.
    std::string toIso(const std::string& date) const;

private:
    bool m_sawDayFirst = false;
    bool m_sawMonthFirst = false;
};

} // namespace driftmap
