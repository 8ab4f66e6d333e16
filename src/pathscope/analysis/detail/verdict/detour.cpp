#include "pathscope/analysis/detail/verdict/detour.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/search_state.hpp"

namespace pathscope::detail {

namespace {

std::string compareWithPath(double cost, double pathCost) {
    const std::string start = concat("The best route through here costs ", cost, ": ");
    if (excessOver(cost, pathCost) > 0)
        return concat(start, cost - pathCost, " more than the path (",
                      formatNumber(excessOver(cost, pathCost), 1), "%).");
    if (excessOver(pathCost, cost) > 0)
        return concat(start, pathCost - cost, " less than the path that the search found.");
    return start + "the same as the path.";
}

std::string explainFate(const Diagnosis& diagnosis, Cell cell, const Search& search, double bestG) {
    const CellInfo info = search.inspect(cell);
    const double pathCost = diagnosis.result.cost;
    if (std::ranges::count(diagnosis.result.path, cell) > 0)
        return "The path goes through this cell.";
    if (info.state == CellState::Closed)
        return excessOver(info.g, bestG) > 0
                   ? concat("The search expanded it with G ", info.g,
                            ", before it found the way that costs ", bestG, '.')
                   : "The search expanded it, and reached the goal another way first.";
    const SearchOptions& options = diagnosis.map->options;
    if (options.algorithm != Algorithm::AStar && options.algorithm != Algorithm::Dijkstra) {
        if (info.state == CellState::Open)
            return concat("The search opened it with F ", info.f,
                          ", and ended before it was the best.");
        return options.algorithm == Algorithm::JumpPoints
                   ? "No jump ended here: a path as short turns elsewhere, or none came this far."
                   : "The search ended before it got here.";
    }
    // Not the diagnosis's own estimator, which the frame loop may be using.
    const double h = diagnosis.map->scale.toCost(search.state().estimator(cell));
    const double f = info.state == CellState::Open ? info.f : bestG + h;
    const std::string fate = info.state == CellState::Open
                                 ? "The search opened it but never took it: its F is "
                                 : "The search never got here: its F would be at least ";
    const double remaining = diagnosis.remainingFrom(cell).value_or(0);
    if (excessOver(f, pathCost) > 0)
        return concat(fate, f, ", above the path's ", pathCost, '.',
                      excessOver(h, remaining) > 0
                          ? concat(" H says ", h, " where the truth is ", remaining, '.')
                          : "");
    if (excessOver(pathCost, f) == 0)
        return concat(fate, f, ", a tie with the path, and the tie rule chose other cells.");
    return concat(fate, f, ", but the search ended ",
                  info.state == CellState::Open ? "on first seeing the goal."
                                                : "before it expanded the cells that lead here.");
}

} // namespace

Detour findDetour(const Grid& grid, const Diagnosis& diagnosis, Cell cell, Progress& progress) {
    Detour detour;
    const Prepared& map = *diagnosis.map;
    const auto remaining = diagnosis.remainingFrom(cell);
    if (!grid.isFree(cell))
        detour.reason = "This is a wall.";
    else if (!map.grid->isFree(cell))
        detour.reason = "The agent is too large to stand here.";
    else if (!diagnosis.result.found())
        detour.reason = "The search found no path to hold a route against.";
    else if (!remaining && !map.isPlain)
        detour.reason = "No route leads from here to the goal.";
    else if (!remaining)
        detour.reason =
            "The search never got here, because this cell is in another region than the start.";
    if (!detour.reason.empty()) return detour;

    TrueCosts toCell;
    const Cell start = diagnosis.query.start;
    const auto units =
        toCell.aimThrough(map.space, {start, cell}, diagnosis.truth)
            ? toCell.settle(start, [&](std::uint64_t /*nodes*/) { return !progress.cancelled; })
            : std::nullopt;
    if (!units)
        return {.route = {}, .comparison = {}, .reason = "No route leads here from the start."};
    detour.route = toCell.pathFrom(map.space->nodeAt(start));
    // The way on depends on the heading with which the route arrives.
    NodeId arrival = map.space->nodeAt(start);
    for (const Cell next : std::span(detour.route).subspan(1))
        arrival = map.space->judge(arrival, next).arc.node;
    const Path onward = diagnosis.truth.pathFrom(arrival);
    const double costThere = map.scale.toCost(*units - diagnosis.truth.from(arrival).value_or(0));
    detour.route.insert(detour.route.end(), onward.begin() + 1, onward.end());
    detour.cost = map.scale.toCost(*units);
    detour.comparison = compareWithPath(detour.cost, diagnosis.result.cost);
    Search search;
    solveQuery(search, PreparedMap(diagnosis.map), diagnosis.query, progress);
    detour.reason = explainFate(diagnosis, cell, search, costThere);
    return detour;
}

} // namespace pathscope::detail
