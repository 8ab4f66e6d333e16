#include "pathscope/analysis/detail/verdict/step_report.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"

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

std::vector<NeighborReport> reportStep(const Trace& trace, Step step, const Prepared& map) {
    const GridData& grid = *map.grid;
    const SearchOptions& options = map.options;
    const Cell cell = trace.takenAt(step);
    if (trace.tookGoal(step)) return {};
    const double g = trace.inspect(cell, step - 1).g;
    const DirectionSet legal = map.movesFrom(cell);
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
            const double offered = g + map.scale.toCost(map.stepCost(cell, direction));
            const bool wasGivenG = trace.latestOpen(neighbor, trace.opensThrough(step)) >=
                                   trace.opensThrough(step - 1);
            reports.push_back({direction, fateOf(before, wasGivenG, offered), offered, before.g});
        }
    }
    return reports;
}

} // namespace pathscope::detail
