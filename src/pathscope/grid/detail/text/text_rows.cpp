#include "pathscope/grid/detail/text/text_rows.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"

#include <algorithm>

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

bool isComment(std::string_view line) {
    return line.starts_with("//") || (line.starts_with("# ") && hasWords(line));
}

/// A first row with a typing mistake must be reported, not skipped as a title: it is mostly
/// cells, and as long as the row below.
bool looksLikeMapRow(std::string_view line, const RowSplitter& splitter, std::size_t width) {
    std::vector<std::string_view> cells;
    splitter.split(line, width + 2, cells);
    const auto valid = static_cast<std::size_t>(std::ranges::count_if(
        cells, [](std::string_view cell) { return isMapSymbol(cell) || parseNumber(cell); }));
    return valid * 2 >= cells.size() && cells.size() >= width && cells.size() <= width + 1;
}

void dropTitles(std::vector<TextRow>& rows) {
    const auto first =
        std::ranges::find_if(rows, [](const TextRow& row) { return !hasWords(row.text); });
    if (first == rows.end()) return;
    const RowSplitter splitter({first, rows.end()});
    std::vector<std::string_view> cells;
    splitter.split(first->text, kMaxGridSide, cells);
    rows.erase(rows.begin(), std::find_if(rows.begin(), first, [&](const TextRow& row) {
                   return looksLikeMapRow(row.text, splitter, cells.size());
               }));
}

/// "1.5," is one decimal before a separator, where "0110," is packed cells and a stray comma.
bool isLoneDecimal(std::string_view row) {
    const std::string_view cell = trim(row, kSeparators);
    return trim(row).size() > cell.size() && cell.find('.') != std::string_view::npos &&
           isDigit(cell.front()) && isDigit(cell.back()) && parseNumber(cell);
}

} // namespace

Error rowTooLong() {
    return {concat("the row is past the limit of ", kMaxGridSide,
                   " cells; --width N folds one long row")};
}

bool isMapSymbol(std::string_view cell) {
    return cell.size() == 1 && std::string_view(".#SGsg").find(cell[0]) != std::string_view::npos;
}

RowSplitter::RowSplitter(std::span<const TextRow> rows) {
    if (rows.empty()) return;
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
    const std::string_view content = trim(row, kSeparators);
    if (isPacked()) {
        for (std::size_t i = 0; i < content.size() && i < limit; ++i)
            cells.push_back(content.substr(i, 1));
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

Result<std::vector<TextRow>> findMapRows(std::string_view text, std::size_t maxRows) {
    std::vector<TextRow> rows;
    LineReader lines(text);
    while (const auto line = lines.next()) {
        const std::string_view content = trim(*line, kSeparators);
        if (content.empty() || isComment(content) || content.starts_with("```")) continue;
        if (rows.size() == maxRows + kMaxTitleLines)
            return errorAtLine(lines.number(),
                               concat("the map is past the limit of ", maxRows, " rows"));
        rows.push_back({*line, lines.number()});
    }
    dropTitles(rows);
    return rows;
}

} // namespace pathscope::detail
