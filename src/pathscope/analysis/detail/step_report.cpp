#include "pathscope/analysis/detail/step_report.hpp"

#include "pathscope/analysis/detail/shortest.hpp"

namespace pathscope::detail {

namespace {

NeighborFate fateOf(const CellInfo& before, bool wasGivenG, double offered) {
    if (before.state == CellState::Unseen) return NeighborFate::Opened;
    if (before.state == CellState::Open)
        return wasGivenG ? NeighborFate::Improved : NeighborFate::NoBetter;
    if (wasGivenG) return NeighborFate::Reopened;
    return excessOver(before.g, offered) > 0 ? NeighborFate::ClosedButCheaper
                                             : NeighborFate::Closed;
}

} // namespace

double moveCost(const Grid& grid, const MovementRules& rules, Cell from, Cell to) {
    return (from.x != to.x && from.y != to.y ? rules.diagonal : rules.straight) *
           grid.at(to).cost();
}

std::vector<NeighborReport> reportStep(const Trace& trace, Step step, const Grid& grid,
                                       const SearchOptions& options) {
    const Cell cell = trace.takenAt(step);
    if (cell == trace.header().ties.goal) return {};
    const double g = trace.inspect(cell, step - 1).g;
    const DirectionSet legal = legalMoves(grid.data().freeNeighbors(cell), options.movement);
    std::vector<NeighborReport> reports;
    for (const Direction direction : options.neighbors) {
        const Cell neighbor = cell + offsetOf(direction);
        if (isDiagonal(direction) && options.movement.moves == Moves::Four) continue;
        if (!grid.contains(neighbor)) {
            reports.push_back({direction, NeighborFate::OffMap});
        } else if (!has(legal, direction)) {
            reports.push_back(
                {direction, grid.isFree(neighbor) ? NeighborFate::CutsCorner : NeighborFate::Wall});
        } else {
            const CellInfo before = trace.inspect(neighbor, step - 1);
            const double offered = g + moveCost(grid, options.movement, cell, neighbor);
            const bool wasGivenG = trace.latestOpen(neighbor, trace.opensThrough(step)) >=
                                   trace.opensThrough(step - 1);
            reports.push_back({direction, fateOf(before, wasGivenG, offered), offered, before.g});
        }
    }
    return reports;
}

} // namespace pathscope::detail
