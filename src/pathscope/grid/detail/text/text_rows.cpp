#include "pathscope/grid/detail/text/text_rows.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"

#include "pathscope/base/detail/flag_advice.hpp"
#include <algorithm>
#include <functional>
#include <set>

namespace pathscope::detail {

namespace {

constexpr std::string_view kSeparators = ";\t,| ";
constexpr std::size_t kMaxTitleLines = 32;

bool isWordCharacter(char c) {
    return (isLetter(c) && !isMapSymbol({&c, 1})) || static_cast<unsigned char>(c) >= 0x80;
}

/// Returns whether a line has letters other than S, G and the e of an exponent.
bool hasWords(std::string_view line) {
    line = line.substr(0, 4096);
    for (std::size_t i = 0; i < line.size(); ++i) {
        const bool exponent = (line[i] == 'e' || line[i] == 'E') && i > 0 && isDigit(line[i - 1]);
        if (isWordCharacter(line[i]) && !exponent) return true;
    }
    return false;
}

/// "# # T # #" is a row, though it begins like a comment.
bool isComment(std::string_view line) {
    if (line.starts_with("//")) return true;
    if (!line.starts_with("# ") || !hasWords(line) || line.ends_with('#')) return false;
    const auto words = split(line.substr(2, 4096), " \t");
    const auto isLong = [](std::string_view word) {
        return std::ranges::count_if(word, std::not_fn(continuesCharacter)) > 1 && hasWords(word);
    };
    return std::ranges::any_of(words, isLong) && std::ranges::count(words, ".") == 0 &&
           std::ranges::count(words, "#") == 0;
}

/// Whether a line with letters is a row of the map all the same. It is as long as the row `below`,
/// and it is mostly plain cells, or else it has few kinds of cells where a title has many.
bool looksLikeMapRow(std::string_view line, const RowSplitter& splitter,
                     std::span<const std::string_view> below) {
    std::vector<std::string_view> cells;
    splitter.split(line, below.size() + 2, cells);
    if (cells.size() < below.size() || cells.size() > below.size() + 1) return false;
    std::vector<std::string_view> unknown;
    for (const std::string_view cell : cells)
        if (!isMapSymbol(cell) && !parseNumber(cell)) unknown.push_back(cell);
    if (unknown.size() * 2 <= cells.size()) return true;
    if (cells.size() != below.size()) return false;
    const std::set<std::string_view> known(below.begin(), below.end());
    const std::set<std::string_view> kinds(unknown.begin(), unknown.end());
    const auto isKnown = [&](std::string_view cell) { return known.contains(cell); };
    return kinds.size() * 2 <= cells.size() || std::ranges::any_of(kinds, isKnown) ||
           (kinds.size() < unknown.size() && !kinds.contains(" ") &&
            std::ranges::any_of(cells,
                                [](std::string_view cell) { return cell == "." || cell == "#"; }));
}

/// Moves the lines of words that stand above the map to `titles`.
void findTitles(MapRows& found) {
    std::vector<TextRow>& rows = found.rows;
    if (rows.empty() || !hasWords(rows.front().text)) return;
    // The first row without letters is surely one of the map. If there is none, the last row is.
    const auto sure = std::find_if(rows.begin(), rows.end() - 1,
                                   [](const TextRow& row) { return !hasWords(row.text); });
    const RowSplitter splitter({sure, rows.end()});
    std::vector<std::string_view> cells;
    splitter.split(sure->text, kMaxGridSide, cells);
    const auto isAsLong = [&](std::string_view row) {
        std::vector<std::string_view> own;
        splitter.split(row, cells.size() + 1, own);
        return row.size() == sure->text.size() ||
               (own.size() == cells.size() && !splitter.isPacked() &&
                row.find_first_of(";\t,|") != std::string_view::npos);
    };
    const auto first = std::find_if(rows.begin(), sure, [&](const TextRow& row) {
        return looksLikeMapRow(row.text, splitter, cells) ||
               (hasWords(sure->text) && isAsLong(row.text));
    });
    // Only a row that is followed by its like can vouch for a map that is all letters.
    if (first == sure && hasWords(sure->text) && rows.size() > 2) return;
    found.titles.assign(rows.begin(), first);
    rows.erase(rows.begin(), first);
}

/// Whether commas stand among packed cells, as in "#.,,.#", and not between cells.
bool hasPackedCellsAndCommas(std::string_view row) {
    const auto isRun = [](std::string_view piece) {
        return piece.find("..") != std::string_view::npos ||
               (piece.size() > 1 && piece.find('#') != std::string_view::npos && !hasWords(piece));
    };
    return row.find(',') != std::string_view::npos &&
           row.find_first_of(";\t| \"") == std::string_view::npos &&
           std::ranges::any_of(split(row.substr(0, 4096), ","), isRun);
}

/// Whether the comma is a tile, such as grass. The rows then have one length, and it does not
/// merely end each of them.
bool areCommasTiles(std::span<const TextRow> rows) {
    const auto hasOtherLength = [&](const TextRow& row) {
        return row.text.size() != rows.front().text.size();
    };
    const auto showsTiles = [&](const TextRow& row) {
        return hasPackedCellsAndCommas(row.text) &&
               (row.text.find(',') + 1 < row.text.size() || !rows.front().text.ends_with(',') ||
                !rows.back().text.ends_with(','));
    };
    return rows.size() > 1 && std::ranges::none_of(rows, hasOtherLength) &&
           std::ranges::any_of(rows.first(std::min<std::size_t>(rows.size(), 100)), showsTiles);
}

/// Whether a line of separators, such as "|  |", is a row of cells and no empty row of a table.
bool continuesPackedRows(std::string_view line, std::string_view above) {
    return line.size() > 1 && line.size() == above.size() && !trim(line).empty() &&
           ((above.find_first_of(kSeparators) == std::string_view::npos && !hasWords(above)) ||
            hasPackedCellsAndCommas(above));
}

/// "1.5," is one decimal before a separator, where "0110," is packed cells and a stray comma.
bool isLoneDecimal(std::string_view row) {
    const std::string_view cell = trim(row, kSeparators);
    return trim(row).size() > cell.size() && cell.find('.') != std::string_view::npos &&
           isDigit(cell.front()) && isDigit(cell.back()) && parseNumber(cell);
}

} // namespace

Error rowTooLong() {
    return {concat("the row is past the limit of ", kMaxGridSide, " cells",
                   flagAdvice("; --width N folds one long row"))};
}

bool isMapSymbol(std::string_view cell) {
    return cell.size() == 1 && std::string_view(".#SGsg").find(cell[0]) != std::string_view::npos;
}

RowSplitter::RowSplitter(std::span<const TextRow> rows) {
    keepsEnds_ = areCommasTiles(rows);
    if (rows.empty() || keepsEnds_) return;
    const std::string_view first = trim(rows.front().text, kSeparators);
    for (const char separator : kSeparators) {
        const std::size_t found = first.find(separator);
        // In "1,\t2" the tab only lines the columns up.
        if (found == std::string_view::npos || (separator == '\t' && first[found - 1] == ','))
            continue;
        separator_ = separator;
        return;
    }
    const bool isOneColumn =
        std::ranges::all_of(rows, [](const TextRow& row) { return isLoneDecimal(row.text); });
    if (isOneColumn)
        separator_ = trim(rows.front().text).back();
    else if (first.find("e+") != std::string_view::npos ||
             first.find("e-") != std::string_view::npos)
        separator_ = ' ';
}

std::size_t RowSplitter::split(std::string_view row, std::size_t limit,
                               std::vector<std::string_view>& cells) const {
    cells.clear();
    const std::string_view content = keepsEnds_ ? row : trim(row, kSeparators);
    if (isPacked()) {
        for (std::size_t begin = 0, end = 0; begin < content.size() && cells.size() < limit;
             begin = end) {
            for (++end; end < content.size() && continuesCharacter(content[end]);) ++end;
            cells.push_back(content.substr(begin, end - begin));
        }
        return 0;
    }
    const auto isBreak = [this](char c) {
        return c == separator_ || (separator_ == ' ' && c == '\t');
    };
    for (std::size_t begin = 0, end = 0; begin < content.size() && cells.size() < limit;
         begin = end + 1) {
        for (end = begin; end < content.size() && !isBreak(content[end]);) ++end;
        std::string_view cell = content.substr(begin, end - begin);
        if (cell.size() > 1) cell = trim(cell, " \t");
        if (cell.size() > 1 && cell.front() == '"' && cell.back() == '"')
            cell = cell.substr(1, cell.size() - 2);
        if (!cell.empty() || separator_ != ' ') cells.push_back(cell);
    }
    if (separator_ == ' ') return 0;
    return static_cast<std::size_t>(std::count(row.data(), content.data(), separator_));
}

Result<MapRows> findMapRows(std::string_view text, std::size_t maxRows) {
    MapRows found;
    std::vector<TextRow>& rows = found.rows;
    LineReader lines(text);
    while (const auto line = lines.next()) {
        const std::string_view content = trim(*line, kSeparators);
        if (content.empty() && (rows.empty() || !continuesPackedRows(*line, rows.back().text)))
            continue;
        if (isComment(content) || content.starts_with("```")) continue;
        if (rows.size() == maxRows + kMaxTitleLines)
            return errorAtLine(lines.number(),
                               concat("the map is past the limit of ", maxRows, " rows"));
        rows.push_back({*line, lines.number()});
    }
    findTitles(found);
    return found;
}

} // namespace pathscope::detail
