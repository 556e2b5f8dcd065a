#include "io/text/Table.h"

#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <regex>

namespace driftmap {
namespace {

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Without the spaces that spreadsheets hide at either end.
std::string bare(std::string_view cell) {
    for (std::size_t before = 0; before != cell.size();) {
        before = cell.size();
        cell = trimmed(cell);
        for (const std::string_view space : {"\u00A0", "\u202F", "\u200B", "\uFEFF"}) {
            cell.remove_prefix(cell.starts_with(space) ? space.size() : 0);
            cell.remove_suffix(cell.ends_with(space) ? space.size() : 0);
        }
    }
    return std::string(cell);
}

/// "Latitude (deg N)" gives "latitude", and "Lat_deg" gives "lat".
std::string keyOf(std::string_view title) {
    std::string key =
        lowerCase(title.substr(0, std::min<std::size_t>(title.find_first_of("(["), 80)));
    std::erase_if(key,
                  [](char letter) { return !isDigit(letter) && (letter < 'a' || letter > 'z'); });
    static const std::regex position("(?:decimal|gps)?(lon|lng|lat)(?:gitude|itude|g)?s?(?:deg(?:"
                                     "rees?)?|dd|wgs84)?(?:[ewns]|east|west|north|south)?");
    std::smatch match;
    if (!std::regex_match(key, match, position))
        return key;
    return match.str(1) == "lat" ? "lat" : "lon";
}

bool saysReversed(const std::string& words) {
    static const std::regex form(R"(.*(west|south|(°|deg|degrees?|[ _(\[])[ _]?[ws]\b).*)",
                                 std::regex::icase);
    return words.size() < 80 && std::regex_match(words, form);
}

bool isBlank(const Table::Row& row) {
    return std::ranges::all_of(row.cells, &std::string::empty);
}

/// A spreadsheet writes #N/A or #DIV/0! where a value should be, in the user's language.
bool startsComment(const std::string& cell) {
    static const std::regex failedFormula(R"(#[^a-z ]+[!?]|#(N/A|N/D|N/B|NV))");
    return cell.starts_with('#') && !(cell.size() < 24 && std::regex_match(cell, failedFormula));
}

} // namespace

bool isMissingCell(std::string_view cell) {
    constexpr std::array<std::string_view, 8> words{"",     "nan",  "na",   "n/a",
                                                    "#n/a", "null", "none", "-"};
    return cell.size() <= 4 && std::ranges::count(words, lowerCase(cell)) > 0;
}

std::string csvText(std::string_view text) {
    const std::string_view shown = trimmed(text);
    const bool isFormula =
        !shown.empty() && std::string_view("=+-@").find(shown.front()) != std::string_view::npos;
    if (!isFormula && text.find_first_of(",;\"\t\r\n") == std::string_view::npos)
        return std::string(text);
    std::string quoted = isFormula ? "\"'" : "\"";
    for (const char letter : text)
        quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

Table::Table(std::filesystem::path path, std::string text)
    : m_path(std::move(path)), m_text(std::move(text)) {
    constexpr int mostLinesAbove = 500;
    for (Cursor start; start.offset < m_text.size() && start.line <= mostLinesAbove;) {
        for (const char separator : {',', ';', '\t', '|', ' '}) {
            m_body = start;
            m_separator = separator;
            if (adopt(nextRow(m_body, separator)))
                return;
        }
        const std::size_t end = std::min(m_text.find_first_of("\r\n", start.offset), m_text.size());
        start = {end + (m_text.compare(end, 2, "\r\n") == 0 ? 2 : 1), start.line + 1};
    }
    throw fault(1, "no row names the columns of longitude and latitude, so their order is unknown. "
                   "Put a header such as lon,lat above them.");
}

bool Table::adopt(Row header) {
    m_header = std::move(header);
    if (m_separator == ' ' && m_header.cells.front() == "#") // as NumPy and GMT write it
        m_header.cells.erase(m_header.cells.begin());
    m_keys.resize(m_header.cells.size());
    std::ranges::transform(m_header.cells, m_keys.begin(), keyOf);
    const auto has = [&](const char* key) { return std::ranges::count(m_keys, key) > 0; };
    m_isDegrees = (has("lon") || has("lon360")) && has("lat");
    if (!m_isDegrees && !(has("x") && has("y")))
        return false;
    // "Lat and lon of the sites" is a title; under a header there are numbers.
    Cursor cursor = m_body;
    Cursor afterUnits = m_body;
    m_lon.column = *(m_isDegrees ? column({"lon", "lon360"}) : column({"x"}));
    m_lat.column = *column({m_isDegrees ? "lat" : "y"});
    std::vector<Row> wordy;
    for (Row row; cursor.offset < m_text.size() && wordy.size() < 3;) {
        row = nextRow(cursor, m_separator);
        row.cells.resize(std::max(row.cells.size(), m_keys.size()));
        if (const std::string& lon = row.cells[m_lon.column];
            std::ranges::any_of(lon + row.cells[m_lat.column], isDigit) ||
            (lon.starts_with('#') && !startsComment(lon)))
            break;
        if (!isBlank(row) && !startsComment(row.cells.front()))
            wordy.push_back(row);
        if (wordy.size() == 1 && afterUnits.offset == m_body.offset)
            afterUnits = cursor;
    }
    const auto isHeader = [&](const Row& row) {
        const std::string all = lowerCase(fmt::format("{}", fmt::join(row.cells, " ")));
        return all.find("lon") != std::string::npos && all.find("lat") != std::string::npos;
    };
    if (!wordy.empty() && isHeader(wordy.front()) && wordy.front().cells != m_header.cells)
        return false;
    const bool hasUnits = !wordy.empty() && (wordy.front().cells[m_lon.column] == "-" ||
                                             !isMissingCell(wordy.front().cells[m_lon.column]));
    for (Coordinate* each : {&m_lon, &m_lat})
        each->isReversed =
            m_isDegrees && (saysReversed(title(each->column)) ||
                            (hasUnits && saysReversed(wordy.front().cells[each->column])));
    m_body = hasUnits ? afterUnits : m_body;
    return true;
}

std::string Table::nextCell(Cursor& cursor, char separator) const {
    std::size_t& at = cursor.offset;
    while (at < m_text.size() && m_text[at] == ' ')
        ++at;
    std::string cell;
    cursor.isInQuotes = m_text[at] == '"';
    for (at += cursor.isInQuotes ? 1 : 0; at < m_text.size(); ++at) {
        const char letter = m_text[at];
        if (!cursor.isInQuotes && (letter == separator || letter == '\n' || letter == '\r'))
            break;
        if (cursor.isInQuotes && letter == '"' && m_text[at + 1] != '"') {
            cursor.isInQuotes = false;
            continue;
        }
        at += cursor.isInQuotes && letter == '"' ? 1 : 0;
        cursor.line += letter == '\n' ? 1 : 0;
        cell += letter;
    }
    return bare(cell);
}

Table::Row Table::nextRow(Cursor& cursor, char separator) const {
    Row row{cursor.line, {}};
    do
        row.cells.push_back(nextCell(cursor, separator));
    while (cursor.offset < m_text.size() && m_text[cursor.offset++] == separator);
    if (m_text[cursor.offset - 1] == '\r' && m_text[cursor.offset] == '\n')
        ++cursor.offset;
    ++cursor.line;
    return row;
}

std::optional<std::size_t> Table::column(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
        const auto found = std::ranges::find(m_keys, name);
        if (found == m_keys.end())
            continue;
        if (const auto second = std::find(found + 1, m_keys.end(), name); second != m_keys.end())
            throw fault(
                m_header.line,
                fmt::format("the columns '{}' and '{}' could both be the {}. Remove or rename one.",
                            title(found - m_keys.begin()), title(second - m_keys.begin()), name));
        return found - m_keys.begin();
    }
    return std::nullopt;
}

void Table::forEachRow(const std::function<void(const Row&)>& take) const {
    for (Cursor cursor = m_body; cursor.offset < m_text.size();) {
        Row row = nextRow(cursor, m_separator);
        if (cursor.isInQuotes)
            throw fault(row.line, "a quotation mark is never closed. Close it or remove it.");
        while (row.cells.size() > m_keys.size() && row.cells.back().empty())
            row.cells.pop_back();
        const bool isTooWide = row.cells.size() > m_keys.size();
        row.cells.resize(std::max(row.cells.size(), m_keys.size()));
        // A name may start with # too, but then a position follows it.
        const bool isComment = startsComment(row.cells.front()) &&
                               (m_lon.column == 0 || m_lat.column == 0 || isTooWide ||
                                row.cells.front().starts_with("# ") ||
                                !std::ranges::any_of(row.cells[m_lon.column], isDigit));
        // A column that is too narrow is saved as it is shown.
        if (const std::string& first = row.cells.front();
            isComment && first.size() > 1 && first.find_first_not_of('#') == std::string::npos &&
            row.cells.size() == m_keys.size() &&
            (toNumber(row.cells[m_lon.column]) || toNumber(row.cells[m_lat.column])))
            throw fault(row.line, fmt::format("the {} is hidden as '{}'. Widen the column and save "
                                              "the file again.",
                                              title(0), first));
        if (isBlank(row) || isComment || row.cells == m_header.cells)
            continue;
        if (isTooWide)
            throw fault(row.line,
                        fmt::format("there are {} values under a header of {}. If the numbers have "
                                    "decimal commas, separate the columns with semicolons.",
                                    row.cells.size(), m_keys.size()));
        take(row);
    }
}

double Table::degreesOf(const Row& row, const Coordinate& coordinate) const {
    const std::string& cell = row.cells[coordinate.column];
    const auto refuse = [&](std::string_view cause) {
        return fault(row.line,
                     fmt::format("the {} '{}' {}", title(coordinate.column), cell, cause));
    };
    static const std::regex thousands(R"(-?[1-9]\d{0,2},\d{3})");
    if (!m_isDegrees && m_separator != ';' && cell.size() < 9 && std::regex_match(cell, thousands))
        throw refuse("could have a decimal comma or a thousands comma. Write it with neither.");
    std::string number = cell;
    std::ranges::replace(number, ',', '.');
    const auto degrees = toDegrees(number, coordinate.sides);
    if (!degrees)
        throw refuse("is not a number. Write it like -12.5 or 12°30'W, or remove the row.");
    if (coordinate.isReversed && (*degrees < 0 || !toNumber(number)))
        throw refuse("has a sign of its own, under a header that says west or south. Keep only one "
                     "of them.");
    return coordinate.isReversed ? -*degrees : *degrees;
}

std::optional<LonLat> Table::pointOf(const Row& row) const {
    if (isMissingCell(row.cells[m_lon.column]) || isMissingCell(row.cells[m_lat.column]))
        return std::nullopt;
    const LonLat point{degreesOf(row, m_lon), degreesOf(row, m_lat)};
    if (m_isDegrees && !isOnEarth(point))
        throw fault(row.line,
                    fmt::format("longitude {:g} and latitude {:g} are not on the Earth. Check that "
                                "the columns are not swapped, and leave a missing position empty.",
                                point.lon, point.lat));
    return point;
}

InputError Table::fault(int line, std::string_view cause) const {
    InputError error(fmt::format("{}, line {}: {}", m_path.string(), line, cause));
    return error;
}

} // namespace driftmap
