#include "pathscope/workbench/detail/scene/edge_editor.hpp"

#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include <algorithm>
#include <cstdlib>

namespace pathscope::detail {

bool isUsualStep(const GridData& grid, const SearchOptions& options, Cell from, Cell to) {
    const World world = worldOn(grid, options);
    return world.hasGrid() ? headingBetween(grid, options, from, to).has_value()
                           : world.areNeighbors(from, to);
}

std::array<Query, 4> stepsCrossedBy(Cell from, Cell to) {
    const Cell beside{to.x, from.y};
    const Cell below{from.x, to.y};
    return {{{from, beside}, {beside, to}, {from, below}, {below, to}}};
}

EdgeEditor::EdgeEditor(const GridData& grid, const SearchOptions& options)
    : grid_(grid), options_(options), names_(grid, options.origin, options.offset) {
    for (const Edge& edge : options.edges) {
        const auto from = names_.find(edge.from);
        const auto to = names_.find(edge.to);
        if (!from || !to || !canJoin(*from, *to)) continue;
        if (edge.cost || names_.hasGrid() || isUsualStep(grid, options, *from, *to))
            entries_[stepKey(*from, *to)] = {edge, nextOrder_++};
    }
}

bool EdgeEditor::canJoin(Cell a, Cell b) const {
    return a != b && names_.contains(a) && names_.contains(b);
}

bool EdgeEditor::isBlocked(Cell from, Cell to) const {
    const auto found = entries_.find(stepKey(from, to));
    return found != entries_.end() && !found->second.edge.cost;
}

void EdgeEditor::set(Cell from, Cell to, std::optional<double> cost) {
    const Entry entry{{names_.placeOf(from), names_.placeOf(to), cost}, nextOrder_++};
    entries_.try_emplace(stepKey(from, to), entry).first->second.edge.cost = cost;
}

std::vector<Query> EdgeEditor::diagonalsAcross(Cell from, Cell to) const {
    const Cell step = to - from;
    if (!worldOn(grid_, options_).hasSquares() || std::abs(step.x) + std::abs(step.y) != 1)
        return {};
    const Cell aside{step.y, step.x};
    std::vector<Query> diagonals{
        {from, to + aside}, {from, to - aside}, {from + aside, to}, {from - aside, to}};
    std::erase_if(diagonals,
                  [this](Query diagonal) { return !canJoin(diagonal.start, diagonal.goal); });
    return diagonals;
}

void EdgeEditor::block(Cell from, Cell to) {
    // A link is closed by taking it away.
    if (!isUsualStep(grid_, options_, from, to)) {
        entries_.erase(stepKey(from, to));
        return;
    }
    set(from, to, std::nullopt);
    for (const Query diagonal : diagonalsAcross(from, to))
        set(diagonal.start, diagonal.goal, std::nullopt);
}

void EdgeEditor::unblock(Cell from, Cell to) {
    if (!isBlocked(from, to)) return;
    entries_.erase(stepKey(from, to));
    const auto isWalled = [this](Query step) { return isBlocked(step.start, step.goal); };
    for (const auto& [start, goal] : diagonalsAcross(from, to))
        if (isBlocked(start, goal) && std::ranges::none_of(stepsCrossedBy(start, goal), isWalled))
            entries_.erase(stepKey(start, goal));
}

void EdgeEditor::addThinWall(Cell a, Cell b) {
    if (!canJoin(a, b)) return;
    block(a, b);
    block(b, a);
}

void EdgeEditor::makeOneWay(Cell from, Cell to) {
    if (!canJoin(from, to) ||
        !(isUsualStep(grid_, options_, from, to) || entries_.contains(stepKey(from, to))))
        return;
    unblock(from, to);
    block(to, from);
}

void EdgeEditor::addLink(Cell from, Cell to, double cost) {
    if (!canJoin(from, to) || !grid_.isFree(from) || !grid_.isFree(to)) return;
    unblock(from, to);
    set(from, to, cost);
}

void EdgeEditor::erase(Cell a, Cell b) {
    unblock(a, b);
    unblock(b, a);
    entries_.erase(stepKey(a, b));
    entries_.erase(stepKey(b, a));
}

std::vector<Edge> EdgeEditor::edges() const {
    std::vector<const Entry*> inOrder;
    inOrder.reserve(entries_.size());
    for (const auto& [key, entry] : entries_) inOrder.push_back(&entry);
    std::ranges::sort(inOrder, {}, &Entry::order);
    std::vector<Edge> list;
    list.reserve(inOrder.size());
    for (const Entry* entry : inOrder) list.push_back(entry->edge);
    return list;
}

} // namespace pathscope::detail
