#include "pathscope/search/detail/search_reading.hpp"

#include "pathscope/search/detail/spaces/legs.hpp"

#include <algorithm>

namespace pathscope::detail {

namespace {

std::optional<Node> seenNode(const SearchState& state, Cell cell) {
    if (!state.hasNodes || !state.map->grid->contains(cell)) return std::nullopt;
    const Node node = state.nodes.view().at(pack(cell));
    return node.isSeen() ? std::optional(node) : std::nullopt;
}

const SearchState& halfThatSaw(const SearchState& state, Cell cell) {
    return state.hasNodes && state.isTwoSided() && !seenNode(state, cell) ? *state.backward : state;
}

Cell parentOf(const SearchState& state, Cell cell) {
    const Prepared& map = *state.map;
    if (map.options.algorithm == Algorithm::ThetaStar)
        return unpack(state.parents[map.grid->indexOf(cell)]);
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
    const Fixed h = half.estimator(cell);
    Fixed f = node->g() + h;
    if (half.map->options.algorithm == Algorithm::Greedy) f = h;
    if (half.map->options.algorithm == Algorithm::BreadthFirst)
        f = (std::ssize(pathTo(half, cell)) - 1) * scale.straight();
    return {stateOf(half, cell), scale.toCost(node->g()), scale.toCost(h), scale.toCost(f),
            cell == half.start ? std::nullopt : std::optional(parentOf(half, cell))};
}

Path pathTo(const SearchState& state, Cell cell) {
    if (!seenNode(state, cell)) return {};
    const bool jumps = state.map->options.algorithm == Algorithm::JumpPoints;
    Path path{cell};
    while (path.back() != state.start) {
        const Cell parent = parentOf(state, path.back());
        const Cell back =
            jumps ? Cell{} - offsetOf(state.nodes.view().at(pack(path.back())).arrival())
                  : parent - path.back();
        while (path.back() != parent) path.push_back(path.back() + back);
    }
    std::ranges::reverse(path);
    return path;
}

Path foundPath(const SearchState& state) {
    if (!state.meeting) return pathTo(state, state.goal);
    Path path = pathTo(state, state.meeting->forward);
    if (state.start == state.goal) return path;
    const Path rest = pathTo(*state.backward, state.meeting->backward);
    path.insert(path.end(), rest.rbegin(), rest.rend());
    return path;
}

Fixed costAlong(const SearchState& state, const Path& path) {
    // With reopening, a cell's ancestors can improve after it was reached, which leaves its G above
    // what the chain of parents costs.
    if ((!state.map->options.reopen && !state.meeting) || !state.map->isCurrent())
        return state.meeting ? state.meeting->cost : state.nodes.view().at(pack(path.back())).g();
    return totalsAlong(*state.map, state.map->options.algorithm, path).back();
}

} // namespace pathscope::detail
