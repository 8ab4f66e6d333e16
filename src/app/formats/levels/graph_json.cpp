#include "app/formats/levels/graph_json.hpp"

#include "app/formats/file_io.hpp"
#include "app/formats/levels/json_grid.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

namespace pathscope::app {

namespace {

constexpr std::uint32_t kNoNode = std::numeric_limits<std::uint32_t>::max();

/// The text of a string or of a whole number.
std::optional<std::string> asId(const ParsedJson& value) {
    if (value.is_string()) return value.get<std::string>();
    if (value.is_number_unsigned()) return std::to_string(value.get<std::uint64_t>());
    const auto number = value.is_number() ? integerOf(value) : std::nullopt;
    return number ? std::optional(std::to_string(*number)) : std::nullopt;
}

std::optional<GraphPoint> asGraphPoint(const ParsedJson& value) {
    const auto parts = itemsOf(value);
    if (parts.size() < 2 || parts.size() > 3 || !std::ranges::all_of(parts, &ParsedJson::is_number))
        return std::nullopt;
    return GraphPoint{parts[0].get<double>(), parts[1].get<double>(),
                      parts.size() == 3 ? parts[2].get<double>() : 0};
}

Json exactJson(double value) {
    const bool isWhole = value == std::floor(value) && std::abs(value) < 1e15;
    return isWhole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json idJson(const GraphNode& node) {
    if (!node.idIsNumber) return node.id;
    if (const auto small = parseInteger(node.id)) return *small;
    std::uint64_t large = 0;
    const char* end = node.id.data() + node.id.size();
    const auto [last, problem] = std::from_chars(node.id.data(), end, large);
    return problem == std::errc() && last == end ? Json(large) : Json(node.id);
}

Json graphNodeJson(const Graph& graph, const GraphNode& node) {
    const bool isFlat = graph.data().low.z == 0 && graph.data().high.z == 0;
    const auto point = [isFlat](GraphPoint at) {
        Json numbers = Json::array({exactJson(at.x), exactJson(at.y)});
        if (!isFlat) numbers.push_back(exactJson(at.z));
        return numbers;
    };
    Json json = Json::object();
    json["id"] = idJson(node);
    json["at"] = point(node.at);
    for (const GraphPoint corner : node.polygon) json["polygon"].push_back(point(corner));
    return json;
}

Json graphEdgeJson(const Graph& graph, const GraphEdge& edge) {
    Json json = Json::array({idJson(graph.nodes()[edge.from]), idJson(graph.nodes()[edge.to])});
    if (edge.cost) json.push_back(exactJson(*edge.cost));
    return json;
}

} // namespace

std::uint32_t GraphBuilder::numberOf(std::string id) {
    return numbers_.try_emplace(std::move(id), static_cast<std::uint32_t>(numbers_.size()))
        .first->second;
}

Result<void> GraphBuilder::addNode(const ParsedJson& item) {
    if (nodes_.size() == kMaxGraphNodes)
        return Error{"the graph is past the limit of " + countOf(kMaxGraphNodes, "node")};
    const auto id = asId(memberOf(item, "id"));
    if (!id)
        return Error{concat(
            "node ", nodes_.size() + 1,
            R"( has no "id" that is a string or an integer; a node is {"id": "gate", "at": [0, 0]})")};
    const auto refuse = [&](std::string_view cause) {
        return Error{concat("node ", nodes_.size() + 1, " (", inQuotes(*id), ") ", cause)};
    };
    const auto at = asGraphPoint(memberOf(item, "at"));
    if (!at) return refuse("has no \"at\" of two or three numbers");
    GraphNode node{*id, *at, {}, memberOf(item, "id").is_number()};
    const ParsedJson& polygon = memberOf(item, "polygon");
    for (const ParsedJson& corner : itemsOf(polygon))
        if (const auto point = asGraphPoint(corner)) node.polygon.push_back(*point);
    if (node.polygon.size() != polygon.size() || (!polygon.empty() && polygon.size() < 3))
        return refuse("has a \"polygon\" that is not a list of three or more points");
    nodes_.push_back(std::move(node));
    return {};
}

Result<void> GraphBuilder::addEdge(const ParsedJson& item) {
    if (edges_.size() == kMaxGraphEdges)
        return Error{"the graph is past the limit of " + countOf(kMaxGraphEdges, "edge")};
    const auto parts = itemsOf(item);
    auto from = parts.size() == 2 || parts.size() == 3 ? asId(parts[0]) : std::nullopt;
    auto to = from ? asId(parts[1]) : std::nullopt;
    if (!from || !to)
        return Error{concat("edge ", edges_.size() + 1,
                            " is not [from, to] or [from, to, cost], with the ids of two nodes")};
    if (parts.size() == 3 && !parts[2].is_number())
        return Error{concat("edge ", edges_.size() + 1, ", from ", inQuotes(*from), " to ",
                            inQuotes(*to),
                            ", has a cost that is not a number; leave it out to use the distance")};
    edges_.push_back({numberOf(*std::move(from)), numberOf(*std::move(to)),
                      parts.size() == 3 ? std::optional(parts[2].get<double>()) : std::nullopt});
    if (numbers_.size() > kMaxGraphNodes)
        return Error{"the edges name more nodes than the limit of " + formatCount(kMaxGraphNodes)};
    return {};
}

Result<Graph> GraphBuilder::finish(const ParsedJson& object) && {
    for (const char* key : {"nodes", "edges"})
        if (!memberOf(object, key).is_array())
            return Error{concat("the graph has no list of \"", key, '"')};
    const ParsedJson& upMember = memberOf(object, "up");
    const auto up = findChoice(kUpAxes, upMember.is_null() ? "z" : textOf(upMember));
    if (!up) return Error{"in \"up\", " + up.error().message};

    std::vector<std::uint32_t> positions(numbers_.size(), kNoNode);
    for (std::uint32_t index = 0; index < nodes_.size(); ++index)
        if (const auto found = numbers_.find(nodes_[index].id); found != numbers_.end())
            positions[found->second] = index;
    for (GraphEdge& edge : edges_) {
        for (std::uint32_t* end : {&edge.from, &edge.to}) {
            if (positions[*end] != kNoNode) {
                *end = positions[*end];
                continue;
            }
            // A repeated or empty id is often why another is missing, so it is reported first.
            if (const auto alone = Graph::make(std::move(nodes_), {}); !alone) return alone.error();
            const auto unknown =
                std::ranges::find(numbers_, *end, &decltype(numbers_)::value_type::second);
            return Error{concat("edge ", &edge - edges_.data() + 1, " names the unknown id ",
                                inQuotes(unknown->first), ", which no node has")};
        }
    }
    numbers_.clear();
    const auto graph = Graph::make(std::move(nodes_), std::move(edges_));
    return graph ? graph->withUp(static_cast<UpAxis>(*up)) : graph;
}

Result<Graph> readGraph(const ParsedJson& object) {
    GraphBuilder builder;
    for (const ParsedJson& item : itemsOf(memberOf(object, "nodes")))
        if (auto added = builder.addNode(item); !added) return added.error();
    for (const ParsedJson& item : itemsOf(memberOf(object, "edges")))
        if (auto added = builder.addEdge(item); !added) return added.error();
    return std::move(builder).finish(object);
}

Result<JsonWithGraph> parseWithGraph(std::string_view text) {
    GraphBuilder graph;
    const auto sinkFor = [&graph](std::span<const std::string> keys) -> JsonItemSink {
        if (keys.size() != 1 && (keys.size() != 2 || keys.front() != "graph")) return {};
        if (keys.back() == "nodes") return std::bind_front(&GraphBuilder::addNode, &graph);
        if (keys.back() == "edges") return std::bind_front(&GraphBuilder::addEdge, &graph);
        return {};
    };
    auto json = parseJson(text, sinkFor);
    if (!json) return json.error();
    return JsonWithGraph{*std::move(json), std::move(graph)};
}

std::string graphMembersText(const Graph& graph, std::string_view indent) {
    std::string text =
        concat(indent, R"("up": ")", kUpAxes[static_cast<std::size_t>(graph.up())].name, "\",\n");
    const auto addList = [&](const char* key, const auto& items, const auto& itemJson) {
        text += concat(indent, '"', key, "\": [");
        for (std::size_t i = 0; i < items.size() && text.size() <= kMaxFileBytes; ++i)
            text +=
                concat(i == 0 ? "\n" : ",\n", indent, "  ", jsonText(itemJson(graph, items[i])));
        text += concat('\n', indent, ']');
    };
    addList("nodes", graph.nodes(), graphNodeJson);
    text += ",\n";
    addList("edges", graph.edges(), graphEdgeJson);
    return text;
}

Result<std::string> writeGraphFile(const Graph& graph, std::optional<Cell> start,
                                   std::optional<Cell> goal) {
    std::string text = concat("{\n  \"", kGraphKey, "\": ", kGraphVersion, ",\n");
    for (const auto& [key, cell] : {std::pair("start", start), std::pair("goal", goal)})
        if (cell && graph.contains(*cell))
            text += concat("  \"", key, "\": ", jsonText(idJson(graph.nodeAt(*cell))), ",\n");
    text += graphMembersText(graph, "  ") + "\n}\n";
    if (text.size() > kMaxFileBytes)
        return Error{concat("the graph would be past the limit of ", formatBytes(kMaxFileBytes),
                            ", and could not be opened again")};
    return text;
}

std::optional<EdgeEnd> asPlace(const ParsedJson& value) {
    if (const auto cell = asCell(value)) return EdgeEnd(*cell);
    auto id = asId(value);
    return id && !id->empty() ? std::optional(EdgeEnd(*std::move(id))) : std::nullopt;
}

Result<std::vector<Edge>> readEdges(const ParsedJson& list) {
    if (!list.is_array() && !list.is_null()) return Error{"\"edges\" is not a list"};
    if (list.size() > kMaxEdges)
        return Error{"\"edges\" is past the limit of " + countOf(kMaxEdges, "edge")};
    std::vector<Edge> edges;
    for (const ParsedJson& item : itemsOf(list)) {
        const auto refuse = [&](std::string_view cause) {
            return Error{concat("in \"edges\", edge ", edges.size() + 1, ' ', cause)};
        };
        const auto parts = itemsOf(item);
        auto from = parts.size() == 3 ? asPlace(parts[0]) : std::nullopt;
        auto to = from ? asPlace(parts[1]) : std::nullopt;
        if (!from || !to || !(parts[2].is_number() || parts[2].is_null()))
            return refuse(
                "is not [from, to, cost], such as [[1,1],[9,0],5], with null for a blocked step");
        const auto cost = parts[2].is_null() ? std::nullopt : std::optional(parts[2].get<double>());
        if (cost && (*cost < 0 || *cost > kMaxEdgeCost))
            return refuse(concat(*cost < 0 ? "has the negative cost " : "has the cost ",
                                 formatDigits(*cost, 6), "; a cost is between 0 and 1e12"));
        edges.push_back({*std::move(from), *std::move(to), cost});
    }
    return edges;
}

Json cellJson(const World& names, Cell gridCell) {
    const Graph* graph = names.graph();
    if (graph == nullptr) return jsonCell(names.coordinates().toUser(gridCell));
    return graph->contains(gridCell) ? idJson(graph->nodeAt(gridCell)) : Json();
}

Json cellsJson(const World& names, std::span<const Cell> gridCells) {
    Json list = Json::array();
    for (const Cell cell : gridCells) list.push_back(cellJson(names, cell));
    return list;
}

} // namespace pathscope::app
