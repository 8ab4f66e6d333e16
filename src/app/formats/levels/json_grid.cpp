#include "app/formats/levels/json_grid.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/grid/detail/text/text_level.hpp"
#include "pathscope/grid/detail/text/text_rows.hpp"
#include <deque>

namespace pathscope::app {

namespace {

Result<Grid> gridFromNumbers(std::span<const ParsedJson> rows) {
    const std::size_t width = rows.front().size();
    if (auto size = checkGridSize(static_cast<std::int64_t>(width), std::ssize(rows)); !size)
        return size.error();
    std::vector<Terrain> cells;
    for (const ParsedJson& row : rows) {
        const std::string where = concat("in \"map\", row ", &row - rows.data() + 1);
        if (itemsOf(row).size() != width)
            return Error{
                concat(where, " does not have the first row's ", countOf(width, "number"))};
        for (const ParsedJson& cost : row) {
            const auto terrain =
                cost.is_number() ? Terrain::withCost(cost.get<double>()) : std::nullopt;
            if (!terrain)
                return Error{
                    where +
                    " holds something other than 0 for a wall or a cost from 0.001 to 10000"};
            cells.push_back(*terrain);
        }
    }
    return Grid::fromTerrain(static_cast<int>(width), static_cast<int>(rows.size()),
                             std::move(cells));
}

} // namespace

std::optional<Cell> asCell(const ParsedJson& value) {
    const auto pair = itemsOf(value);
    const auto x = pair.size() == 2 ? integerOf(pair[0]) : std::nullopt;
    const auto y = pair.size() == 2 ? integerOf(pair[1]) : std::nullopt;
    constexpr std::int64_t kMaxCoordinate = 1'000'000'000;
    if (!x || !y || std::min(*x, *y) < -kMaxCoordinate || std::max(*x, *y) > kMaxCoordinate)
        return std::nullopt;
    return Cell{static_cast<int>(*x), static_cast<int>(*y)};
}

Result<Cell> cellFrom(const ParsedJson& object, const char* key) {
    if (const auto cell = asCell(memberOf(object, key))) return *cell;
    return Error{concat('"', key, "\" is not [x, y]")};
}

Result<Grid> gridFrom(const ParsedJson& rows, const TileTable& table) {
    const bool hasLists = !itemsOf(rows).empty() && rows[0].is_array();
    if (hasLists && table.empty() && (rows[0].empty() || !rows[0][0].is_string()))
        return gridFromNumbers(itemsOf(rows));
    // A row may be a list of characters, as list(text) makes one.
    std::deque<std::string> joined;
    std::vector<TextRow> texts;
    for (const ParsedJson& row : itemsOf(rows)) {
        if (hasLists && row.is_array()) {
            std::string& text = joined.emplace_back();
            for (const ParsedJson& cell : itemsOf(row))
                text += textOf(cell) + (row.size() > 1 ? "," : "");
            texts.push_back({trim(text, ","), texts.size() + 1});
            continue;
        }
        if (!row.is_string()) return Error{"\"map\" is not a list of text rows"};
        texts.push_back({row.get_ref<const std::string&>(), texts.size() + 1});
    }
    auto map =
        table.empty() ? readMapRows(texts, RowSplitter(texts), {}) : readRowsWithTypes(texts);
    if (!map) return Error{"in \"map\", " + map.error().message};
    if (!map->tiles) return std::move(map->map.grid);
    if (const auto unclear = map->tiles->unclearTypes(table); !unclear.empty())
        return Error{concat("in \"map\", ", inQuotes(map->tiles->types[unclear.front()].name),
                            " has no cost in \"tiles\"")};
    return map->tiles->gridWith(table);
}

} // namespace pathscope::app
