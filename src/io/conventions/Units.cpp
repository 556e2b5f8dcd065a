#include "io/conventions/Units.h"

#include "io/netcdf/Thread.h"
#include "model/Text.h"

#include <udunits2.h>

#include <map>
#include <memory>
#include <regex>
#include <stdexcept>

namespace driftmap {
namespace {

const std::map<std::string, std::pair<std::string_view, double>> usualUnits{
    {"m s-1", {"m/s", 1}},
    {"seconds", {"s", 1}},
    {"hours", {"s", 3600}},
    {"days", {"s", 86400}},
    {"degrees_east", {"degree", 1}},
    {"degrees_north", {"degree", 1}},
    {"m", {"m", 1}},
    {"meters", {"m", 1}},
    {"meter", {"m", 1}}};

using Unit = std::unique_ptr<ut_unit, decltype(&ut_free)>;

ut_system* unitSystem() {
    static const std::unique_ptr<ut_system, decltype(&ut_free_system)> system = [] {
        ut_set_error_message_handler(ut_ignore);
        return std::unique_ptr<ut_system, decltype(&ut_free_system)>(ut_read_xml(nullptr),
                                                                     ut_free_system);
    }();
    if (!system)
        throw std::runtime_error("The UDUNITS-2 database is missing. Install libudunits2-data.");
    return system.get();
}

std::optional<double> ratio(const std::string& units, const std::string& wanted) {
    const Unit from(ut_parse(unitSystem(), units.c_str(), UT_UTF8), ut_free);
    const Unit to(ut_parse(unitSystem(), wanted.c_str(), UT_UTF8), ut_free);
    if (!from || !to)
        return std::nullopt;
    // By the quotient, because UDUNITS also counts s/m as convertible to m/s.
    const Unit quotient(ut_divide(from.get(), to.get()), ut_free);
    const Unit one(ut_get_dimensionless_unit_one(unitSystem()), ut_free);
    const std::unique_ptr<cv_converter, decltype(&cv_free)> converter(
        quotient ? ut_get_converter(quotient.get(), one.get()) : nullptr, cv_free);
    return converter ? std::optional(cv_convert_double(converter.get(), 1)) : std::nullopt;
}

/// Spellings that models write and UDUNITS misreads: to it, "ms-1" is one per millisecond.
std::string respelled(const std::string& units) {
    static const std::regex joined(R"(^(c?m)s(?:ec)?(?:\^|\*\*)?-1$)");
    static const std::regex brackets(R"([\[\]{}$])");
    static const std::regex knots("^(kn|kts?)$");
    static const std::regex perSecond("^mps$");
    static const std::regex millibars("^mb$");
    std::string text = std::regex_replace(lowerCase(units), brackets, "");
    text = std::regex_replace(text, joined, "$1/s");
    text = std::regex_replace(text, knots, "knot");
    text = std::regex_replace(text, perSecond, "m/s");
    return std::regex_replace(text, millibars, "mbar");
}

} // namespace

std::optional<double> sizeOfUnit(const std::string& units, const std::string& wanted) {
    if (units.empty() || units.size() > 100)
        return std::nullopt;
    // Loading the database takes longer than the rest of opening a file, and these are most cases.
    if (units == wanted)
        return 1;
    if (const auto usual = usualUnits.find(units); usual != usualUnits.end())
        return usual->second.first == wanted ? std::optional(usual->second.second) : std::nullopt;
    return onNetcdfThread([&] { // UDUNITS is no more thread-safe than netCDF
        static std::map<std::pair<std::string, std::string>, std::optional<double>> known;
        const auto [entry, isNew] = known.try_emplace({units, wanted});
        if (isNew)
            entry->second = ratio(units, wanted);
        if (isNew && !entry->second)
            entry->second = ratio(respelled(units), wanted);
        return entry->second;
    });
}

} // namespace driftmap
