#include "pathscope/grid/text_map.hpp"

#include "pathscope/base/detail/background.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/text/text_literal.hpp"
#include "pathscope/grid/detail/text/text_rows.hpp"

#include <algorithm>

namespace pathscope {

namespace detail {

namespace {

constexpr std::size_t kMaxSide = kMaxGridSide;

/// Turns the texts of cells into terrain, in reading order.
class CellReader {
public:
    CellReader(bool numbersAlone, bool decimalComma, double wall, std::size_t expectedCells)
        : numbersAlone_(numbersAlone), decimalComma_(decimalComma), wall_(numbersAlone ? wall : 0) {
        cells_.reserve(expectedCells);
        for (std::size_t digit = 0; digit < digits_.size(); ++digit)
            digits_[digit] = terrainOf(static_cast<double>(digit));
    }

    Result<void> add(std::string_view text) {
        if (text.size() == 1) {
            const char c = text[0];
            if (c == '.' || c == '#') return addTerrain(c == '#' ? Terrain::wall() : Terrain{});
            if (c == 'S' || c == 's') return addEndpoint(start_, "start (S)");
            if (c == 'G' || c == 'g') return addEndpoint(goal_, "goal (G)");
            if (isDigit(c))
                if (const auto terrain = digits_[static_cast<std::size_t>(c - '0')])
                    return addTerrain(*terrain);
        }
        return addNumber(text);
    }

    std::size_t count() const { return cells_.size(); }

    Result<TextMap> finish(std::size_t width) {
        const auto height = static_cast<int>(cells_.size() / width);
        auto grid = Grid::fromTerrain(static_cast<int>(width), height, std::move(cells_));
        if (!grid) return grid.error();
        TextMap map{*std::move(grid), {}, {}};
        if (start_) map.start = map.grid.data().cellAt(*start_);
        if (goal_) map.goal = map.grid.data().cellAt(*goal_);
        return map;
    }

private:
    std::optional<Terrain> terrainOf(double number) const {
        if (number == 0 && !numbersAlone_) return std::nullopt;
        if (number == wall_) return Terrain::wall();
        return number == 0 ? Terrain{} : Terrain::withCost(number);
    }

    Result<void> addTerrain(Terrain terrain) {
        cells_.push_back(terrain);
        return {};
    }

    Result<void> addEndpoint(std::optional<std::size_t>& endpoint, std::string_view name) {
        if (endpoint) return Error{concat("this is a second ", name)};
        endpoint = cells_.size();
        return addTerrain({});
    }

    Result<void> addNumber(std::string_view text) {
        if (text.empty())
            return Error{"the cell is empty; write 0 for a wall or 1 for free ground"};
        auto number = parseNumber(text);
        if (!number && decimalComma_) {
            std::string dotted(text);
            std::ranges::replace(dotted, ',', '.');
            number = parseNumber(dotted);
        }
        if (!number) {
            const bool partOfCharacter =
                text.size() == 1 && static_cast<unsigned char>(text[0]) >= 0x80;
            return Error{(partOfCharacter ? "this character" : inQuotes(text)) +
                         " is not a cell; use . # S G or a number"};
        }
        if (const auto terrain = terrainOf(*number)) return addTerrain(*terrain);
        if (*number == 0) return Error{"0 has no meaning beside . and #; write # for a wall"};
        return Error{
            concat("the terrain cost ", inQuotes(text), " is not between 0.001 and 10000",
                   *number < 0 ? concat("; if it means wall, pass --wall ", *number) : "")};
    }

    bool numbersAlone_;
    bool decimalComma_;
    double wall_;
    std::array<std::optional<Terrain>, 10> digits_;
    std::vector<Terrain> cells_;
    std::optional<std::size_t> start_;
    std::optional<std::size_t> goal_;
};

bool hasOnlyNumbers(std::span<const TextRow> rows, const RowSplitter& splitter) {
    return std::ranges::none_of(rows, [&](const TextRow& row) {
        const std::string_view text = row.text;
        for (std::size_t dot = text.find('.'); dot != std::string_view::npos;
             dot = text.find('.', dot + 1)) {
            const bool inNumber = (dot > 0 && isDigit(text[dot - 1])) ||
                                  (dot + 1 < text.size() && isDigit(text[dot + 1]));
            if (splitter.isPacked() || !inNumber) return true;
        }
        return text.find('#') != std::string_view::npos;
    });
}

/// Reads a row of any length a piece at a time, since a folded map may be one very long row.
Result<void> readFoldedRow(TextRow row, const RowSplitter& splitter, std::size_t maxCells,
                           CellReader& reader) {
    std::vector<std::string_view> cells;
    for (std::string_view rest = row.text;;) {
        splitter.split(rest, kMaxSide + 1, cells);
        const bool more = cells.size() > kMaxSide;
        if (more) {
            const char* next = cells.back().data();
            rest = row.text.substr(static_cast<std::size_t>(next - row.text.data()) -
                                   (next[-1] == '"' ? 1 : 0));
            cells.pop_back();
        }
        if (reader.count() + cells.size() > maxCells)
            return errorAtLine(row.line,
                               concat("the map is past the limit of ", kMaxSide, " rows"));
        for (const std::string_view cell : cells)
            if (auto added = reader.add(cell); !added)
                return errorAtLine(row.line, added.error().message);
        if (!more) return {};
    }
}

Result<TextMap> readFolded(std::span<const TextRow> rows, const RowSplitter& splitter,
                           const TextMapOptions& options) {
    const auto width = static_cast<std::size_t>(options.width);
    CellReader reader(hasOnlyNumbers(rows, splitter), splitter.allowsDecimalComma(), options.wall,
                      0);
    for (const TextRow& row : rows)
        if (auto read = readFoldedRow(row, splitter, width * kMaxSide, reader); !read)
            return read.error();
    if (reader.count() % width != 0)
        return errorAtLine(rows.back().line, concat(countOf(reader.count(), "cell"),
                                                    " do not fold into rows of ", width));
    return reader.finish(width);
}

} // namespace

Result<TextMap> readMapRows(std::span<const TextRow> rows, const RowSplitter& splitter,
                            const TextMapOptions& options) {
    if (rows.empty()) return errorAtLine(1, "there is no map here; write one row of cells a line");
    if (options.width != 0) {
        if (auto size = checkGridSize(options.width, 1); !size) return size.error();
        return readFolded(rows, splitter, options);
    }

    std::vector<std::string_view> cells;
    const std::size_t indent = splitter.split(rows[0].text, kMaxSide + 1, cells);
    const std::size_t width = cells.size();
    if (width > kMaxSide) return errorAtLine(rows[0].line, rowTooLong().message);
    if (width == 0) return errorAtLine(rows[0].line, "the row has no cells");
    if (rows.size() > kMaxSide)
        return errorAtLine(rows[kMaxSide].line,
                           concat("the map is past the limit of ", kMaxSide, " rows"));

    CellReader reader(hasOnlyNumbers(rows, splitter), splitter.allowsDecimalComma(), options.wall,
                      width * rows.size());
    for (const TextRow& row : rows) {
        allowPause();
        const std::size_t rowIndent = splitter.split(row.text, kMaxSide + 1, cells);
        for (std::size_t column = 0; column < cells.size(); ++column)
            if (auto added = reader.add(cells[column]); !added)
                return Error{
                    concat("line ", row.line, ", cell ", column + 1, ": ", added.error().message)};
        if (cells.size() != width)
            return errorAtLine(row.line, concat("the row has ", countOf(cells.size(), "cell"),
                                                ", but line ", rows[0].line, " has ", width));
        if (rowIndent != indent)
            return errorAtLine(row.line, concat("the row starts in another column than line ",
                                                rows[0].line, "; is a cell empty?"));
    }
    return reader.finish(width);
}

} // namespace detail

Result<TextMap> readTextMap(std::string_view text, const TextMapOptions& options) {
    const auto rows = detail::findMapRows(text, detail::maxRowsFor(options));
    auto plain =
        rows ? detail::readMapRows(*rows, detail::RowSplitter(*rows), options) : rows.error();
    if (plain || !detail::mayBeLiteral(text)) return plain;
    auto literal = detail::readLiteralMap(text, options);
    // A title with brackets, or a quoted cell, does not make a mistake below it one of source code.
    const bool isCode = !rows || (!rows->empty() && detail::endsLikeCode(rows->back().text));
    return literal || isCode ? std::move(literal) : std::move(plain);
}

} // namespace pathscope
