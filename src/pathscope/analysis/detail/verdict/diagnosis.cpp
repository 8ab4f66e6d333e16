#include "pathscope/analysis/detail/verdict/diagnosis.hpp"

#include "pathscope/analysis/detail/verdict/percent.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/spaces/space_regions.hpp"

namespace pathscope::detail {

std::string Diagnosis::describePath() const {
    if (!result.found() || !shortestCost) return {};
    if (excess() > 0)
        return concat("The path costs ", result.cost, ", ", formatPercent(excess(), 2),
                      " more than the shortest, ", *shortestCost, '.');
    if (excessOver(*shortestCost, result.cost) > 0)
        return concat("The path costs ", result.cost, ", less than the shortest along the grid, ",
                      *shortestCost, '.');
    return concat("The path is ",
                  heuristic.overestimatedCells > 0 || !seeksShortest ? "nevertheless shortest here"
                                                                     : "the shortest",
                  ", at ", result.cost, '.');
}

std::string Diagnosis::describeExpense() const {
    constexpr std::uint64_t kFewestExpansions = 5000;
    constexpr std::uint64_t kExpansionsForAStep = 10;
    if (!result.found() ||
        result.expanded <
            std::max<std::uint64_t>(kFewestExpansions, kExpansionsForAStep * shortestPath.size()))
        return {};
    return concat("It takes ", formatCount(result.expanded), " expansions to find a path of ",
                  formatCount(shortestPath.size()),
                  ". Tuning the level finds a setting that takes less time.");
}

Result<Diagnosis> measureQuery(const Grid& grid, const SearchOptions& options, Query query,
                               Progress& progress, const Prepared* earlier) {
    const KeepGoing unlessCanceled = [&](std::uint64_t /*cells*/) {
        return !progress.isCanceled();
    };
    const auto map =
        prepare(grid, options, {.earlier = earlier, .query = query, .keepGoing = unlessCanceled});
    if (!map) return map.error();
    const Error noMemory{"there is not enough memory for the ground truth"};
    const Error canceled{"the diagnosis was canceled"};
    Diagnosis diagnosis;
    diagnosis.map = *map;
    diagnosis.query = query;
    diagnosis.seeksShortest = algorithmSeeksShortest(diagnosis.map->options, *diagnosis.map->grid);
    if (!diagnosis.estimator.aim(diagnosis.map, query)) return noMemory;
    // The flood, the check of H and the searches each count as one pass over the map.
    progress.total =
        diagnosis.map->terrain.freeCells * diagnosis.map->space->layers() + 2 * grid.data().size();

    auto truth = TrueCosts::flood(diagnosis.map->space, {&query.goal, 1}, SearchSide::Forward,
                                  [&](std::uint64_t cells) { return progress.advance(cells); });
    if (!truth) return progress.isCanceled() ? canceled : noMemory;
    diagnosis.truth = *std::move(truth);
    diagnosis.shortestCost = diagnosis.remainingFrom(query.start);
    diagnosis.shortestPath = diagnosis.truth.pathFrom(diagnosis.map->space->nodeAt(query.start));
    diagnosis.heuristic =
        checkHeuristic(*diagnosis.map, diagnosis.estimator, diagnosis.truth, progress);
    if (progress.isCanceled()) return canceled;
    if (!diagnosis.estimator.problem().empty()) return Error{diagnosis.estimator.problem()};
    diagnosis.regions = findRegions(*diagnosis.map, progress);
    if (progress.isCanceled()) return canceled;
    diagnosis.clearance = findClearance(grid.data(), progress);
    if (progress.isCanceled()) return canceled;

    Search search;
    diagnosis.profile =
        profileQuery(search, PreparedMap(*map), query, diagnosis.shortestCost, progress);
    diagnosis.result = search.result();
    if (diagnosis.result.status == Status::OutOfMemory) return noMemory;
    if (diagnosis.result.status == Status::BadEstimate) return Error{search.problem()};
    return progress.isCanceled() ? Result<Diagnosis>(canceled) : std::move(diagnosis);
}

} // namespace pathscope::detail
