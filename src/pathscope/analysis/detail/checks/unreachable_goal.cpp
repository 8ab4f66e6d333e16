#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/spaces/space_regions.hpp"
#include <algorithm>
#include <utility>
#include <vector>

namespace pathscope::detail {

namespace {

Fix moveGoalFix(const Diagnosis& own, const std::vector<bool>& reachable) {
    const GridData& grid = *own.map->grid;
    const World names = own.map->world();
    const Query query = own.query;
    const auto distance = [&](Cell cell) -> double {
        if (names.hasHexes())
            return HexGeometry{own.map->options.movement.hex, names.coordinates()}.distance(
                cell, query.goal);
        return lengthOf(names.positionOf(cell) - names.positionOf(query.goal));
    };
    Cell nearest = query.start;
    grid.bounds().forEach([&](Cell cell) {
        if (reachable[grid.indexOf(cell)] && distance(cell) < distance(nearest)) nearest = cell;
    });

    Fix fix = fixWith(own, "Move the goal", own.map->options);
    fix.goal = nearest;
    fix.help = concat("Moves it to ", names(nearest), ", the nearest ", names.noun(),
                      " that can be reached. ", fix.help);
    return fix;
}

/// Names a step from the start's side to the goal's that is missing only because an edge blocks it,
/// or that exists only in the other direction. The second kind is preferred.
void explainByClosedCrossing(const Prepared& map, const TrueCosts& truth,
                             const std::vector<bool>& reachable, Finding& finding) {
    const World names = map.world();
    const auto leadsToGoal = [&](const Arc& arc) {
        return truth.from(map.ground->cellOf(arc.node)).has_value();
    };
    bool foundWall = false;
    ArcBuffer buffer;
    for (std::size_t index = 0; index < reachable.size(); ++index) {
        if (!reachable[index]) continue;
        const NodeId node = nodeNumbered(index);
        const Cell here = map.ground->cellOf(node);
        for (const Arc& arc : map.ground->edgesInto(node, buffer)) {
            if (!leadsToGoal(arc)) continue;
            finding.kind = FindingKind::OneWay;
            finding.headline = "Only one-way steps join the goal";
            finding.message = concat("A step leads from ", names(map.ground->cellOf(arc.node)),
                                     " on the goal's side to ", names(here),
                                     " on the start's, and none leads back.");
            finding.cell = here;
            return;
        }
        for (const Arc& arc : map.lattice->edgesFrom(node, buffer)) {
            if (!leadsToGoal(arc) || std::exchange(foundWall, true)) continue;
            finding.message =
                concat("Only blocked edges divide the start from the goal, such as the one from ",
                       names(here), " to ", names(map.ground->cellOf(arc.node)), '.');
            finding.cell = here;
        }
    }
}

bool reachesGoalWith(const Examination& exam, const SearchOptions& looser) {
    const auto map = prepare(*exam.search.grid, worldOf(looser));
    const Query query = exam.query();
    return map && findReachable(**map, query.start)[(*map)->grid->indexOf(query.goal)];
}

/// The largest agent that reaches the goal under these rules, given that one of size 1 does.
int largestAgentThatPasses(const Examination& exam, SearchOptions rules) {
    int passes = 1;
    for (int fails = exam.search.options.agentSize; fails - passes > 1;) {
        rules.agentSize = (passes + fails) / 2;
        (reachesGoalWith(exam, rules) ? passes : fails) = rules.agentSize;
    }
    return passes;
}

/// Says so, with a fix, if a smaller agent or a looser corner rule would reach the goal.
void explainByRules(const Examination& exam, Finding& finding) {
    const Diagnosis& own = *exam.context.own;
    const SearchOptions& options = own.map->options;
    const bool hasCornerRule = options.movement.moves == Moves::Eight &&
                               options.movement.cornerCutting != CornerCutting::Always;
    for (const auto& [cuts, shrinks] : {std::pair(true, false), {false, true}, {true, true}}) {
        if ((cuts && !hasCornerRule) || (shrinks && options.agentSize == 1)) continue;
        SearchOptions looser = options;
        if (cuts) looser.movement.cornerCutting = CornerCutting::Always;
        if (shrinks) looser.agentSize = 1;
        if (!reachesGoalWith(exam, looser)) continue;
        if (shrinks) looser.agentSize = largestAgentThatPasses(exam, looser);

        const std::string agent = concat("an agent of size ", looser.agentSize);
        if (!shrinks)
            finding.message = "Only the corner rule divides the start from the goal: a diagonal "
                              "step past walls would join them.";
        else if (!cuts)
            finding.message =
                concat("Only the agent's size divides the start from the goal: ", agent,
                       " would get through.");
        else
            finding.message = concat(
                "Only the corner rule and the agent's size divide the start from the goal: ", agent,
                " that cuts corners would get through.");
        finding.fixes = {fixWith(
            own, shrinks ? concat("Agent size ", looser.agentSize) : "Cut corners", looser)};
        return;
    }
}

/// With the whole map at hand, says what divides the start from the goal.
void explainOnWholeMap(const Examination& exam, Finding& finding) {
    const Diagnosis& own = *exam.context.own;
    const Prepared& map = *own.map;
    const std::vector<bool> reachable = findReachable(map, own.query.start);

    finding.headline = "The goal is in another region";
    if (!map.isReversible()) {
        explainByClosedCrossing(map, own.truth, reachable, finding);
        finding.codeFix =
            "Work out once which regions lead to which, and ask that before searching.";
    }
    if (map.world().hasSquares() && finding.cell == own.query.goal) explainByRules(exam, finding);
    const auto flooded =
        static_cast<std::uint64_t>(std::count(reachable.begin(), reachable.end(), true));
    finding.message += concat(" The search floods the ", countOf(flooded, map.world().noun()),
                              " that the start reaches before it fails.");
    finding.fixes.push_back(moveGoalFix(own, reachable));
}

} // namespace

void checkUnreachableGoal(Examination& exam) {
    const Cell target = exam.history.target;
    if (const Diagnosis* own = exam.context.own) {
        if (!own->shortestCost)
            explainOnWholeMap(exam, addCause(exam, Cause::UnreachableGoal, FindingKind::OtherRegion,
                                             Severity::Advice,
                                             {0, target, "No route joins the start to the goal."}));
        return;
    }
    const std::uint64_t expanded = exam.search.expansions;
    if (!exam.isUnreachable || exam.log.hasErrors() || expanded < 2 ||
        !exam.rules.isFree(exam.history.source))
        return;
    const bool isWall = !exam.rules.isFree(target);
    Finding& finding = addCause(
        exam, Cause::UnreachableGoal, FindingKind::OtherRegion, Severity::Advice,
        {exam.history.lastStep(), target,
         concat(isWall ? concat("The goal, ", exam.name(target), ", is in a wall")
                       : "No route joins the start to the goal",
                ", and the search flooded the map to find that out. ",
                isWall ? "Testing the goal" : "Comparing regions", " first saves all ",
                countOf(expanded, "expansion"),
                exam.search.seconds ? concat(" and ", 1000 * *exam.search.seconds, " ms") : "",
                '.'),
         0, static_cast<double>(expanded)});
    if (isWall)
        finding.codeFix = "Before the loop, add: if (!walkable(goal)) return no path. Or move the "
                          "goal to the nearest free cell.";
}

} // namespace pathscope::detail
