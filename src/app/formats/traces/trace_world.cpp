#include "app/formats/traces/trace_world.hpp"

#include "app/formats/levels/graph_json.hpp"
#include "app/formats/levels/json_grid.hpp"
#include "app/formats/tile_report.hpp"
#include "app/formats/traces/trace_level.hpp"
#include "app/formats/traces/trace_line.hpp"
#include "app/formats/traces/trace_navmesh.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include "pathscope/trace/detail/map_journal.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::app {

namespace {

/// Reads {"T": "wall", "~": 3}, or a list of "T=wall".
Result<TileTable> readHeaderTiles(const ParsedJson& json) {
    TileTable table;
    const ParsedJson& tiles = memberOf(json, json.contains("tile") ? "tile" : "tiles");
    for (const auto& item : tiles.items()) {
        auto rule = parseTileRule(tiles.is_object() ? concat(item.key(), '=', textOf(item.value()))
                                                    : textOf(item.value()));
        if (auto added = rule ? addTileRule(table, *std::move(rule)) : rule.error(); !added)
            return Error{"\"tiles\": " + added.error().message};
    }
    return table;
}

/// Games mark a wall with -1, 99999 or infinity, which JavaScript writes as null. This makes it 0.
void normalizeCost(ParsedJson& value, TraceWorld& world) {
    if (value.is_string() && !nonFiniteNumber(textOf(value))) return;
    const auto cost = value.is_null() ? HUGE_VAL : asLoggedNumber(value);
    if (!cost || *cost == 0 || (*cost >= kMinCost && *cost <= kMaxCost)) return;
    const bool isTiny = *cost > 0 && *cost < kMinCost;
    value = isTiny ? kMinCost : 0;
    world.notes.insert(isTiny ? "A cell's cost below 0.001 was read as 0.001."
                              : "A cell whose cost is not from 0 to 10,000 was read as a wall.");
}

/// Whether the third item of an edge is a cost that nothing could pay, such as infinity.
bool isImpassable(const ParsedJson& edge) {
    const auto cost = itemsOf(edge).size() == 3 ? asLoggedNumber(edge[2]) : std::nullopt;
    return cost && (std::isnan(*cost) || *cost > kMaxEdgeCost);
}

Result<Grid> readHeaderGraph(ParsedJson& json) {
    if (memberOf(json, "edges").is_array())
        std::erase_if(json["edges"].get_ref<ParsedJson::array_t&>(), isImpassable);
    const auto graph = memberOf(json, "faces").is_null() ? readGraph(json) : readNavmeshFaces(json);
    if (!graph) return Error{"in \"graph\", " + graph.error().message};
    return Grid::fromGraph(*graph);
}

Result<Grid> readHeaderMap(ParsedJson& header, TraceWorld& world) {
    const auto table = readHeaderTiles(header);
    if (!table) return table.error();
    // With a table, the numbers are the names of tiles.
    for (ParsedJson& row : header["map"])
        if (row.is_array() && table->empty())
            for (ParsedJson& cost : row) normalizeCost(cost, world);
    return gridFrom(header["map"], *table);
}

Result<void> readWorldMap(ParsedJson& header, TraceWorld& world) {
    const bool hasGraph = !memberOf(header, "graph").is_null();
    const bool hasMap = !memberOf(header, "map").is_null();
    if (!hasGraph && !hasMap && world.isLost)
        return Error{"its map is on an earlier line that could not be read"};
    if (!hasGraph && !hasMap)
        return world.level && !world.hasOwnMap ? checkTilesAreClear(world.level->scene)
                                               : Result<void>();
    world.isLost = true;
    if (hasGraph && hasMap) return Error{R"(a header has a "map" or a "graph", not both)"};
    auto grid = hasGraph ? readHeaderGraph(header["graph"]) : readHeaderMap(header, world);
    if (!grid) return grid.error();
    world.isLost = false;
    if (!std::exchange(world.hasOwnMap, true) && world.level) {
        world.notes.insert(world.level->describeOwnMap(*grid));
        world.edges.clear();
    }
    if (world.grid && world.edits.edits == 0 && *world.grid == *grid) return {};
    world.grid = std::make_shared<Grid>(*std::move(grid));
    world.edits = {};
    return {};
}

Result<void> readWorldEdges(ParsedJson& header, TraceWorld& world) {
    if (memberOf(header, "edges").is_null()) return {};
    for (ParsedJson& edge : header["edges"])
        if (isImpassable(edge)) edge[2] = nullptr;
    auto edges = readEdges(header["edges"]);
    if (!edges) return edges.error();
    world.edges = *std::move(edges);
    return {};
}

/// Gives the options those of the world's edges that its map has a place for. One with an end in a
/// wall has, and is closed.
void takeEdges(TraceWorld& world, SearchOptions& options) {
    if (!world.grid || world.edges.empty()) return;
    options.edges = world.edges;
    if (placeEdges(world.grid->data(), options)) return;
    SearchOptions alone = options;
    std::erase_if(options.edges, [&](const Edge& edge) {
        alone.edges = {edge};
        if (placeEdges(world.grid->data(), alone)) return false;
        // A blocked link is simply no link.
        if (edge.cost)
            world.notes.insert("An edge that does not join two places of the map was left out.");
        return true;
    });
}

/// The level's map is numbered as the level numbers it, unless the header says otherwise.
void takeLevelNumbering(const ParsedJson& header, const TraceWorld& world, RecordedSearch& search) {
    if (!world.level || world.hasOwnMap) return;
    const Scene& level = world.level->scene;
    SearchOptions& options = search.options;
    if (!header.contains("origin")) options.origin = level.options.origin;
    if (options.origin != level.options.origin) return;
    if (!header.contains("offset")) options.offset = level.offset;
    if (!header.contains("hex")) options.movement.hex = level.options.movement.hex;
}

} // namespace

TraceWorld TraceWorld::on(std::shared_ptr<const TraceLevel> level, bool isInLevelPixels) {
    TraceWorld world;
    if (!level) return world;
    world.grid = {level, &level->scene.grid};
    world.edges = level->scene.options.edges;
    if (isInLevelPixels) {
        world.cellSize = level->cellSize;
        world.notes.insert(concat("The trace gives no cell_size, and its places fit the pixels of ",
                                  level->scene.name, ", whose cells are ", level->cellSize->width,
                                  'x', level->cellSize->height, '.'));
    }
    world.level = std::move(level);
    world.isInLevelPixels = isInLevelPixels;
    return world;
}

Result<void> readCellSize(const ParsedJson& json, std::optional<CellSize>& cellSize) {
    const ParsedJson& size = memberOf(json, "cell_size");
    const ParsedJson& origin = memberOf(json, "world_origin");
    if (size.is_null() && origin.is_null()) return {};
    CellSize units = cellSize.value_or(CellSize{});
    if (!size.is_null()) {
        const auto sides = asLoggedPoint(size.is_array() ? size : ParsedJson::array({size, size}));
        if (!sides || std::min(sides->x, sides->y) <= 0)
            return Error{R"("cell_size" is not a number above 0, or [x, y] of two)"};
        units.width = sides->x;
        units.height = sides->y;
    }
    const auto corner = origin.is_null() ? units.origin : asLoggedPoint(origin);
    if (!corner) return Error{R"("world_origin" is not [x, y])"};
    units.origin = *corner;
    cellSize = units;
    return {};
}

std::optional<double> asLoggedNumber(const ParsedJson& value) {
    if (value.is_number()) return value.get<double>();
    const auto number = parseNumber(textOf(value));
    return number ? number : nonFiniteNumber(textOf(value));
}

std::optional<GraphPoint> asLoggedPoint(const ParsedJson& value) {
    std::vector<double> numbers;
    for (const ParsedJson& item : itemsOf(value))
        if (const auto number = asLoggedNumber(item); number && std::isfinite(*number))
            numbers.push_back(*number);
    if (numbers.size() != value.size() || numbers.size() < 2 || numbers.size() > 3)
        return std::nullopt;
    return GraphPoint{numbers[0], numbers[1], numbers.size() == 3 ? numbers[2] : 0};
}

Result<void> readTraceEdits(const ParsedJson& edits, const SearchOptions& options,
                            TraceWorld& world) {
    if (edits.is_null() || (edits.is_array() && edits.empty())) return {};
    if (!edits.is_array() || !world.grid || world.grid->graph() != nullptr)
        return Error{R"("edits" must be a list of [x, y, terrain], on a "map")"};
    if (!world.edits.journal)
        world.edits.journal = std::make_shared<MapJournal>(world.grid, SearchOptions{});
    const Coordinates coordinates = world.grid->data().coordinates(options.origin, options.offset);
    Result<void> applied;
    for (const ParsedJson& edit : itemsOf(edits)) {
        const auto parts = itemsOf(edit);
        const auto cell = parts.size() == 3 ? asCell({parts[0], parts[1]}) : std::nullopt;
        ParsedJson cost = cell ? parts[2] : ParsedJson(false);
        normalizeCost(cost, world);
        const auto terrain = Terrain::withCost(asLoggedNumber(cost).value_or(-1));
        if (!cell || !terrain)
            applied = Error{concat("edit ", &edit - itemsOf(edits).data() + 1,
                                   " is not [x, y, terrain], with 0 for a wall")};
        else if (!world.grid->contains(coordinates.toGrid(*cell)))
            world.notes.insert("An edit outside the map was left out.");
        else if (world.edits.journal->add({coordinates.toGrid(*cell), *terrain}))
            ++world.edits.edits;
    }
    return applied;
}

Result<void> readTraceWorld(ParsedJson& header, TraceWorld& world, RecordedSearch& search) {
    // Later searches need every part, so a bad one does not keep the others from being read.
    const Result<void> map = readWorldMap(header, world);
    takeLevelNumbering(header, world, search);
    for (const Result<void>& read :
         {map, readTraceEdits(memberOf(header, "edits"), search.options, world),
          readWorldEdges(header, world), readCellSize(header, world.cellSize)})
        if (!read) return read;
    takeEdges(world, search.options);
    search.grid = world.grid;
    search.pendingEdits = world.edits;
    search.cellSize = world.cellSize;
    return {};
}

} // namespace pathscope::app
