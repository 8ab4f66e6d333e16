#include "pathscope/search/detail/spaces/edge_space.hpp"

#include "pathscope/search/detail/prepared.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::detail {

void EdgeSpace::ChangeTable::index(std::size_t nodeCount) {
    // Of two edges with the same ends, the later one counts.
    const auto ends = [](const Change& change) { return std::pair(change.node, change.arc.node); };
    std::ranges::reverse(changes);
    std::ranges::stable_sort(changes, {}, ends);
    changes.erase(std::ranges::unique(changes, {}, ends).begin(), changes.end());
    isChanged.resize(nodeCount);
    for (const Change& change : changes) isChanged[indexOf(change.node)] = true;
}

std::span<const EdgeSpace::Change> EdgeSpace::ChangeTable::of(NodeId node) const {
    if (!isChanged[indexOf(node)]) return {};
    return {std::ranges::lower_bound(changes, node, {}, &Change::node),
            std::ranges::upper_bound(changes, node, {}, &Change::node)};
}

EdgeSpace::EdgeSpace(std::shared_ptr<const Space> inner, const Prepared& map)
    : Space(map.grid), inner_(std::move(inner)) {
    order_[0] = kDirectionCount;
    for (std::size_t position = 0; position < kDirectionCount; ++position)
        order_[layerOf(map.options.neighbors[position])] = position;
    for (const PlacedEdge& edge : map.edges) {
        if (!grid().isFree(edge.from) || !grid().isFree(edge.to)) continue;
        const Heading heading = headingBetween(grid(), map.options, edge.from, edge.to);
        const Fixed cost = map.scale.toFixed(edge.cost.value_or(0));
        outgoing_.changes.push_back(
            {nodeAt(edge.from), {nodeAt(edge.to), heading, cost}, !edge.cost});
        incoming_.changes.push_back(
            {nodeAt(edge.to), {nodeAt(edge.from), heading, cost}, !edge.cost});
    }
    outgoing_.index(nodeCount());
    incoming_.index(nodeCount());

    shortcuts_ = inner_->shortcuts();
    shortcuts_.removeIf([this](const Shortcut& old) {
        return changeTo(outgoing_.of(nodeAt(old.from)), nodeAt(old.to)) != nullptr;
    });
    for (const Change& change : outgoing_.changes) {
        const Cell from = cellOf(change.node);
        const Cell to = cellOf(change.arc.node);
        if (!change.blocks)
            shortcuts_.offer(from, to, change.arc.cost, inner_->openGroundCost(from, to));
    }
    shortcuts_.finish();
}

const EdgeSpace::Change* EdgeSpace::changeTo(std::span<const Change> changes, NodeId other) {
    const auto found = std::ranges::lower_bound(
        changes, other, {}, [](const Change& change) { return change.arc.node; });
    return found != changes.end() && found->arc.node == other ? &*found : nullptr;
}

std::span<const Arc> EdgeSpace::applyChanges(std::span<const Arc> arcs,
                                             std::span<const Change> changes,
                                             ArcBuffer& buffer) const {
    if (changes.empty()) return arcs;
    if (arcs.data() == buffer.data())
        buffer.resize(arcs.size());
    else
        buffer.assign(arcs.begin(), arcs.end());
    std::erase_if(buffer, [&](const Arc& arc) { return changeTo(changes, arc.node) != nullptr; });
    const auto position = [this](const Arc& arc) { return order_[layerOf(arc.heading)]; };
    for (const Change& change : changes)
        if (!change.blocks)
            buffer.insert(change.arc.heading ? std::ranges::find_if(buffer,
                                                                    [&](const Arc& arc) {
                                                                        return position(arc) >
                                                                               position(change.arc);
                                                                    })
                                             : buffer.end(),
                          change.arc);
    return buffer;
}

std::span<const Arc> EdgeSpace::edgesFrom(NodeId node, ArcBuffer& buffer) const {
    return applyChanges(inner_->edgesFrom(node, buffer), outgoing_.of(node), buffer);
}

std::span<const Arc> EdgeSpace::edgesInto(NodeId node, ArcBuffer& buffer) const {
    return applyChanges(inner_->edgesInto(node, buffer), incoming_.of(node), buffer);
}

Judgment EdgeSpace::judge(NodeId from, Cell to) const {
    const Change* change = grid().contains(to) ? changeTo(outgoing_.of(from), nodeAt(to)) : nullptr;
    if (change == nullptr) return inner_->judge(from, to);
    return change->blocks ? Judgment{Obstacle::Blocked} : Judgment{std::nullopt, change->arc};
}

std::vector<Neighbor> EdgeSpace::neighborsOf(Cell cell) const {
    std::vector<Neighbor> neighbors = inner_->neighborsOf(cell);
    const auto changes = outgoing_.of(nodeAt(cell));
    // As in edgesFrom, the edges without a heading come last.
    std::erase_if(neighbors, [&](const Neighbor& neighbor) {
        const Change* change =
            neighbor.heading ? nullptr : changeTo(changes, nodeAt(neighbor.cell));
        return change != nullptr && !change->blocks;
    });
    for (const Change& change : changes)
        if (!change.arc.heading && !change.blocks)
            neighbors.push_back({cellOf(change.arc.node), {}});
    return neighbors;
}

} // namespace pathscope::detail
