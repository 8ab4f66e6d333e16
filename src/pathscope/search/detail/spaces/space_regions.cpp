#include "pathscope/search/detail/spaces/space_regions.hpp"

#include "pathscope/search/detail/prepared.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::detail {

namespace {

/// Gives `label` to every unlabeled node that steps lead to from `seed`, forward or backward or
/// both, and counts them.
std::uint32_t spreadLabel(const Space& space, NodeId seed, bool forward, bool backward,
                          std::uint32_t label, std::vector<std::uint32_t>& labels) {
    std::vector<NodeId> waiting{seed};
    labels[indexOf(seed)] = label;
    ArcBuffer buffer;
    const auto follow = [&](std::span<const Arc> arcs) {
        for (const Arc& arc : arcs) {
            if (labels[indexOf(arc.node)] != 0) continue;
            labels[indexOf(arc.node)] = label;
            waiting.push_back(arc.node);
        }
    };
    std::uint32_t count = 0;
    for (; !waiting.empty(); ++count) {
        const NodeId node = waiting.back();
        waiting.pop_back();
        if (forward) follow(space.edgesFrom(node, buffer));
        if (backward) follow(space.edgesInto(node, buffer));
    }
    return count;
}

std::vector<NodeId> freeNodes(const Space& space) {
    std::vector<NodeId> nodes;
    for (std::size_t index = 0; index < space.grid().size(); ++index)
        if (!space.grid().cells()[index].isWall()) nodes.push_back(nodeNumbered(index));
    return nodes;
}

/// Lists the free nodes in the order in which a depth-first search is done with them.
std::vector<NodeId> finishingOrder(const Space& space) {
    struct Task {
        NodeId node;
        bool finishes;
    };
    std::vector<NodeId> order;
    std::vector<bool> entered(space.nodeCount());
    std::vector<Task> tasks;
    ArcBuffer buffer;
    for (const NodeId root : freeNodes(space)) {
        for (tasks.push_back({root, false}); !tasks.empty();) {
            const Task task = tasks.back();
            tasks.pop_back();
            if (task.finishes) order.push_back(task.node);
            if (entered[indexOf(task.node)]) continue;
            entered[indexOf(task.node)] = true;
            tasks.push_back({task.node, true});
            for (const Arc& arc : space.edgesFrom(task.node, buffer))
                if (!entered[indexOf(arc.node)]) tasks.push_back({arc.node, false});
        }
    }
    return order;
}

Regions labelFrom(const Space& space, std::span<const NodeId> seeds, bool forward) {
    Regions regions{std::vector<std::uint32_t>(space.nodeCount(), Regions::kWall), {0}};
    for (const NodeId seed : seeds)
        if (regions.labels[indexOf(seed)] == Regions::kWall)
            regions.sizes.push_back(spreadLabel(space, seed, forward, true,
                                                static_cast<std::uint32_t>(regions.sizes.size()),
                                                regions.labels));
    return regions;
}

} // namespace

Regions findRegions(const Prepared& map, const Progress& progress) {
    if (map.isReversible()) return findIslands(map, progress);
    // This is Kosaraju's algorithm for strongly connected components.
    std::vector<NodeId> order = finishingOrder(*map.ground);
    std::ranges::reverse(order);
    return labelFrom(*map.ground, order, false);
}

Regions findIslands(const Prepared& map, const Progress& progress) {
    return map.hasOnlySquareSteps() ? findRegions(*map.grid, map.options.movement, progress)
                                    : labelFrom(*map.ground, freeNodes(*map.ground), true);
}

std::vector<bool> findReachable(const Prepared& map, Cell start) {
    std::vector<std::uint32_t> labels(map.grid->size());
    if (map.grid->isFree(start))
        spreadLabel(*map.ground, map.ground->nodeAt(start), true, false, 1, labels);
    return {labels.begin(), labels.end()};
}

Query suggestQuery(const Grid& grid, const SearchOptions& options) {
    SearchOptions rules = worldOf(options);
    rules.agentSize = 1;
    const auto map = worldOn(grid.data(), options).hasSquares() && options.edges.empty()
                         ? Error{}
                         : prepare(grid, rules);
    if (!map) return suggestQuery(grid.data(), options.movement);
    const Regions regions = findRegions(**map);
    const auto largest =
        static_cast<std::uint32_t>(std::ranges::max_element(regions.sizes) - regions.sizes.begin());
    const Cell first = grid.data().cellAt(static_cast<std::size_t>(
        std::ranges::find(regions.labels, largest) - regions.labels.begin()));
    const auto farthestFrom = [&](Cell from, bool staysInRegion) {
        const std::vector<bool> reachable = findReachable(**map, from);
        std::pair<Fixed, Cell> best{0, from};
        for (std::size_t index = 0; index < reachable.size(); ++index) {
            if (!reachable[index] || (staysInRegion && regions.labels[index] != largest)) continue;
            const Cell cell = grid.data().cellAt(index);
            if (const Fixed distance = (*map)->ground->openGroundCost(from, cell);
                distance >= best.first)
                best = {distance, cell};
        }
        return best.second;
    };
    // The first node of a graph may lie anywhere.
    const Cell start = grid.graph() != nullptr ? farthestFrom(first, true) : first;
    return {start, farthestFrom(start, false)};
}

} // namespace pathscope::detail
