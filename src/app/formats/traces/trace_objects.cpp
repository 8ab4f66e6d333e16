#include "app/formats/traces/trace_objects.hpp"

#include "app/formats/levels/graph_json.hpp"
#include "app/formats/levels/json_grid.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include <algorithm>

namespace pathscope::app {

namespace {

Result<double> numberFrom(const ParsedJson& json, const char* key) {
    const ParsedJson& value = memberOf(json, key);
    const auto number = value.is_number() ? value.get<double>() : parseNumber(textOf(value));
    if (!number)
        return Error{concat('"', key, value.is_null() ? "\" is missing" : "\" is not a number")};
    return *number;
}

/// A cell in the user's coordinates, or the cell of a node.
Result<Cell> placeFrom(const ParsedJson& value, std::string_view what, const Grid& grid) {
    if (grid.graph() == nullptr) {
        if (const auto cell = asCell(value)) return *cell;
        return Error{concat(what, " is not [x, y]")};
    }
    const auto whole = value.is_number() ? integerOf(value) : std::nullopt;
    const std::string id = whole ? std::to_string(*whole) : textOf(value);
    if (const auto cell = grid.graph()->find(id)) return *cell;
    return Error{
        id.empty() ? concat(what, " is not the id of a node")
                   : concat(what, " is ", inQuotes(id), ", and no node of the graph has that id")};
}

Result<void> readRules(const ParsedJson& json, RecordedSearch& search) {
    for (const char* key : {"moves", "corner_cutting", "costs", "hex", "terrain_rule", "turn_cost",
                            "origin", "algorithm", "agent_size", "weight", "stop", "reopen"}) {
        const ParsedJson& value = memberOf(json, key);
        if (value.is_null()) continue;
        std::string name = key;
        std::ranges::replace(name, '_', '-');
        std::vector<std::string> parts;
        for (const ParsedJson& item : value.is_array() ? itemsOf(value) : std::span(&value, 1))
            parts.push_back(item.is_number() ? formatExact(item.get<double>()) : textOf(item));
        // Hexes have only one cost, and six moves.
        if (name == "costs" && parts.size() == 1 && parseCost(parts[0])) parts.push_back(parts[0]);
        const std::string text = lowercase(join(parts, ","));
        if (name == "moves" && text == "6") continue;
        const auto set = findOption(name)->set(search.options, text == "a*" ? "astar" : text);
        if (!set && name == "algorithm")
            search.otherAlgorithm = text;
        else if (!set)
            return Error{concat('"', key, "\": ", set.error().message)};
    }
    const auto offset = json.contains("offset") ? cellFrom(json, "offset") : Cell{};
    if (!offset) return offset.error();
    search.options.offset = *offset;

    const bool hasDefaults = integerOf(json["pathscope_trace"]) == 1;
    const auto has = [&](const char* key) { return !memberOf(json, key).is_null(); };
    search.declared = {hasDefaults || has("moves"),
                       hasDefaults || has("corner_cutting"),
                       hasDefaults || has("costs"),
                       has("terrain_rule"),
                       has("hex"),
                       has("turn_cost")};
    return {};
}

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

Result<void> readWorldMap(const ParsedJson& json, TraceWorld& world) {
    const ParsedJson& graph = memberOf(json, "graph");
    const ParsedJson& rows = memberOf(json, "map");
    if (!graph.is_null() && !rows.is_null())
        return Error{R"(a header has a "map" or a "graph", not both)"};
    if (graph.is_null() && rows.is_null())
        return world.grid ? Result<void>()
                          : Error{R"(the first header needs a "map" or a "graph")"};
    const auto nodes = rows.is_null() ? readGraph(graph) : Error{};
    if (!nodes && rows.is_null()) return Error{"in \"graph\", " + nodes.error().message};
    const auto table = readHeaderTiles(json);
    if (!table) return table.error();
    auto grid = nodes ? Grid::fromGraph(*nodes) : gridFrom(rows, *table);
    if (!grid) return grid.error();
    if (!world.grid || *world.grid != *grid) world.grid = std::make_shared<Grid>(*std::move(grid));
    return {};
}

Result<void> applyEdits(const ParsedJson& edits, const SearchOptions& options, TraceWorld& world) {
    if (edits.is_null() || (edits.is_array() && edits.empty())) return {};
    if (!edits.is_array() || world.grid->graph() != nullptr)
        return Error{R"("edits" must be a list of [x, y, terrain], on a "map")"};
    // Earlier searches keep the map as it was.
    auto grid = std::make_shared<Grid>(*world.grid);
    const Coordinates coordinates = grid->data().coordinates(options.origin, options.offset);
    bool hasChanged = false;
    for (const ParsedJson& edit : itemsOf(edits)) {
        const auto parts = itemsOf(edit);
        const std::string where = concat("edit ", &edit - itemsOf(edits).data() + 1);
        const auto cell = parts.size() == 3 ? asCell({parts[0], parts[1]}) : std::nullopt;
        const auto terrain =
            cell && parts[2].is_number() ? Terrain::withCost(parts[2].get<double>()) : std::nullopt;
        if (!terrain)
            return Error{
                where + " is not [x, y, terrain], with 0 for a wall or a cost from 0.001 to 10000"};
        if (!grid->contains(coordinates.toGrid(*cell)))
            return Error{concat(where, ", at ", *cell, ", is outside the map")};
        hasChanged = grid->set(coordinates.toGrid(*cell), *terrain) || hasChanged;
    }
    if (hasChanged) world.grid = std::move(grid);
    return {};
}

Result<void> readWorld(const ParsedJson& json, SearchOptions& options, TraceWorld& world) {
    const std::shared_ptr<const Grid> before = world.grid;
    if (auto read = readWorldMap(json, world); !read) return read;
    if (auto applied = applyEdits(memberOf(json, "edits"), options, world); !applied)
        return applied;
    const bool hasEdges = !memberOf(json, "edges").is_null();
    auto edges = hasEdges ? readEdges(json["edges"]) : world.edges;
    if (!edges) return edges.error();
    options.edges = *std::move(edges);
    if (hasEdges) {
        if (auto valid = checkEdges(world.grid->data(), options); !valid) return valid;
        world.edges = options.edges;
    } else if (before != world.grid) {
        // A door may close on an edge, but another map may not have its cells at all.
        if (const auto placed = placeEdges(world.grid->data(), options); !placed)
            return Error{placed.error().message +
                         R"(; an earlier header gave it, and "edges":[] drops it)"};
    }
    return {};
}

} // namespace

Result<RecordedSearch> readTraceHeader(const ParsedJson& json, TraceWorld& world) {
    if (const std::int64_t version = integerOf(json["pathscope_trace"]).value_or(0);
        version < 1 || version > kTraceVersion)
        return Error{concat("the trace is of version ", inQuotes(textOf(json["pathscope_trace"])),
                            ", and this pathscope reads versions 1 to ", kTraceVersion)};
    RecordedSearch search;
    if (auto read = readRules(json, search); !read) return read.error();
    if (auto read = readWorld(json, search.options, world); !read) return read.error();
    const Grid& grid = *(search.grid = world.grid);
    const auto start = placeFrom(memberOf(json, "start"), "\"start\"", grid);
    const auto goal = placeFrom(memberOf(json, "goal"), "\"goal\"", grid);
    if (!start || !goal) return start ? goal.error() : start.error();
    search.start = *start;
    search.goal = *goal;
    search.name = textOf(memberOf(json, "name")).substr(0, 1000);
    search.agent = textOf(memberOf(json, "agent")).substr(0, 1000);
    search.frame = integerOf(memberOf(json, "frame"));
    if (!search.frame && !memberOf(json, "frame").is_null())
        return Error{"\"frame\" is not a whole number"};

    // Cells that fit only with x and y swapped are accepted, so that the audit can report the swap.
    const auto isInside = [&](Cell cell) {
        return grid.contains(search.coordinates().toGrid(cell));
    };
    if (!(isInside(*start) && isInside(*goal)) &&
        !(isInside({start->y, start->x}) && isInside({goal->y, goal->x})))
        return Error{
            concat(isInside(*start) ? concat("the goal, ", *goal) : concat("the start, ", *start),
                   ", is outside the map of ", grid.width(), 'x', grid.height())};
    return search;
}

Result<EventLine> readTraceEvent(const ParsedJson& json, const Grid& grid) {
    const bool expands = json.contains("expand");
    const auto cell = expands ? placeFrom(json["expand"], "\"expand\"", grid)
                              : placeFrom(json["open"], "\"open\"", grid);
    if (!cell) return cell.error();
    EventLine line{{expands ? RecordedEvent::Kind::Expand : RecordedEvent::Kind::Open, *cell},
                   json.contains("parent"),
                   {}};
    RecordedEvent& event = line.event;
    const std::string heading = lowercase(textOf(memberOf(json, "heading")));
    for (const Direction direction : kDirections)
        if (!heading.empty() && heading == lowercase(kDirectionNames[indexOf(direction)]))
            event.heading = direction;
    if (expands) return line;

    if (!memberOf(json, "parent").is_null()) {
        const auto parent = placeFrom(json["parent"], "\"parent\"", grid);
        if (!parent) return parent.error();
        event.parent = *parent;
    }
    const auto g = numberFrom(json, "g");
    const auto h = json.contains("h") ? numberFrom(json, "h") : 0.0;
    if (!g || !h) return g ? h.error() : g.error();
    event.g = *g;
    event.h = *h;
    if (memberOf(json, "f").is_null()) return line;
    const auto f = numberFrom(json, "f");
    if (!f) return f.error();
    event.f = *f;
    return line;
}

Result<void> readTracePath(const ParsedJson& json, RecordedSearch& search) {
    const ParsedJson& cells = json["path"];
    if (!cells.is_array() && !cells.is_null())
        return Error{"\"path\" is not a list of cells, or null"};
    Path path;
    for (const ParsedJson& item : itemsOf(cells)) {
        const auto cell = placeFrom(item, "a cell of \"path\"", *search.grid);
        if (!cell) return cell.error();
        path.push_back(*cell);
    }
    // An empty path is a found path if the start is the goal.
    if (cells.is_array() && cells.empty() && search.start == search.goal) path = {search.start};
    search.end(std::move(path), textOf(memberOf(json, "status")));
    if (const auto seconds = numberFrom(json, "seconds")) search.seconds = *seconds;
    if (const auto count = integerOf(memberOf(json, "expanded"));
        search.events.empty() && count > 0)
        search.expansions = static_cast<std::uint64_t>(*count);
    return {};
}

} // namespace pathscope::app
