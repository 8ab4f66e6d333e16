#pragma once

#include "app/formats/app_namespace.hpp"
#include "app/formats/json.hpp"
#include "app/formats/json_input.hpp"
#include "pathscope/grid/detail/worlds/world.hpp"
#include "pathscope/grid/edge.hpp"
#include "pathscope/grid/graph.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace pathscope::app {

// Graphs, edges and places, as graph files, scenes and traces write them.

inline constexpr auto kGraphKey = "pathscope_graph";
inline constexpr int kGraphVersion = 1;

/// The flag and help of each UpAxis.
inline constexpr std::array<Choice, 3> kUpAxes = {{{"x", "X", ""}, {"y", "Y", ""}, {"z", "Z", ""}}};

/// Reads an object with "nodes", "edges" and perhaps "up". An error names the node or the edge.
Result<Graph> readGraph(const ParsedJson& object);

/// Reads a header's list of [from, to, cost], where a cost of null blocks the step.
Result<std::vector<Edge>> readEdges(const ParsedJson& list);

/// A cell that is given in grid coordinates: [x, y], or its node's id as a string or an integer.
Json cellJson(const World& names, Cell gridCell);
Json cellsJson(const World& names, std::span<const Cell> gridCells);
/// Reads [x, y] or an id.
std::optional<EdgeEnd> asPlace(const ParsedJson& value);

/// The members that readGraph reads, with a line for each node and edge. It stops
/// early once the text is too large for a file.
std::string graphMembersText(const Graph& graph, std::string_view indent);
/// Refuses a graph too large to be read back.
Result<std::string> writeGraphFile(const Graph& graph, std::optional<Cell> start = {},
                                   std::optional<Cell> goal = {});

/// Gathers a graph one item at a time. The edges may come before the nodes.
class GraphBuilder {
public:
    Result<void> addNode(const ParsedJson& item);
    Result<void> addEdge(const ParsedJson& item);
    /// `object` holds the other members, such as "up".
    Result<Graph> finish(const ParsedJson& object) &&;

private:
    std::uint32_t numberOf(std::string id);

    std::vector<GraphNode> nodes_;
    /// Until finish(), the ends of an edge are numbers from numberOf().
    std::vector<GraphEdge> edges_;
    std::unordered_map<std::string, std::uint32_t> numbers_;
};

struct JsonWithGraph {
    /// Its lists of nodes and edges are empty.
    ParsedJson json;
    GraphBuilder graph;
};

/// Parses a graph file, or a scene with a "graph". The nodes and edges go straight to the builder,
/// since as JSON values they would take ten times the memory.
Result<JsonWithGraph> parseWithGraph(std::string_view text);

} // namespace pathscope::app
