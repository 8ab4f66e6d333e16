#include "pathscope/analysis/detail/truth/heuristic_check.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"

namespace pathscope::detail {

namespace {

/// Lowers `limit` to allowed / claimed if that is less, without dividing where it is not.
bool tighten(std::optional<double>& limit, double allowed, double claimed) {
    if (claimed <= 0 || (limit && allowed >= *limit * claimed)) return false;
    limit = allowed / claimed;
    return true;
}

} // namespace

HeuristicCheck checkHeuristic(const Prepared& map, const Estimator& estimator,
                              const DistanceField& truth, Progress& progress) {
    const GridData& grid = *map.grid;
    const double weight = map.options.weight;
    // Three rows of H, so that each cell's is worked out once.
    std::array<std::vector<double>, 3> rows;
    rows.fill(std::vector<double>(static_cast<std::size_t>(grid.width())));
    const auto hAt = [&rows](Cell cell) -> double& {
        return rows[static_cast<std::size_t>(cell.y % 3)][static_cast<std::size_t>(cell.x)];
    };
    const auto forFreeCells = [&grid](int y, const auto& visit) {
        for (int x = 0; x < grid.width(); ++x)
            if (grid.isFree({x, y})) visit(Cell{x, y});
    };
    const auto estimate = [&](Cell cell) { hAt(cell) = estimator.unweighted(cell); };

    HeuristicCheck check;
    const auto examine = [&](Cell cell) {
        const double h = hAt(cell);
        if (const auto remaining = truth.from(cell)) {
            check.overestimatedCells +=
                weight * h > static_cast<double>(*remaining) * (1 + kTolerance) ? 1U : 0U;
            if (tighten(check.largestSafeWeight, static_cast<double>(*remaining), h))
                check.mostOverestimated = cell;
        }
        for (DirectionList list = map.inOrder[map.movesFrom(cell)]; list != 0;
             list = restOf(list)) {
            const auto cost = static_cast<double>(map.stepCost(cell, firstOf(list)));
            const double next = hAt(cell + offsetOf(firstOf(list)));
            check.inconsistentEdges +=
                weight * h > (cost + weight * next) * (1 + kTolerance) ? 1U : 0U;
            if (tighten(check.largestConsistentWeight, cost, h - next))
                check.mostInconsistent = cell;
        }
    };
    forFreeCells(0, estimate);
    for (int y = 0; y < grid.height() && progress.advance(rows[0].size()); ++y) {
        forFreeCells(y + 1, estimate);
        forFreeCells(y, examine);
    }
    return check;
}

} // namespace pathscope::detail
