#include "app/formats/traces/trace_objects.hpp"

#include "app/formats/levels/json_grid.hpp"
#include "app/formats/traces/mesh_places.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace pathscope::app {

namespace {

Result<double> numberFrom(const ParsedJson& json, const char* key) {
    if (const auto number = asLoggedNumber(memberOf(json, key))) return *number;
    return Error{concat('"', key, json.contains(key) ? "\" is not a number" : "\" is missing")};
}

std::shared_ptr<const CheckedCause> checkedCauseIn(const ParsedJson& json) {
    if (!json.is_object()) return nullptr;
    const auto line = [&](const char* key) {
        std::string text = textIn(json, key).substr(0, 1000);
        std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
        return text;
    };
    return std::make_shared<CheckedCause>(
        CheckedCause{line("cause"), line("headline"), line("message"), line("fix")});
}

/// A header or a path line may have any of the calls.
void readSourceLines(const ParsedJson& json, SourceLines& source) {
    const ParsedJson& calls = memberOf(json, "source");
    for (const auto& [call, line] : {std::pair("begin", &source.begin),
                                     {"open", &source.open},
                                     {"expand", &source.expand},
                                     {"path", &source.path}}) {
        const ParsedJson& text = memberOf(calls, call);
        if (!text.is_string()) continue;
        *line = shortSource(text.get_ref<const std::string&>());
        std::ranges::replace_if(*line, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    }
}

std::string idIn(const ParsedJson& value) {
    const auto whole = value.is_number_float() ? integerOf(value) : std::nullopt;
    return whole ? std::to_string(*whole) : textOf(value);
}

Result<Cell> cellOnMap(const ParsedJson& value, std::string_view what,
                       const std::optional<CellSize>& size) {
    const auto point = value.size() == 2 ? asLoggedPoint(value) : std::nullopt;
    if (const auto cell = size && point ? size->cellAt(*point) : asCell(value)) return *cell;
    if (point && !size)
        return Error{concat(what, " is not a cell of two whole numbers; for points in the game's "
                                  "units, give the header a \"cell_size\"")};
    return Error{concat(what, " is not [x, y]")};
}

/// A point on a graph. Two numbers are its place on the ground, at a height that is not known.
std::optional<MeshPoint> asMeshPoint(const ParsedJson& value, const RecordedSearch& search) {
    const Graph* graph = search.grid ? search.grid->graph() : nullptr;
    const auto point = graph != nullptr ? asLoggedPoint(value) : std::nullopt;
    if (!point) return std::nullopt;
    if (value.size() == 3) return MeshPoint::of(*point, graph->up());
    return MeshPoint{{point->x, point->y}, std::numeric_limits<double>::quiet_NaN()};
}

std::vector<Cell> facesFrom(const ParsedJson& value, const RecordedSearch& search) {
    const auto point = asMeshPoint(value, search);
    return point ? facesAt(*search.grid->graph(), *point) : std::vector<Cell>();
}

/// A cell in the user's coordinates, the cell of a node, or one that stands for a name.
Result<Cell> placeFrom(const ParsedJson& value, std::string_view what, SearchBeingRead& read) {
    const Grid* grid = read.search.grid.get();
    if (grid != nullptr && grid->graph() == nullptr)
        return cellOnMap(value, what, read.search.cellSize);
    const std::string id = idIn(value);
    if (grid == nullptr) {
        if (const auto point = asLoggedPoint(value))
            return read.names.addPoint(*point, value.size() == 3);
        if (id.empty()) return Error{concat(what, " is not two or three numbers, or an id")};
        return read.names.addId(id, value.is_number());
    }
    if (const auto cell = grid->graph()->find(id)) return *cell;
    if (const auto faces = facesFrom(value, read.search); !faces.empty()) return faces.front();
    return Error{
        id.empty() ? concat(what, " is not the id of a node")
                   : concat(what, " is ", inQuotes(id), ", and no node of the graph has that id")};
}

Result<std::vector<Cell>> placesFrom(const ParsedJson& json, const char* key,
                                     SearchBeingRead& read) {
    const ParsedJson& list = memberOf(json, key);
    if (!list.is_array() && !list.is_null())
        return Error{concat('"', key, "\" is not a list of places, or null")};
    const std::string what = concat("a place of \"", key, '"');
    std::vector<Cell> cells;
    for (const ParsedJson& item : itemsOf(list)) {
        const auto cell = placeFrom(item, what, read);
        if (!cell) return cell.error();
        cells.push_back(*cell);
    }
    return cells;
}

/// Reads every rule that it can, since the header's edits need its numbering in any case.
Result<void> readRules(const ParsedJson& json, RecordedSearch& search) {
    Result<void> read;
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
            read = Error{concat('"', key, "\": ", set.error().message)};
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
    return read;
}

Result<void> readQuery(const ParsedJson& json, SearchBeingRead& read) {
    RecordedSearch& search = read.search;
    const auto start = placeFrom(memberOf(json, "start"), "\"start\"", read);
    if (!start) return start.error();
    search.start = *start;
    read.startFaces = facesFrom(memberOf(json, "start"), search);
    read.goalFaces = facesFrom(memberOf(json, "goal"), search);
    const auto pointAt = [&](const char* key) {
        return placeInSpace(*search.grid->graph(), *asMeshPoint(memberOf(json, key), search));
    };
    if (!read.startFaces.empty()) search.startPoint = pointAt("start");
    if (!read.goalFaces.empty()) search.goalPoint = pointAt("goal");
    auto goals = placesFrom(json, "goals", read);
    if (!goals) return goals.error();
    search.goals = *std::move(goals);
    if (search.goals.empty() || !memberOf(json, "goal").is_null()) {
        const auto goal = placeFrom(memberOf(json, "goal"), "\"goal\"", read);
        if (!goal) return goal.error();
        search.goal = *goal;
        if (!search.goals.empty() && std::ranges::count(search.goals, *goal) == 0)
            search.goals.push_back(*goal);
    } else {
        search.goal = search.goals.front();
    }
    if (memberOf(json, "goal_radius").is_null()) return {};
    const double radius = asLoggedNumber(json["goal_radius"]).value_or(-1);
    if (!std::isfinite(radius) || radius < 0)
        return Error{"\"goal_radius\" is not a number of 0 or more"};
    const bool isInUnits = search.cellSize && search.grid && search.grid->graph() == nullptr;
    search.goalRadius = isInUnits ? search.cellSize->inCells(radius) : radius;
    return {};
}

/// Cells that fit only with x and y swapped, or counted from 1, are left for the audit to explain.
Result<void> checkQueryIsOnMap(const RecordedSearch& search) {
    const auto isInside = [&](Cell cell) {
        return search.grid->contains(search.coordinates().toGrid(cell));
    };
    const Cell start = search.start;
    const Cell goal = search.goal;
    if ((isInside(start) && isInside(goal)) ||
        (isInside({start.y, start.x}) && isInside({goal.y, goal.x})) ||
        (isInside(start - Cell{1, 1}) && isInside(goal - Cell{1, 1})))
        return {};
    return Error{
        concat(isInside(start) ? concat("the goal, ", goal) : concat("the start, ", start),
               ", is outside the map of ", search.grid->width(), 'x', search.grid->height(),
               search.cellSize ? "" : R"(; if it is in the game's units, add "cell_size")")};
}

/// The points of a path in the game's units, counted in cells. There are none if all lie at the
/// middles of their cells.
std::vector<GraphPoint> pointsInCells(std::span<const GraphPoint> path, const CellSize& size) {
    std::vector<GraphPoint> points;
    points.reserve(path.size());
    for (const GraphPoint& point : path)
        points.push_back(
            {(point.x - size.origin.x) / size.width, (point.y - size.origin.y) / size.height});
    const auto isAtMiddle = [](GraphPoint point) {
        const auto offset = [](double value) { return std::abs(value - std::floor(value) - 0.5); };
        return std::max(offset(point.x), offset(point.y)) < 0.01;
    };
    return std::ranges::all_of(points, isAtMiddle) ? std::vector<GraphPoint>() : points;
}

/// Returns nothing unless the search is on a grid, and each point stands for a cell.
std::optional<Path> gridPathOf(std::span<const GraphPoint> points, RecordedSearch& search) {
    if (!search.grid || search.grid->graph() != nullptr) return std::nullopt;
    const CellSize size = search.cellSize.value_or(CellSize{});
    Path path;
    path.reserve(points.size());
    for (const GraphPoint& point : points) {
        const std::optional<Cell> cell = size.cellAt(point);
        if (!cell || (!search.cellSize && (cell->x != point.x || cell->y != point.y)))
            return std::nullopt;
        path.push_back(*cell);
    }
    if (search.cellSize) search.pointsInCells = pointsInCells(points, size);
    return path;
}

/// On a navmesh, a path of points becomes the faces that it leads through.
Result<Path> pathFrom(const ParsedJson& json, SearchBeingRead& read) {
    RecordedSearch& search = read.search;
    const auto items = itemsOf(json["path"]);
    std::vector<GraphPoint> onGrid;
    std::vector<MeshPoint> onMesh;
    for (const ParsedJson& item : items) {
        if (const auto point = asMeshPoint(item, search)) onMesh.push_back(*point);
        if (const auto point =
                search.cellSize && item.size() == 2 ? asLoggedPoint(item) : std::nullopt)
            onGrid.push_back(*point);
    }
    if (!items.empty() && onGrid.size() == items.size())
        if (auto path = gridPathOf(onGrid, search)) return *std::move(path);
    Path corridor =
        !onMesh.empty() && onMesh.size() == items.size() ? corridorThrough(search, onMesh) : Path{};
    if (corridor.empty()) return placesFrom(json, "path", read);
    for (const MeshPoint& point : onMesh)
        search.corners.push_back(placeInSpace(*search.grid->graph(), point));
    return corridor;
}

Result<Path> pathFrom(std::span<const GraphPoint> points, SearchBeingRead& read) {
    if (auto path = gridPathOf(points, read.search)) return *std::move(path);
    // In any other world, they are read like the points of any other line.
    ParsedJson json;
    ParsedJson& list = json["path"];
    for (const GraphPoint& point : points) list.push_back(ParsedJson::array({point.x, point.y}));
    return pathFrom(json, read);
}

} // namespace

bool setsOnlyWorld(const ParsedJson& header) {
    const auto has = [&](const char* key) { return header.contains(key); };
    return std::ranges::none_of(std::array{"start", "goal", "goals"}, has) &&
           std::ranges::any_of(
               std::array{"map", "graph", "cell_size", "world_origin", "edges", "new_run"}, has);
}

Result<SearchBeingRead> readTraceHeader(ParsedJson& json, TraceWorld& world) {
    if (const std::int64_t version = integerOf(json["pathscope_trace"]).value_or(0);
        version < 1 || version > kTraceVersion)
        return Error{concat("the trace is of version ", inQuotes(textOf(json["pathscope_trace"])),
                            ", and this pathscope reads versions 1 to ", kTraceVersion)};
    SearchBeingRead read;
    RecordedSearch& search = read.search;
    for (const Result<void>& part : {readRules(json, search), readTraceWorld(json, world, search)})
        if (!part) return part.error();
    search.frame = integerOf(memberOf(json, "frame"));
    if (!search.frame && !memberOf(json, "frame").is_null())
        return Error{"\"frame\" is not a whole number"};
    if (setsOnlyWorld(json)) return read;
    if (auto query = readQuery(json, read); !query) return query.error();
    if (search.grid)
        if (auto inside = checkQueryIsOnMap(search); !inside) return inside.error();
    search.name = textIn(json, "name").substr(0, kLongestName);
    search.agent = textIn(json, "agent").substr(0, kLongestName);
    readSourceLines(json, search.source);
    search.checked = checkedCauseIn(memberOf(json, "check"));
    search.isWorldFromEvents = json.contains("from_events");
    search.hasMadeUpPositions = textIn(json, "from_events") == "ids";
    return read;
}

Result<EventLine> readTraceEvent(const ParsedJson& json, SearchBeingRead& read) {
    const bool expands = json.contains("expand");
    const auto cell = expands ? placeFrom(json["expand"], "\"expand\"", read)
                              : placeFrom(json["open"], "\"open\"", read);
    if (!cell) return cell.error();
    EventLine line{{expands ? RecordedEvent::Kind::Expand : RecordedEvent::Kind::Open, *cell},
                   json.contains("parent")};
    RecordedEvent& event = line.event;
    if (read.search.events.empty() && std::ranges::count(read.startFaces, *cell) > 0)
        read.search.start = *cell;
    const std::string heading = lowercase(textOf(memberOf(json, "heading")));
    for (const Direction direction : kDirections)
        if (!heading.empty() && heading == lowercase(kDirectionNames[indexOf(direction)]))
            event.heading = direction;
    if (const ParsedJson& state = memberOf(json, "state"); !state.is_null())
        event.state = read.names.addState(state.is_structured() ? state.dump() : idIn(state));
    // A graph has no directions, so there a heading is one more kind of state.
    if (!read.search.grid && std::exchange(event.heading, {}) && event.state == 0)
        event.state = read.names.addState(textIn(json, "heading"));
    if (expands) return line;

    if (!memberOf(json, "parent").is_null()) {
        const auto parent = placeFrom(json["parent"], "\"parent\"", read);
        if (!parent) return parent.error();
        event.parent = *parent;
    }
    line.point = asLoggedPoint(memberOf(json, "point"));
    if (!line.point && !memberOf(json, "point").is_null())
        return Error{"\"point\" is not two or three numbers"};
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

Result<void> readTracePath(const ParsedJson& json, std::span<const GraphPoint> points,
                           SearchBeingRead& read) {
    RecordedSearch& search = read.search;
    auto places = points.empty() ? pathFrom(json, read) : pathFrom(points, read);
    if (!places) return places.error();
    Path path = *std::move(places);
    if (!path.empty() && std::ranges::count(read.startFaces, path.front()) > 0)
        search.start = path.front();
    if (!path.empty() && std::ranges::count(read.goalFaces, path.back()) > 0)
        search.goal = path.back();
    // Two points, such as the unit's own and the middle of its cell, may lie in one cell.
    if (!read.hasPlainCells() && search.cellSize)
        path.erase(std::unique(path.begin(), path.end()), path.end());
    // An empty path is a found path if the start is the goal.
    if (json["path"].is_array() && path.empty() && search.start == search.goal)
        path = {search.start};
    search.end(std::move(path), textIn(json, "status"));
    search.seconds = parseNumber(textIn(json, "seconds"));
    readSourceLines(json, search.source);
    if (const auto count = integerOf(memberOf(json, "expanded"));
        search.events.empty() && count > 0)
        search.expansions = static_cast<std::uint64_t>(*count);
    return {};
}

} // namespace pathscope::app
