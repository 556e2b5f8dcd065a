// A CSV file of positions, as spreadsheets and data servers save them.
#pragma once

#include "model/Errors.h"
#include "model/Geography.h"

#include <filesystem>
#include <functional>
#include <vector>

namespace driftmap {

/// Its header is the first row that names a longitude and a latitude, with whichever separator.
class Table {
public:
    struct Row {
        int line = 0;
        std::vector<std::string> cells; ///< trimmed, and at least as many as the header has
    };

    /// Throws InputError if there is no header.
    Table(std::filesystem::path path, std::string text);

    /// The first of the names that it has. They are in lower case, with letters and digits alone.
    std::optional<std::size_t> column(std::initializer_list<std::string_view> names) const;
    const std::string& title(std::size_t column) const { return m_header.cells[column]; }

    /// Passes over empty rows, comments, a row of units, and the header where it is repeated.
    void forEachRow(const std::function<void(const Row&)>& take) const;

    /// Nothing where it is marked as missing. Throws InputError.
    std::optional<LonLat> pointOf(const Row& row) const;

    InputError fault(int line, std::string_view cause) const;
    int headerLine() const { return m_header.line; }

private:
    struct Cursor {
        std::size_t offset = 0;
        int line = 1;
        bool isInQuotes = false; ///< at the end of the text
    };
    struct Coordinate {
        std::size_t column = 0;
        std::string_view sides;
        bool isReversed = false; ///< its units are degrees west or south
    };

    Row nextRow(Cursor& cursor, char separator) const;
    std::string nextCell(Cursor& cursor, char separator) const;
    bool adopt(Row header);
    double degreesOf(const Row& row, const Coordinate& coordinate) const;

    std::filesystem::path m_path;
    std::string m_text;
    char m_separator = ',';
    Row m_header;
    std::vector<std::string> m_keys;
    Cursor m_body;
    Coordinate m_lon{0, "EW"};
    Coordinate m_lat{0, "NS"};
    bool m_isDegrees = true; ///< as far as the names say: x and y may be either
};

/// Empty, NaN, NA and the like.
bool isMissingCell(std::string_view cell);

/// Quoted where needed, and with an apostrophe first where a spreadsheet would see a formula.
std::string csvText(std::string_view text);

} // namespace driftmap
