#include "pathscope/analysis/detail/audit/answers/answer.hpp"
#include "pathscope/analysis/detail/audit/reruns.hpp"
#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

/// Walls up the units on the shortest route, again and again, until no route beats the search's
/// answer. Returns the cells of those units, or none if a route remains.
std::vector<Cell> findUnitsInTheWay(const Examination& exam, RouteFinder& routes,
                                    std::vector<Cell> units) {
    constexpr int kMostRounds = 32;
    std::vector<CellChange> walled;
    SearchResult best{Status::Found, exam.shortestRoute, exam.shortestCost.value_or(0)};
    const Query query{exam.query().start, best.path.empty() ? exam.query().goal : best.path.back()};
    const auto isRight = [&] {
        return !best.found() ? !exam.path.cost
                             : exam.path.cost &&
                                   *exam.path.cost <= best.cost * exam.allowedRatio() * (1 + 3e-3);
    };
    for (int round = 0; round < kMostRounds && (round == 0 || (best.found() && !isRight()));
         ++round) {
        const std::size_t before = walled.size();
        forEachCellNeeded(best.path, exam.rules.movement(), [&](Cell cell) {
            if (std::erase(units, cell) == 0) return;
            walled.push_back({cell, routes.grid().at(cell), Terrain::wall()});
            routes.set(cell, Terrain::wall());
        });
        if (walled.size() == before && !best.path.empty()) break;
        best = routes.find(exam.rules.map().options, query, exam.context.reruns.progress());
    }
    std::vector<Cell> cells;
    for (const CellChange& change : walled) {
        routes.set(change.cell, change.before);
        if (isRight()) cells.push_back(change.cell);
    }
    return cells;
}

} // namespace

void checkBlockingUnits(Examination& exam) {
    using enum FindingKind;
    OtherUnits& others = exam.context.otherUnits;
    if (!others.cellsNow || !exam.search.events.empty() || exam.search.options.agentSize > 1 ||
        (!hasUnexplained(exam, LongerPath) && !hasUnexplained(exam, FalseNoPath)))
        return;
    if (!RouteFinder::suits(*exam.search.grid)) return;
    std::vector<Cell> units = others.cellsNow();
    if (units.empty()) return;
    for (Cell& cell : units) cell = exam.rules.toGrid(cell);
    // A unit that the path does pass was not in its way.
    Path passes = exam.path.passes;
    for (Cell& cell : passes) cell = exam.rules.toGrid(cell);
    forEachCellNeeded(passes, exam.rules.movement(), [&](Cell cell) { std::erase(units, cell); });
    if (exam.path.endsBesideTarget) std::erase(units, exam.query().goal);

    RouteFinder& routes = exam.context.reruns.routes()->finderOn(MapState::of(exam.search));
    const std::vector<Cell> inTheWay = findUnitsInTheWay(exam, routes, std::move(units));
    ++(inTheWay.empty() ? others.unexplained : others.explained);
    // In a crowd, some unit stands in the way of a few wrong answers by chance.
    if (inTheWay.empty() || 4 * others.explained < others.unexplained) return;
    exam.log.tolerate(LongerPath);
    exam.log.tolerate(FalseNoPath);
    explain(exam, Cause::UnitBlocks, {LongerPath, FalseNoPath}, {},
            concat("Its answer is right if other units block their cells, such as the one at ",
                   exam.name(exam.rules.toUser(inTheWay.front())), '.'))
        ->cell = inTheWay.front();
}

} // namespace pathscope::detail
