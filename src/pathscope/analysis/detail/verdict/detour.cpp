#include "pathscope/analysis/detail/verdict/detour.hpp"

#include "pathscope/analysis/detail/verdict/percent.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/search_state.hpp"

namespace pathscope::detail {

namespace {

std::string compareWithPath(double cost, double pathCost) {
    const std::string start = concat("The best route through here costs ", cost, ": ");
    if (excessOver(cost, pathCost) > 0)
        return concat(start, cost - pathCost, " more than the path (",
                      formatPercent(excessOver(cost, pathCost), 1), ").");
    if (excessOver(pathCost, cost) > 0)
        return concat(start, pathCost - cost, " less than the path that the search found.");
    return start + "the same as the path.";
}

/// What the search knows of the state by which a route arrives, which may be one of a cell's
/// headings.
CellInfo inspectArrival(const Prepared& map, const Search& search, NodeId arrival) {
    if (!map.hasHeadings() || search.state().isTwoSided())
        return search.inspect(map.space->cellOf(arrival));
    const Node node = search.state().nodes.view().at(keyOf(arrival));
    if (!node.isSeen()) return {};
    const double g = map.scale.toCost(node.g());
    const double h = map.scale.toCost(search.state().estimator(arrival));
    return {node.isClosed() ? CellState::Closed : CellState::Open, g, h, g + h, {}};
}

std::string explainExpansion(const Prepared& map, const CellInfo& info, double bestG,
                             bool beatsPath) {
    if (map.options.algorithm == Algorithm::Bidirectional)
        return "One half of the search expanded it, and the halves met another way first.";
    if (forgetsHeadings(map.options) && beatsPath && excessOver(bestG, info.g) > 0)
        return concat("The search kept only its cheapest arrival here, with G ", info.g,
                      ". This route arrives with G ", bestG, ", and faces a better way.");
    if (excessOver(info.g, bestG) > 0)
        return concat("The search expanded it with G ", info.g,
                      ", before it found the way that costs ", bestG, '.');
    return "The search expanded it, and reached the goal another way first.";
}

std::string explainFate(const Diagnosis& diagnosis, NodeId arrival, const Search& search,
                        double bestG) {
    const Prepared& map = *diagnosis.map;
    const Cell cell = map.space->cellOf(arrival);
    if (std::ranges::count(diagnosis.result.path, cell) > 0)
        return concat("The path goes through this ", map.world().noun(), '.');
    const CellInfo info = inspectArrival(map, search, arrival);
    const double pathCost = diagnosis.result.cost;
    const double remaining = map.scale.toCost(diagnosis.truth.from(arrival).value_or(0));
    if (info.state == CellState::Closed)
        return explainExpansion(map, info, bestG, excessOver(pathCost, bestG + remaining) > 0);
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
    const double h = map.scale.toCost(search.state().estimator(arrival));
    const double f = info.state == CellState::Open ? info.f : bestG + h;
    const Heading heading =
        map.hasHeadings() ? headingOfLayer(map.space->layerOfNode(arrival)) : Heading();
    const std::string facing =
        heading ? concat(" heading ", kDirectionNames[indexOf(*heading)]) : "";
    const std::string fate =
        info.state == CellState::Open
            ? concat("The search opened it", facing, " but never took it: its F is ")
            : concat("The search never got here", facing, ": its F would be at least ");
    if (excessOver(f, pathCost) > 0)
        return concat(fate, f, ", above the path's ", pathCost, '.',
                      excessOver(h, remaining) > 0
                          ? concat(" H says ", h, " where the truth is ", remaining, '.')
                          : "");
    if (excessOver(pathCost, f) == 0)
        return concat(fate, f, ", a tie with the path, and the tie rule chose other ",
                      map.world().noun(), "s.");
    return concat(fate, f, ", but the search ended ",
                  info.state == CellState::Open
                      ? "on first seeing the goal."
                      : concat("before it expanded the ", map.world().noun(), "s that lead here."));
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
    else if (!remaining && !map.isReversible())
        detour.reason = "No route leads from here to the goal.";
    else if (!remaining)
        detour.reason =
            "The search never got here, because this cell is in another region than the start.";
    if (!detour.reason.empty()) return detour;

    TrueCosts toCell;
    const Cell start = diagnosis.query.start;
    const auto units =
        toCell.aimThrough(map.space, {start, cell}, diagnosis.truth)
            ? toCell.settle(start, [&](std::uint64_t /*nodes*/) { return !progress.isCanceled(); })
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
    detour.reason = explainFate(diagnosis, arrival, search, costThere);
    return detour;
}

} // namespace pathscope::detail
