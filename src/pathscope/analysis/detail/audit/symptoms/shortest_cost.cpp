#include "pathscope/analysis/detail/audit/reruns.hpp"
#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include <algorithm>
#include <numbers>

namespace pathscope::detail {

namespace {

/// The free places at which the search may end, if there are others than its goal.
std::vector<Cell> placesToEndAt(const Examination& exam) {
    constexpr double kLargestRadius = 100;
    const RecordedSearch& search = exam.search;
    std::vector<Cell> ends = search.goals;
    // A place in the game's units may lie anywhere in its cell.
    const double radius = search.goalRadius - (search.cellSize ? std::numbers::sqrt2 : 0);
    const auto addIfInRange = [&](Cell cell) {
        if (lengthOf(positionOf(search, cell) - positionOf(search, search.goal)) <= radius)
            ends.push_back(cell);
    };
    if (const Graph* graph = search.grid->graph(); graph != nullptr && radius > 0) {
        for (std::size_t node = 0; node < graph->nodes().size(); ++node)
            addIfInRange(Graph::cellOf(node));
    } else if (radius > 0) {
        const int reach = static_cast<int>(std::min(radius, kLargestRadius));
        CellRect::spanning(search.goal - Cell{reach, reach}, search.goal + Cell{reach, reach})
            .forEach(addIfInRange);
    }
    std::erase_if(ends, [&](Cell cell) { return !exam.rules.isFree(cell); });
    return ends;
}

} // namespace

void findShortestCost(Examination& exam, const std::function<std::optional<double>(Cell)>& truth) {
    constexpr std::size_t kMostGoals = 64;
    const RecordedSearch& search = exam.search;
    const Prepared& map = exam.rules.map();
    Reruns& reruns = exam.context.reruns;
    // Only a search with events has expansions to hold against those of plain A*.
    const bool usesPool = search.events.empty() && exam.context.own == nullptr &&
                          map.options.agentSize == 1 && RouteFinder::suits(*search.grid);
    RoutePool* routes = usesPool ? reruns.routes().get() : nullptr;
    const auto leastCostTo = [&](Cell goal) {
        return map.scale.toCost(map.space->lowerBound(exam.query().start, exam.rules.toGrid(goal)));
    };
    const auto tryGoal = [&](Cell goal) {
        const Query query{exam.query().start, exam.rules.toGrid(goal)};
        SearchResult found =
            routes != nullptr
                ? routes->find(map.options, {MapState::of(search), query}, reruns.progress())
                : reruns.run(exam.rules.sharedMap(), query);
        if (!found.found() || (exam.shortestCost && *exam.shortestCost <= found.cost)) return;
        exam.shortestCost = found.cost;
        if (routes != nullptr)
            exam.shortestRoute = std::move(found.path);
        else
            exam.safeExpansions = found.expanded;
    };
    // A path that costs no more than it would on open ground needs no search. A search that gave up
    // may be far shorter than finding its shortest path would be, and so may one that compared
    // regions.
    if (routes != nullptr && !exam.path.endsBesideTarget && exam.path.cost &&
        *exam.path.cost <= leastCostTo(exam.history.target))
        exam.shortestCost = exam.path.cost;
    else if (search.deniesPath() &&
             (routes == nullptr || !routes->finderOn(MapState::of(search)).isQuick(map.options)))
        exam.shortestCost = truth(exam.history.source);
    else if (search.deniesPath() || search.claimsPath())
        tryGoal(exam.path.endInRange.value_or(exam.history.target));
    exam.shortestToItsEnd = exam.shortestCost;
    if (!search.hasEnded() || search.gaveUp() || exam.history.isBackward || !exam.takesMapSteps())
        return;
    std::vector<Cell> ends = placesToEndAt(exam);
    std::ranges::sort(ends, {}, leastCostTo);
    for (const Cell end : std::span(ends).first(std::min(ends.size(), kMostGoals)))
        if (!exam.shortestCost || leastCostTo(end) < *exam.shortestCost) tryGoal(end);
}

} // namespace pathscope::detail
