#include "pathscope/trace/detail/trace_writer.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/text/text_writer.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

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

/// A cell in the user's coordinates, or the id of its node.
std::string placeText(const Grid& grid, Cell cell) {
    const Graph* graph = grid.graph();
    if (graph == nullptr) return concat('[', cell, ']');
    if (!graph->contains(cell)) return "\"\"";
    const GraphNode& node = graph->nodeAt(cell);
    return node.idIsNumber && parseInteger(node.id) ? node.id : jsonString(node.id);
}

std::string pointText(GraphPoint point) {
    return concat('[', formatExact(point.x), ',', formatExact(point.y),
                  point.z != 0 ? ',' + formatExact(point.z) : "", ']');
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
    const auto idOf = [&](std::size_t node) { return placeText(grid, Graph::cellOf(node)); };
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
                      edge.cost ? formatExact(*edge.cost) : "null", ']');
    });
}

void appendRules(std::string& text, const RecordedSearch& search) {
    const SearchOptions& options = search.options;
    const MovementRules& rules = options.movement;
    const DeclaredRules stated = search.stated();
    const bool isGrid = search.grid->graph() == nullptr;
    const bool statesAny = !isGrid || stated != DeclaredRules{};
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
    choice(statesAny || options.origin != Origin::TopLeft, "origin", "origin");
    if (statesAny || options.offset != Cell{}) text += concat(",\"offset\":[", options.offset, ']');
    if (!search.otherAlgorithm.empty())
        text += ",\"algorithm\":" + jsonString(search.otherAlgorithm);
    else
        choice(statesAny || options.algorithm != Algorithm::AStar, "algorithm", "algorithm");
    if (statesAny || options.agentSize != 1) text += concat(",\"agent_size\":", options.agentSize);
    if (statesAny || options.weight != 1) text += ",\"weight\":" + formatExact(options.weight);
    choice(statesAny || options.stop != StopRule::Expanded, "stop", "stop");
    if (options.reopen) text += ",\"reopen\":true";
}

bool fitsVersion1(const RecordedSearch& search) {
    const DeclaredRules stated = search.stated();
    const DeclaredRules unusual = DeclaredRules::usual(search.options.movement);
    return stated.moves && stated.cornerCutting && stated.costs && !unusual.hex &&
           !unusual.terrainRule && !unusual.turnCost && search.options.edges.empty() &&
           search.grid->graph() == nullptr;
}

void appendInteger(std::string& text, int value) {
    std::array<char, 12> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

/// Appends what formatExact returns, without making a string for the usual numbers.
void appendExact(std::string& text, double value) {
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

void appendPlace(std::string& text, const Grid& grid, Cell cell) {
    if (grid.graph() != nullptr) {
        text += placeText(grid, cell);
        return;
    }
    appendInteger(text += '[', cell.x);
    appendInteger(text += ',', cell.y);
    text += ']';
}

} // namespace

void appendEventLine(std::string& text, const Grid& grid, const RecordedEvent& event) {
    if (event.kind == RecordedEvent::Kind::Expand) {
        appendPlace(text += "{\"expand\":", grid, event.cell);
    } else {
        appendPlace(text += "{\"open\":", grid, event.cell);
        if (event.parent)
            appendPlace(text += ",\"parent\":", grid, *event.parent);
        else
            text += ",\"parent\":null";
        appendExact(text += ",\"g\":", event.g);
        appendExact(text += ",\"h\":", event.h);
        if (event.f) appendExact(text += ",\"f\":", *event.f);
    }
    if (event.heading)
        ((text += R"(,"heading":")") += kDirectionNames[indexOf(*event.heading)]) += '"';
    (text += '}') += '\n';
}

void appendPathLine(std::string& text, const RecordedSearch& search, EventLines events) {
    if (!search.hasEnded()) return;
    text += search.path.empty() ? "{\"path\":null" : "{\"path\":[";
    for (const Cell cell : search.path) {
        appendPlace(text, *search.grid, cell);
        text += ',';
    }
    if (!search.path.empty()) text.back() = ']';
    text += concat(search.status.empty() ? "" : ",\"status\":" + jsonString(search.status),
                   events != EventLines::Written ? concat(",\"expanded\":", search.expansions) : "",
                   events == EventLines::Dropped ? ",\"dropped\":true" : "",
                   search.seconds ? ",\"seconds\":" + formatDigits(*search.seconds, 6) : "", "}\n");
}

void TraceWriter::appendHeader(std::string& text, const RecordedSearch& search,
                               std::span<const MapEdit> edits, std::uint64_t droppedSearches) {
    const Grid& grid = *search.grid;
    const bool isNewMap = std::exchange(grid_, search.grid) != search.grid;
    isEdited_ = (isEdited_ && !isNewMap) || !edits.empty();
    text += concat("{\"pathscope_trace\":", fitsVersion1(search) && !isEdited_ ? 1 : kTraceVersion,
                   search.name.empty() ? "" : ",\"name\":" + jsonString(search.name),
                   search.frame ? concat(",\"frame\":", *search.frame) : "",
                   search.agent.empty() ? "" : ",\"agent\":" + jsonString(search.agent),
                   droppedSearches > 0 ? concat(",\"dropped_searches\":", droppedSearches) : "",
                   ",\"start\":", placeText(grid, search.start),
                   ",\"goal\":", placeText(grid, search.goal));
    appendRules(text, search);
    if (isNewMap) appendMap(text, grid);
    if (!edits.empty())
        appendList(text += ",\"edits\":", edits, [](const MapEdit& edit) {
            return concat('[', edit.cell, ',', formatExact(edit.terrain.cost()), ']');
        });
    if (edges_ != search.options.edges) {
        edges_ = search.options.edges;
        appendEdges(text, search);
    }
    text += "}\n";
}

void TraceWriter::append(std::string& text, const RecordedSearch& search) {
    appendHeader(text, search);
    for (const RecordedEvent& event : search.events) appendEventLine(text, *search.grid, event);
    const bool isSummary = search.events.empty() && search.expansions > 0;
    appendPathLine(text, search, isSummary ? EventLines::LeftOut : EventLines::Written);
}

std::string traceText(const RecordedSearch& search) {
    std::string text;
    TraceWriter().append(text, search);
    return text;
}

} // namespace pathscope::detail
