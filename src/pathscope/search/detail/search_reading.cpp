#include "pathscope/search/detail/search_reading.hpp"

#include "pathscope/search/detail/spaces/legs.hpp"

#include <algorithm>

namespace pathscope::detail {

namespace {

/// The key of the cell's node of least G, among those that have been seen.
std::optional<PackedCell> seenKey(const SearchState& state, Cell cell) {
    if (!state.hasNodes || !state.map->grid->contains(cell)) return std::nullopt;
    const NodeView& nodes = state.nodes.view();
    std::optional<PackedCell> best;
    for (std::size_t layer = 0; layer < (state.map->hasHeadings() ? kHeadingLayers : 1U); ++layer) {
        const PackedCell key =
            layer == 0 ? state.keyAt(cell) : keyOf(state.map->space->nodeAt(cell, layer));
        if (!nodes.at(key).isSeen()) continue;
        const auto rank = [&](PackedCell of) {
            return std::pair(nodes.at(of).g(), !nodes.at(of).isClosed());
        };
        if (!best || rank(key) < rank(*best)) best = key;
    }
    return best;
}

std::optional<Node> seenNode(const SearchState& state, Cell cell) {
    const auto key = seenKey(state, cell);
    return key ? std::optional(state.nodes.view().at(*key)) : std::nullopt;
}

const SearchState& halfThatSaw(const SearchState& state, Cell cell) {
    return state.hasNodes && state.isTwoSided() && !seenNode(state, cell) ? *state.backward : state;
}

Cell parentOf(const SearchState& state, Cell cell) {
    const Prepared& map = *state.map;
    if (!map.isPlain) return state.cellOf(state.parents[indexOf(nodeOf(*seenKey(state, cell)))]);
    if (map.keepsParents()) return unpack(state.parents[map.grid->indexOf(cell)]);
    const NodeView& nodes = state.nodes.view();
    const Node node = nodes.at(pack(cell));
    cell = cell - offsetOf(node.arrival());
    if (map.options.algorithm != Algorithm::JumpPoints) return cell;
    // A jump's length is not stored: it began at the first cell back that accounts for this G.
    const auto accountsFor = [&](Fixed g) {
        const Node before = nodes.at(pack(cell));
        return !before.isImprovedBy(g) && (map.options.reopen || before.g() == g);
    };
    const Fixed step = map.scale.step(node.arrival());
    for (Fixed g = node.g() - step; !accountsFor(g); g -= step)
        cell = cell - offsetOf(node.arrival());
    return cell;
}

/// Follows the steps or jumps back to the start.
Path pathOnSquares(const SearchState& state, PackedCell key) {
    const NodeView& nodes = state.nodes.view();
    const bool jumps = state.map->options.algorithm == Algorithm::JumpPoints;
    const Cell span = unpack(key) - state.start;
    Path path;
    path.reserve(static_cast<std::size_t>(std::abs(span.x) + std::abs(span.y)) + 16);
    path.push_back(unpack(key));
    for (Cell cell = unpack(key); cell != state.start;) {
        const Cell step = offsetOf(nodes.at(pack(cell)).arrival());
        const Cell parent = jumps ? parentOf(state, cell) : cell - step;
        while (cell != parent) path.push_back(cell = cell - step);
    }
    std::ranges::reverse(path);
    return path;
}

/// Lists every cell of the jumps between corners.
Path pathByCorners(const SearchState& state, PackedCell key) {
    const Prepared& map = *state.map;
    // No step of a jump costs less than a straight one.
    Path path(static_cast<std::size_t>(state.nodes.view().at(key).g() / map.scale.straight()) + 1);
    auto next = path.begin();
    for (Cell cell = unpack(key); cell != state.start;) {
        const Cell parent = unpack(state.parents[map.grid->indexOf(cell)]);
        for (const Cell end : {bendOfJump(parent, cell, map.options.movement.moves), parent})
            for (const Cell step = stepAlong(end - cell); cell != end; cell = cell + step)
                *next++ = cell;
    }
    *next++ = state.start;
    path.erase(next, path.end());
    std::ranges::reverse(path);
    return path;
}

Path pathToKey(const SearchState& state, PackedCell key) {
    if (state.map->jumpsToCorners()) return pathByCorners(state, key);
    if (!state.map->keepsParents()) return pathOnSquares(state, key);
    Path path{state.cellOf(key)};
    while (key != state.startKey) {
        key = state.parents[state.map->isPlain ? state.map->grid->indexOf(unpack(key))
                                               : indexOf(nodeOf(key))];
        path.push_back(state.cellOf(key));
    }
    std::ranges::reverse(path);
    return path;
}

} // namespace

CellState stateOf(const SearchState& state, Cell cell) {
    const auto node = seenNode(halfThatSaw(state, cell), cell);
    if (!node) return CellState::Unseen;
    return node->isClosed() ? CellState::Closed : CellState::Open;
}

CellInfo inspectCell(const SearchState& state, Cell cell) {
    const SearchState& half = halfThatSaw(state, cell);
    const auto node = seenNode(half, cell);
    if (!node) return {};
    const CostScale& scale = half.map->scale;
    const Fixed h = half.estimateAt(*seenKey(half, cell));
    Fixed f = node->g() + h;
    if (half.map->options.algorithm == Algorithm::Greedy) f = h;
    if (half.map->options.algorithm == Algorithm::BreadthFirst)
        f = (std::ssize(pathTo(half, cell)) - 1) * scale.straight();
    return {stateOf(half, cell), scale.toCost(node->g()), scale.toCost(h), scale.toCost(f),
            cell == half.start ? std::nullopt : std::optional(parentOf(half, cell))};
}

Path pathTo(const SearchState& state, Cell cell) {
    const auto key = seenKey(state, cell);
    return key ? pathToKey(state, *key) : Path{};
}

Path partialPath(const SearchState& state) {
    return state.hasNodes ? pathToKey(state, state.nearest.key) : Path{};
}

Path foundPath(const SearchState& state) {
    if (!state.meeting) return pathTo(state, state.goal);
    Path path = pathToKey(state, state.meeting->forward);
    if (state.start == state.goal) return path;
    const Path rest = pathToKey(*state.backward, state.meeting->backward);
    path.insert(path.end(), rest.rbegin(), rest.rend());
    return path;
}

Fixed costAlong(const SearchState& state, const Path& path) {
    // With reopening, a cell's ancestors can improve after it was reached, which leaves its G above
    // what the chain of parents costs.
    if ((!state.map->options.reopen && !state.meeting) || !state.map->isCurrent())
        return state.meeting
                   ? state.meeting->cost
                   : state.nodes.view()
                         .at(path.back() == state.goal ? state.goalKey : state.nearest.key)
                         .g();
    return totalsAlong(*state.map, state.map->options.algorithm, path).back();
}

} // namespace pathscope::detail
