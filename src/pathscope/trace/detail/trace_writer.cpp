#include "pathscope/trace/detail/trace_writer.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/text/text_writer.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <array>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <utility>
#include <variant>

namespace pathscope::detail {

namespace {

std::string jsonString(std::string_view text) {
    constexpr std::string_view kHex = "0123456789abcdef";
    std::string json = "\"";
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        if (code < ' ' || c == '"' || c == '\\')
            json += concat("\\u00", kHex[code / 16], kHex[code % 16]);
        else
            json += c;
    }
    return json + '"';
}

std::string idText(const std::string& id, bool isNumber) {
    const auto number = isNumber ? parseInteger(id) : std::nullopt;
    return number && std::to_string(*number) == id ? id : jsonString(id);
}

/// A cell in the user's coordinates, the id of its node, or a place without a world.
std::string placeText(const LineContext& context, Cell cell) {
    if (context.grid == nullptr) {
        const EventNames::Place place = context.names->placeOf(cell);
        return place.at ? concat('[', place.text, ']') : idText(place.text, place.isNumber);
    }
    const Graph* graph = context.grid->graph();
    if (graph == nullptr) return concat('[', cell, ']');
    if (!graph->contains(cell)) return "\"\"";
    return idText(graph->nodeAt(cell).id, graph->nodeAt(cell).idIsNumber);
}

std::string pointText(GraphPoint point) {
    return concat('[', formatExact(point.x), ',', formatExact(point.y),
                  point.z != 0 ? ',' + formatExact(point.z) : "", ']');
}

/// A point on a navmesh always has three numbers, since two would be a place on the ground.
std::string meshPointText(GraphPoint point) {
    return concat('[', formatExact(point.x), ',', formatExact(point.y), ',', formatExact(point.z),
                  ']');
}

template <class Range, class Format>
void appendList(std::string& text, const Range& items, const Format& format) {
    text += '[';
    for (const auto& item : items) (text += format(item)) += ',';
    if (text.back() == ',') text.pop_back();
    text += ']';
}

void appendGraph(std::string& text, const Grid& grid) {
    const Graph& graph = *grid.graph();
    const auto idOf = [&](std::size_t node) { return placeText({&grid}, Graph::cellOf(node)); };
    text +=
        concat(R"(,"graph":{"up":")", "xyz"[static_cast<std::size_t>(graph.up())], R"(","nodes":)");
    appendList(text, graph.nodes(), [&](const GraphNode& node) {
        std::string item =
            concat("{\"id\":", idOf(static_cast<std::size_t>(&node - graph.nodes().data())),
                   ",\"at\":", pointText(node.at));
        if (!node.polygon.empty()) appendList(item += ",\"polygon\":", node.polygon, pointText);
        return item + '}';
    });
    appendList(text += ",\"edges\":", graph.edges(), [&](const GraphEdge& edge) {
        return concat('[', idOf(edge.from), ',', idOf(edge.to),
                      edge.cost ? ',' + formatExact(*edge.cost) : "", ']');
    });
    text += '}';
}

void appendMap(std::string& text, const Grid& grid) {
    if (grid.graph() != nullptr) return appendGraph(text, grid);
    // In two or three columns, a packed row such as "2.5" could be read as one number.
    const bool isPacked =
        fitsPackedText(grid) && (grid.width() > 16 || grid.data().summary().isUniform());
    // A list of numbers for each row would take a reader many times the memory.
    const bool isLarge = grid.data().size() > 1'000'000;
    for (int y = 0; y < grid.height(); ++y) {
        text += y == 0 ? ",\"map\":[" : ",";
        if (isPacked || isLarge)
            text += concat('"', isPacked ? packedRow(grid, y) : separatedRow(grid, y), '"');
        else
            text += concat('[', trim(separatedRow(grid, y), ","), ']');
    }
    text += ']';
}

void appendEdges(std::string& text, const RecordedSearch& search) {
    const auto endText = [&](const EdgeEnd& end) {
        return search.grid->graph() == nullptr && end.cell ? concat('[', *end.cell, ']')
                                                           : jsonString(textOf(end));
    };
    appendList(text += ",\"edges\":", search.options.edges, [&](const Edge& edge) {
        return concat('[', endText(edge.from), ',', endText(edge.to), ',',
                      edge.cost && std::isfinite(*edge.cost) ? formatExact(*edge.cost) : "null",
                      ']');
    });
}

void appendRules(std::string& text, const RecordedSearch& search) {
    const SearchOptions& options = search.options;
    const MovementRules& rules = options.movement;
    const DeclaredRules stated = search.stated();
    const bool isGrid = search.grid && search.grid->graph() == nullptr;
    const auto choice = [&](bool isWanted, const char* key, const char* option) {
        if (isWanted) text += concat(",\"", key, "\":\"", optionValue(options, option), '"');
    };
    if (isGrid && stated.moves) text += ",\"moves\":" + optionValue(options, "moves");
    choice(isGrid && stated.cornerCutting, "corner_cutting", "corner-cutting");
    if (isGrid && stated.costs)
        text += concat(",\"costs\":[", formatExact(rules.straight), ',',
                       formatExact(rules.diagonal), ']');
    choice(stated.hex, "hex", "hex");
    choice(stated.terrainRule, "terrain_rule", "terrain-rule");
    if (stated.turnCost) text += ",\"turn_cost\":" + formatExact(rules.turnCost);
    choice(options.origin != Origin::TopLeft, "origin", "origin");
    if (options.offset != Cell{}) text += concat(",\"offset\":[", options.offset, ']');
    if (!search.otherAlgorithm.empty())
        text += ",\"algorithm\":" + jsonString(search.otherAlgorithm);
    else
        choice(options.algorithm != Algorithm::AStar, "algorithm", "algorithm");
    if (options.agentSize != 1) text += concat(",\"agent_size\":", options.agentSize);
    if (options.weight != 1) text += ",\"weight\":" + formatExact(options.weight);
    choice(options.stop != StopRule::Expanded, "stop", "stop");
    if (options.reopen) text += ",\"reopen\":true";
}

void appendQuery(std::string& text, const RecordedSearch& search, const LineContext& context) {
    const auto place = [&](Cell cell) { return placeText(context, cell); };
    if (!search.name.empty()) text += ",\"name\":" + jsonString(search.name);
    if (search.frame) text += concat(",\"frame\":", *search.frame);
    if (!search.agent.empty()) text += ",\"agent\":" + jsonString(search.agent);
    text += ",\"start\":" +
            (search.startPoint ? meshPointText(*search.startPoint) : place(search.start));
    if (search.goals.empty())
        text += ",\"goal\":" +
                (search.goalPoint ? meshPointText(*search.goalPoint) : place(search.goal));
    else
        appendList(text += ",\"goals\":", search.goals, place);
    if (search.goalRadius > 0) text += ",\"goal_radius\":" + formatExact(search.goalRadius);
    if (search.isWorldFromEvents)
        text += concat(R"(,"from_events":")", search.hasMadeUpPositions ? "ids" : "points", '"');
}

void appendSource(std::string& text,
                  std::initializer_list<std::pair<const char*, std::string_view>> calls) {
    bool isFirst = true;
    for (const auto& [call, line] : calls)
        if (!line.empty())
            text += concat(std::exchange(isFirst, false) ? R"(,"source":{")" : ",\"", call,
                           "\":", jsonString(line));
    if (!isFirst) text += '}';
}

void appendInteger(std::string& text, int value) {
    std::array<char, 12> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

/// Appends what formatExact returns, without making a string for the usual numbers. JSON has no
/// infinity or NaN, so those are written as text.
void appendExact(std::string& text, double value) {
    if (!std::isfinite(value)) {
        const char* infinity = value > 0 ? "Infinity" : "-Infinity";
        text += jsonString(std::isnan(value) ? "NaN" : infinity);
        return;
    }
    if (!std::signbit(value) && value < 1e9 && static_cast<int>(value) == value)
        return appendInteger(text, static_cast<int>(value));
    std::array<char, 32> digits{};
    const auto [end, error] = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                            std::chars_format::fixed);
    if (error == std::errc{} && value != 0)
        text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
    else
        text += formatExact(value);
}

void appendPlace(std::string& text, const LineContext& context, Cell cell) {
    if (context.grid == nullptr || context.grid->graph() != nullptr) {
        text += placeText(context, cell);
        return;
    }
    appendInteger(text += '[', cell.x);
    appendInteger(text += ',', cell.y);
    text += ']';
}

void appendEdits(std::string& text, std::span<const MapEdit> edits) {
    if (edits.empty()) return;
    appendList(text += ",\"edits\":", edits, [](const MapEdit& edit) {
        return concat('[', edit.cell, ',', formatExact(edit.terrain.cost()), ']');
    });
}

void endLine(std::string& text, const LineContext& context) {
    if (context.searchId != 0)
        appendInteger(text += ",\"search\":", static_cast<int>(context.searchId));
    (text += '}') += '\n';
}

} // namespace

void appendEventLine(std::string& text, const LineContext& context, const RecordedEvent& event,
                     std::span<const std::string> states, const std::optional<GraphPoint>& point) {
    if (event.kind == RecordedEvent::Kind::Expand) {
        appendPlace(text += "{\"expand\":", context, event.cell);
    } else {
        appendPlace(text += "{\"open\":", context, event.cell);
        if (event.parent)
            appendPlace(text += ",\"parent\":", context, *event.parent);
        else
            text += ",\"parent\":null";
        appendExact(text += ",\"g\":", event.g);
        appendExact(text += ",\"h\":", event.h);
        if (event.f) appendExact(text += ",\"f\":", *event.f);
    }
    if (event.heading)
        ((text += R"(,"heading":")") += kDirectionNames[indexOf(*event.heading)]) += '"';
    if (event.state > 0) text += ",\"state\":" + jsonString(states[event.state - 1]);
    if (point) text += ",\"point\":" + pointText(*point);
    endLine(text, context);
}

void appendAgentLine(std::string& text, const GameEvent& event) {
    const auto begin = [&](const std::string& agent) {
        ((text += "{\"frame\":") += std::to_string(event.frame)) += ",\"agent\":";
        text += jsonString(agent);
    };
    if (const auto* idle = std::get_if<AgentIdle>(&event.what)) {
        begin(idle->agent);
        text += ",\"idle\":true}\n";
    } else if (const auto* position = std::get_if<AgentPosition>(&event.what)) {
        begin(position->agent);
        appendExact(text += ",\"at\":[", position->at.x);
        appendExact(text += ',', position->at.y);
        if (position->at.z != 0) appendExact(text += ',', position->at.z);
        text += "]}\n";
    }
}

void appendPathLine(std::string& text, const LineContext& context, const RecordedSearch& search,
                    EventLines events) {
    if (!search.hasEnded()) return;
    text += "{\"path\":";
    if (!search.corners.empty()) {
        appendList(text, search.corners, meshPointText);
    } else if (search.path.empty()) {
        text += "null";
    } else {
        text += '[';
        for (const Cell cell : search.path) {
            appendPlace(text, context, cell);
            text += ',';
        }
        text.back() = ']';
    }
    // A search that reports no events has an unknown count, which is not 0.
    const bool hasCount = events != EventLines::Written && search.expansions > 0;
    text += concat(search.status.empty() ? "" : ",\"status\":" + jsonString(search.status),
                   hasCount ? concat(",\"expanded\":", search.expansions) : "",
                   events == EventLines::Dropped ? ",\"dropped\":true" : "",
                   search.seconds ? ",\"seconds\":" + formatDigits(*search.seconds, 6) : "");
    const SourceLines& source = search.source;
    appendSource(text, {{"open", source.open}, {"expand", source.expand}, {"path", source.path}});
    endLine(text, context);
}

void TraceWriter::appendHeader(std::string& text, const RecordedSearch& search,
                               const LineContext& context, const HeaderExtras& extras) {
    text += concat("{\"pathscope_trace\":", kTraceVersion);
    if (extras.beginsRun) {
        text += ",\"new_run\":true";
        grid_ = nullptr;
        edges_.clear();
    }
    if (extras.droppedSearches > 0)
        text += concat(",\"dropped_searches\":", extras.droppedSearches);
    appendQuery(text, search, context);
    if (const CheckedCause* checked = search.checked.get())
        text += concat(R"(,"check":{"cause":)", jsonString(checked->cause), R"(,"headline":)",
                       jsonString(checked->headline), R"(,"message":)",
                       jsonString(checked->message), R"(,"fix":)", jsonString(checked->fix), '}');
    appendSource(text, {{"begin", search.source.begin}});
    appendRules(text, search);
    if (search.grid && std::exchange(grid_, search.grid) != search.grid)
        appendMap(text, *search.grid);
    appendEdits(text, extras.edits);
    if (search.grid && edges_ != search.options.edges) {
        edges_ = search.options.edges;
        appendEdges(text, search);
    }
    endLine(text, context);
}

void TraceWriter::appendMapChange(std::string& text, const MapChange& change, std::int64_t frame,
                                  const HeaderExtras& extras) {
    if (std::exchange(grid_, change.grid) == change.grid) {
        text += concat("{\"frame\":", frame);
    } else {
        text += concat("{\"pathscope_trace\":", kTraceVersion,
                       extras.beginsRun ? ",\"new_run\":true" : "", ",\"frame\":", frame);
        if (change.origin == Origin::BottomLeft) text += R"(,"origin":"bottom-left")";
        if (change.offset != Cell{}) text += concat(",\"offset\":[", change.offset, ']');
        appendMap(text, *change.grid);
    }
    appendEdits(text, extras.edits);
    endLine(text, {});
}

void TraceWriter::append(std::string& text, const RecordedSearch& search) {
    const LineContext context{search.grid.get()};
    appendHeader(text, search, context, {.beginsRun = run_.value_or(search.run) != search.run});
    run_ = search.run;
    for (std::size_t i = 0; i < search.events.size(); ++i)
        appendEventLine(text, context, search.events[i], search.states, search.pointOf(i));
    const bool isSummary = search.events.empty() && search.expansions > 0;
    appendPathLine(text, context, search, isSummary ? EventLines::LeftOut : EventLines::Written);
}

std::string traceText(const RecordedSearch& search) {
    std::string text;
    TraceWriter().append(text, search);
    return text;
}

} // namespace pathscope::detail
