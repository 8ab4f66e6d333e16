#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::detail {

void checkCostlyGoal(Examination& exam) {
    const Diagnosis& own = *exam.context.own;
    const World names = own.map->world();
    const MovementRules& rules = own.map->options.movement;
    const Path& path = own.result.path;
    const bool chargesGoal =
        rules.terrainRule == TerrainRule::Entered || rules.terrainRule == TerrainRule::Mean;
    if (!chargesGoal || path.size() < 3 || rules.diagonal >= 2 * rules.straight) return;

    // The path stands at the goal's corner, and takes two straight steps instead of the diagonal.
    const Space& ground = *own.map->ground;
    const Cell corner = path[path.size() - 3];
    const Cell side = path[path.size() - 2];
    const Cell goal = path.back();
    const auto stepCost = [&](Cell from, Cell to) {
        return own.map->scale.toCost(ground.judge(ground.nodeAt(from), to).arc.cost);
    };
    const auto isPlainStep = [&](Cell from, Cell to, bool diagonal) {
        const Judgment step = ground.judge(ground.nodeAt(from), to);
        const Judgment withoutEdges = own.map->lattice->judge(ground.nodeAt(from), to);
        return step && withoutEdges && step.arc.cost == withoutEdges.arc.cost && step.arc.heading &&
               isDiagonal(*step.arc.heading) == diagonal;
    };
    if (!isPlainStep(corner, goal, true) || !isPlainStep(corner, side, false) ||
        !isPlainStep(side, goal, false))
        return;
    const double terrain = ground.grid().at(goal).cost();
    const double direct = stepCost(corner, goal);
    const double around = stepCost(corner, side) + stepCost(side, goal);
    if (terrain <=
            std::max({1.0, ground.grid().at(side).cost(), ground.grid().at(corner).cost()}) ||
        excessOver(direct, around) == 0)
        return;

    SearchOptions leaving = own.map->options;
    leaving.movement.terrainRule = TerrainRule::Left;
    Finding finding{FindingKind::CostlyGoal,
                    Severity::Advice,
                    "The path circles a costly goal",
                    concat("The goal's terrain of ", terrain,
                           " multiplies the last step. The diagonal from ", names(corner),
                           " costs ", direct, ", and walking around through ", names(side),
                           " to enter straight costs ", around, '.'),
                    corner,
                    {fixWith(own, "Charge the cell left", leaving)}};
    finding.codeFix = "Or count the goal's terrain as 1, since every path has to enter it.";
    exam.log.findings.push_back(std::move(finding));
}

} // namespace pathscope::detail
