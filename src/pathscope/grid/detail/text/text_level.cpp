#include "pathscope/grid/detail/text/text_level.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/text/text_literal.hpp"

#include <algorithm>
#include <functional>

namespace pathscope::detail {

namespace {

void noteTitles(const MapRows& found, TextLevel& level) {
    if (!found.titles.empty())
        level.notes.push_back(concat("Skipped ", countOf(found.titles.size(), "line"),
                                     " above the map: ", inQuotes(trim(found.titles[0].text)),
                                     found.titles.size() > 1 ? " and on." : "."));
}

Result<TextLevel> readPlainRows(const Result<MapRows>& found, const TextReading& how) {
    if (!found) return found.error();
    auto level = readMapRows(found->rows, RowSplitter(found->rows), how);
    if (level) noteTitles(*found, *level);
    return level;
}

/// Whether the cells that nobody knows could be tile types, and are not pieces of other text.
bool hasLikelyTypes(const TextLevel& level) {
    const auto isName = [](const TileType& type) {
        return !type.needsCost || type.name.size() == 1 || parseNumber(type.name) ||
               type.name.find_first_of("#[]{}()\"=|:") == std::string::npos;
    };
    const auto isLongWord = [](const TileType& type) {
        return type.needsCost && type.name.size() > 1 && isLetter(type.name[0]) && type.count == 1;
    };
    return level.tiles && std::ranges::all_of(level.tiles->types, isName) &&
           (level.map.grid.height() > 1 || !std::ranges::all_of(level.tiles->types, isLongWord));
}

/// Gives the unknown types a likely terrain for the preview: the commonest is ground, if nothing
/// else is.
void guessGround(TextLevel& level) {
    std::vector<TileType>& types = level.tiles->types;
    if (std::ranges::any_of(
            types, [](const TileType& type) { return !type.needsCost && type.usual == Terrain{}; }))
        return;
    std::ranges::max_element(types, {}, [](const TileType& type) {
        return type.needsCost ? type.count + 1 : 0;
    })->usual = Terrain{};
}

/// The rows of a drawing, without the indent that they share, and padded to one length. Editors
/// drop the spaces at a line's end.
std::vector<std::string> evenRows(std::span<const TextRow> rows) {
    const auto length = [](std::string_view row) {
        return static_cast<std::size_t>(
            std::ranges::count_if(row, std::not_fn(continuesCharacter)));
    };
    std::size_t indent = SIZE_MAX;
    std::size_t width = 0;
    for (const TextRow& row : rows) {
        indent = std::min(indent, row.text.find_first_not_of(' '));
        width = std::max(width, length(row.text.substr(0, row.text.find_last_not_of(' ') + 1)));
    }
    std::vector<std::string> even;
    if (width > kMaxGridSide) return even;
    for (const TextRow& row : rows) {
        const std::string_view drawn = row.text.substr(0, row.text.find_last_not_of(' ') + 1);
        even.push_back(concat(drawn.substr(indent), std::string(width - length(drawn), ' ')));
    }
    return even;
}

/// The lines from the map's first row to its last. In a drawing, "|   |" is no empty row.
std::vector<TextRow> linesOfDrawing(std::string_view text, const MapRows& found) {
    std::vector<TextRow> rows;
    LineReader lines(text);
    for (auto line = lines.next(); line && !found.rows.empty(); line = lines.next())
        if (lines.number() >= found.rows.front().line && lines.number() <= found.rows.back().line &&
            !trim(*line).empty() && !line->starts_with("//") && rows.size() <= kMaxGridSide)
            rows.push_back({*line, lines.number()});
    return rows;
}

/// Reads a map whose walls are drawn side by side, and whose floor is spaces.
Result<TextLevel> readDrawing(std::span<const TextRow> lines) {
    const auto hasWall = [](const TextRow& row) {
        return std::ranges::adjacent_find(row.text,
                                          [](char a, char b) {
                                              return a == b && a != ' ' && a != '.' && !isDigit(a);
                                          }) != row.text.end() ||
               row.text.find("██") != std::string_view::npos;
    };
    const auto hasFloor = [](const TextRow& row) {
        return trim(row.text).find(' ') != std::string_view::npos;
    };
    const auto isOnlyBars = [](const TextRow& row) { return trim(row.text, "| ").empty(); };
    if (lines.size() < 2 || !hasWall(lines.front()) || std::ranges::none_of(lines, hasFloor) ||
        (!hasWall(lines.back()) && std::ranges::none_of(lines, isOnlyBars)))
        return Error{};
    const std::vector<std::string> texts = evenRows(lines);
    std::vector<TextRow> rows;
    rows.reserve(texts.size());
    for (const std::string& text : texts) rows.push_back({text, lines[rows.size()].line});
    auto level = readMapRows(rows, RowSplitter::forDrawing(), {{}, TileReading::Any});
    // Prose has spaces too, but no drawing has so many kinds of cells.
    constexpr std::size_t kMostKinds = 20;
    if (!level || !level->tiles || level->tiles->types.size() > kMostKinds) return Error{};
    std::vector<TileType>& types = level->tiles->types;
    TileType& space = *std::ranges::find(types, "space", &TileType::name);
    space.usual = Terrain{};
    // Beside dots, a space may be floor or the void around the map.
    space.needsCost = space.countsAsOther = std::ranges::any_of(
        rows, [](const TextRow& row) { return row.text.find('.') != std::string_view::npos; });
    if (!space.needsCost) level->notes.emplace_back("Spaces are free ground.");
    return level;
}

Result<TextLevel> withPreview(Result<TextLevel> level) {
    guessGround(*level);
    level->map.grid = level->tiles->gridWith({});
    return level;
}

} // namespace

Result<TextLevel> readTextLevel(std::string_view text, const TextMapOptions& options,
                                bool withTypes) {
    const TextReading known{options, withTypes ? TileReading::Known : TileReading::None};
    const auto found = findMapRows(text, maxRowsFor(options));
    auto strict = readPlainRows(found, known);
    if (strict) return strict;
    // A title with brackets, or a quoted cell, does not make a mistake below it one of source code.
    const bool isCode = mayBeLiteral(text) &&
                        (!found || (!found->rows.empty() && endsLikeCode(found->rows.back().text)));
    if (mayBeLiteral(text))
        if (auto literal = readLiteralMap(text, known); literal || isCode)
            strict = std::move(literal);
    if (strict || !withTypes) return strict;

    const TextReading any{options, TileReading::Any};
    auto lenient = isCode ? readLiteralMap(text, any) : readPlainRows(found, any);
    const auto drawnRows = !isCode && found && options.width == 0 ? linesOfDrawing(text, *found)
                                                                  : std::vector<TextRow>();
    if (auto drawing = readDrawing(drawnRows)) {
        noteTitles(*found, *drawing);
        return withPreview(std::move(drawing));
    }
    // A cell that is merely unknown may be a tile type, so it is not what keeps this map from
    // opening.
    if (!lenient) return lenient;
    return hasLikelyTypes(*lenient) ? withPreview(std::move(lenient)) : std::move(strict);
}

Result<TextLevel> readRowsWithTypes(std::span<const TextRow> rows) {
    const RowSplitter splitter(rows);
    auto level = readMapRows(rows, splitter, {{}, TileReading::Known});
    if (level) return level;
    if (auto drawing = readDrawing(rows)) return withPreview(std::move(drawing));
    auto lenient = readMapRows(rows, splitter, {{}, TileReading::Any});
    return lenient && lenient->tiles ? withPreview(std::move(lenient)) : std::move(level);
}

} // namespace pathscope::detail
