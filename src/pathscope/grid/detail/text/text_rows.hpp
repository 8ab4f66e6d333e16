#pragma once

#include "pathscope/grid/text_map.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace pathscope::detail {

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

    bool isPacked() const { return separator_ == '\0'; }
    /// Beside semicolons or tabs, a comma in a number is its decimal point.
    bool allowsDecimalComma() const { return separator_ == ';' || separator_ == '\t'; }
    /// Drops the empty cells at both ends, and returns how many there were at the start.
    /// Stops after `limit` cells.
    std::size_t split(std::string_view row, std::size_t limit,
                      std::vector<std::string_view>& cells) const;

private:
    char separator_ = '\0';
};

/// Whether this is one of . # S G, in either case.
bool isMapSymbol(std::string_view cell);

/// The lines that hold cells: not the empty ones, the comments or the titles above the map.
Result<std::vector<TextRow>> findMapRows(std::string_view text, std::size_t maxRows);

Result<TextMap> readMapRows(std::span<const TextRow> rows, const RowSplitter& splitter,
                            const TextMapOptions& options);

Error rowTooLong();

/// Folding may join many short lines.
constexpr std::size_t maxRowsFor(const TextMapOptions& options) {
    return std::size_t{kMaxGridSide} * (options.width == 0 ? 1 : 512);
}

} // namespace pathscope::detail
