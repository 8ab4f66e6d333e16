#include "pathscope/overlay/detail/canvas/node_layers.hpp"

#include "pathscope/base/detail/text.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace pathscope::detail {

namespace {

struct StackedNode {
    /// Where it lies when seen from above.
    std::pair<double, double> spot;
    double height = 0;
    std::uint32_t state = 0;
};

std::vector<StackedNode> stackedNodesOf(const RecordedSearch& search, const Graph& graph) {
    std::vector<StackedNode> nodes;
    nodes.reserve(graph.nodes().size());
    for (const GraphNode& node : graph.nodes()) {
        const GraphPoint at = node.at;
        if (graph.up() == UpAxis::X)
            nodes.push_back({{at.y, at.z}, at.x});
        else if (graph.up() == UpAxis::Y)
            nodes.push_back({{at.x, at.z}, at.y});
        else
            nodes.push_back({{at.x, at.y}, at.z});
    }
    for (const RecordedEvent& event : search.events)
        if (const std::size_t node = Graph::indexOf(event.cell); node < nodes.size())
            nodes[node].state = event.state;
    return nodes;
}

struct Stacking {
    bool byFloor = false;
    bool byState = false;
};

Stacking stackingOf(std::vector<StackedNode> nodes) {
    std::ranges::sort(nodes, {},
                      [](const StackedNode& node) { return std::pair(node.spot, node.height); });
    Stacking stacking;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        if (nodes[i].spot != nodes[i - 1].spot) continue;
        if (nodes[i].height != nodes[i - 1].height)
            stacking.byFloor = true;
        else if (nodes[i].state != nodes[i - 1].state)
            stacking.byState = true;
    }
    return stacking;
}

} // namespace

NodeLayers::NodeLayers(const RecordedSearch& search, const Graph& graph) {
    const std::vector<StackedNode> nodes = stackedNodesOf(search, graph);
    const Stacking stacking = stackingOf(nodes);
    // States that are numbers go in their order, and others as they first appeared.
    using Key = std::tuple<double, double, std::uint32_t>;
    const auto keyOf = [&](const StackedNode& node) {
        const std::uint32_t state = stacking.byState ? node.state : 0;
        return Key(stacking.byFloor ? node.height : 0,
                   state > 0 ? parseNumber(search.states[state - 1]).value_or(0) : 0, state);
    };
    std::map<Key, std::size_t> numbers;
    for (const StackedNode& node : nodes) numbers.try_emplace(keyOf(node));
    for (auto& [key, number] : numbers) {
        number = names_.size();
        std::string name = stacking.byFloor ? concat("Floor ", std::get<0>(key)) : "";
        if (const std::uint32_t state = std::get<2>(key); state > 0)
            name += concat(name.empty() ? "State " : ", state ", search.states[state - 1]);
        names_.push_back(name.empty() ? "No state" : name);
    }
    layers_.reserve(nodes.size());
    for (const StackedNode& node : nodes) layers_.push_back(numbers[keyOf(node)]);
}

std::size_t NodeLayers::layerAt(Cell node) const {
    return layers_[std::min(Graph::indexOf(node), layers_.size() - 1)];
}

} // namespace pathscope::detail
