#pragma once

#include "pathscope/grid/text_map.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace pathscope::detail {

/// The text of one row of a map, and its line number for error messages.
struct TextRow {
    std::string_view text;
    std::size_t line = 0;
};

/// Cuts a row into the texts of its cells.
class RowSplitter {
public:
    /// Chooses the separator that suits these rows.
    explicit RowSplitter(std::span<const TextRow> rows);
    explicit RowSplitter(char separator) : separator_(separator) {}
    /// In a drawing every character is a cell, spaces and bars too.
    static RowSplitter forDrawing() {
        RowSplitter splitter('\0');
        splitter.keepsEnds_ = true;
        return splitter;
    }

    /// Returns whether each character is a cell, with no separator between them.
    bool isPacked() const { return separator_ == '\0'; }
    /// Beside semicolons or tabs, a comma in a number is its decimal point.
    bool allowsDecimalComma() const { return separator_ == ';' || separator_ == '\t'; }
    /// Puts up to `limit` cells of a row into `cells`, leaving out the empty cells at both ends.
    /// Returns how many were left out at the start.
    std::size_t split(std::string_view row, std::size_t limit,
                      std::vector<std::string_view>& cells) const;

private:
    char separator_ = '\0';
    bool keepsEnds_ = false;
};

/// Returns whether a cell is one of . # S G, in upper or lower case.
bool isMapSymbol(std::string_view cell);

/// Returns whether a byte of UTF-8 belongs to the character before it.
constexpr bool continuesCharacter(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80;
}

struct MapRows {
    std::vector<TextRow> rows;
    /// The lines of words above the map.
    std::vector<TextRow> titles;
};

/// Finds the lines that hold cells, skipping empty lines and comments.
Result<MapRows> findMapRows(std::string_view text, std::size_t maxRows);

Error rowTooLong();

/// Returns the most lines that a map may have. It is higher when TextMapOptions::width is set, as
/// many short lines may then make up one row.
constexpr std::size_t maxRowsFor(const TextMapOptions& options) {
    return std::size_t{kMaxGridSide} * (options.width == 0 ? 1 : 512);
}

} // namespace pathscope::detail
