#include "pathscope/grid/detail/text/cell_reader.hpp"

#include "pathscope/base/detail/background.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"

#include "pathscope/base/detail/flag_advice.hpp"
#include <algorithm>
#include <array>

namespace pathscope::detail {

namespace {

constexpr std::size_t kMaxSide = kMaxGridSide;

/// A map with more kinds of unknown cells is more likely some other text.
constexpr std::size_t kMaxUnknownTypes = 4096;

/// Turns the texts of cells into terrain and tile types, in reading order.
class CellReader {
public:
    CellReader(bool numbersAlone, bool decimalComma, const TextReading& how,
               std::size_t expectedCells)
        : numbersAlone_(numbersAlone), decimalComma_(decimalComma), reading_(how.tiles),
          wall_(numbersAlone ? how.options.wall : 0) {
        cells_.reserve(expectedCells);
        if (reading_ != TileReading::None) tiles_.emplace();
    }

    Result<void> add(std::string_view text, std::size_t line) {
        if (text.size() != 1 || !isLetter(text[0]) || !isMapSymbol(text) ||
            repeated_.find(text[0]) != std::string::npos)
            return addKind(text, line);
        const bool isStart = text == "S" || text == "s";
        if (std::exchange(isStart ? start_ : goal_, cells_.size()))
            return Error{concat("this is a second ", isStart ? "start (S)" : "goal (G)")};
        return addKind(".", line);
    }

    /// Where a letter is used for many cells, as "g" for grass, it is a type and marks no place.
    void findRepeatedLetters(std::span<const TextRow> rows) {
        if (reading_ != TileReading::Any) return;
        for (const char letter : {'S', 's', 'G', 'g'}) {
            std::ptrdiff_t count = 0;
            for (const TextRow& row : rows) count += std::ranges::count(row.text, letter);
            if (count > 1) repeated_ += letter;
        }
    }

    std::size_t count() const { return cells_.size(); }

    Result<TextLevel> finish(std::size_t width) {
        const auto height = static_cast<int>(cells_.size() / width);
        auto grid = Grid::fromTerrain(static_cast<int>(width), height, std::move(cells_));
        if (!grid) return grid.error();
        TextLevel level{{*std::move(grid), {}, {}}};
        if (start_) level.map.start = level.map.grid.data().cellAt(*start_);
        if (goal_) level.map.goal = level.map.grid.data().cellAt(*goal_);
        if (tiles_) level.tiles = std::move(*tiles_).finish(static_cast<int>(width), height);
        return level;
    }

private:
    /// One way of writing a cell.
    struct CellKind {
        Terrain terrain;
        StackIndex stack = kBareGround;
    };

    Result<void> addKind(std::string_view text, std::size_t line) {
        std::optional<CellKind> unlisted;
        std::optional<CellKind>& kind = text.size() == 1
                                            ? characters_[static_cast<unsigned char>(text[0])]
                                        : tiles_ ? words_[std::string(text)]
                                                 : unlisted;
        if (!kind) {
            const auto made = makeKind(text, line);
            if (!made) return made.error();
            kind = *made;
        }
        cells_.push_back(kind->terrain);
        if (tiles_) tiles_->append(kind->stack);
        return {};
    }

    Result<CellKind> makeKind(std::string_view text, std::size_t line) {
        const auto number = numberIn(text);
        const auto terrain = terrainOf(text, number);
        if (!terrain && (reading_ != TileReading::Any || text.empty() || !tiles_))
            return terrain.error();
        if (!terrain && ++unknownTypes_ > kMaxUnknownTypes)
            return Error{concat("the map is past the limit of ", formatCount(kMaxUnknownTypes),
                                " different tile names")};
        CellKind kind{terrain ? *terrain : Terrain::wall()};
        if (!tiles_) return kind;
        const std::string_view name = text == " " ? "space" : text.substr(0, 200);
        TileType type{number ? formatExact(*number + 0.0) : std::string(name), TileKind::Value,
                      kind.terrain};
        type.needsCost = !terrain;
        type.countsAsOther = !terrain || number;
        type.line = line;
        kind.stack = tiles_->addValue(std::move(type));
        if (!tiles_->hasOverflowed()) return kind;
        if (unknownTypes_ > 0) return Error{"the map has too many different cells for a table"};
        tiles_.reset();
        return kind;
    }

    std::optional<double> numberIn(std::string_view text) const {
        const auto number = parseNumber(text);
        if (number || !decimalComma_) return number;
        std::string dotted(text);
        std::ranges::replace(dotted, ',', '.');
        return parseNumber(dotted);
    }

    Result<Terrain> terrainOf(std::string_view text, std::optional<double> number) const {
        if (text == "." || text == "#") return text == "#" ? Terrain::wall() : Terrain{};
        if (text.empty())
            return Error{"the cell is empty; write 0 for a wall or 1 for free ground"};
        if (!number) return Error{inQuotes(text) + " is not a cell; use . # S G or a number"};
        if (*number == 0 && !numbersAlone_)
            return Error{"0 has no meaning beside . and #; write # for a wall"};
        if (*number == wall_) return Terrain::wall();
        if (*number == 0) return Terrain{};
        if (const auto terrain = Terrain::withCost(*number)) return *terrain;
        return Error{concat(
            "the terrain cost ", inQuotes(text), " is not between 0.001 and 10000",
            *number < 0 ? "; if it means wall, " +
                              flagAdvice(concat("pass --wall ", *number), "write 0 in its place")
                        : "")};
    }

    bool numbersAlone_;
    bool decimalComma_;
    TileReading reading_;
    double wall_;
    std::array<std::optional<CellKind>, 256> characters_;
    std::unordered_map<std::string, std::optional<CellKind>> words_;
    std::size_t unknownTypes_ = 0;
    std::string repeated_;
    std::vector<Terrain> cells_;
    std::optional<TileMapBuilder> tiles_;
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
            if (auto added = reader.add(cell, row.line); !added)
                return errorAtLine(row.line, added.error().message);
        if (!more) return {};
    }
}

Result<TextLevel> readFolded(std::span<const TextRow> rows, const RowSplitter& splitter,
                             const TextReading& how) {
    const auto width = static_cast<std::size_t>(how.options.width);
    CellReader reader(hasOnlyNumbers(rows, splitter), splitter.allowsDecimalComma(), how, 0);
    reader.findRepeatedLetters(rows);
    for (const TextRow& row : rows)
        if (auto read = readFoldedRow(row, splitter, width * kMaxSide, reader); !read)
            return read.error();
    if (reader.count() % width != 0)
        return errorAtLine(rows.back().line, concat(countOf(reader.count(), "cell"),
                                                    " do not fold into rows of ", width));
    return reader.finish(width);
}

} // namespace

Result<TextLevel> readMapRows(std::span<const TextRow> rows, const RowSplitter& splitter,
                              const TextReading& how) {
    if (rows.empty()) return errorAtLine(1, "there is no map here; write one row of cells a line");
    if (how.options.width != 0) {
        if (auto size = checkGridSize(how.options.width, 1); !size) return size.error();
        return readFolded(rows, splitter, how);
    }

    std::vector<std::string_view> cells;
    const std::size_t indent = splitter.split(rows[0].text, kMaxSide + 1, cells);
    const std::size_t width = cells.size();
    if (width > kMaxSide) return errorAtLine(rows[0].line, rowTooLong().message);
    if (width == 0) return errorAtLine(rows[0].line, "the row has no cells");
    if (rows.size() > kMaxSide)
        return errorAtLine(rows[kMaxSide].line,
                           concat("the map is past the limit of ", kMaxSide, " rows"));

    CellReader reader(hasOnlyNumbers(rows, splitter), splitter.allowsDecimalComma(), how,
                      width * rows.size());
    reader.findRepeatedLetters(rows);
    for (const TextRow& row : rows) {
        allowPause();
        const std::size_t rowIndent = splitter.split(row.text, kMaxSide + 1, cells);
        for (std::size_t column = 0; column < cells.size(); ++column)
            if (auto added = reader.add(cells[column], row.line); !added)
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

} // namespace pathscope::detail
