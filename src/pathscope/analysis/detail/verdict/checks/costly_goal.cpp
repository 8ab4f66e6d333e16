#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {

Suspicion suspectCostlyGoal(const Inquiry& inquiry) {
    const MovementRules& rules = inquiry.options.movement;
    const Path& path = inquiry.diagnosis.result.path;
    const bool chargesGoal =
        rules.terrainRule == TerrainRule::Entered || rules.terrainRule == TerrainRule::Mean;
    if (!inquiry.hasSquares() || !chargesGoal || path.size() < 3 ||
        rules.diagonal >= 2 * rules.straight)
        return std::nullopt;

    // The path stands at the goal's corner, and takes two straight steps instead of the diagonal.
    const Space& ground = *inquiry.map.ground;
    const Cell corner = path[path.size() - 3];
    const Cell side = path[path.size() - 2];
    const Cell goal = path.back();
    const auto isPlainStep = [&](Cell from, Cell to, bool diagonal) {
        const Judgment step = ground.judge(ground.nodeAt(from), to);
        return step && step.arc.heading && isDiagonal(*step.arc.heading) == diagonal &&
               !inquiry.isSetByEdge(from, to);
    };
    if (!isPlainStep(corner, goal, true) || !isPlainStep(corner, side, false) ||
        !isPlainStep(side, goal, false))
        return std::nullopt;
    const double terrain = ground.grid().at(goal).cost();
    const double direct = inquiry.stepCost(corner, goal);
    const double around = inquiry.stepCost(corner, side) + inquiry.stepCost(side, goal);
    if (terrain <=
            std::max({1.0, ground.grid().at(side).cost(), ground.grid().at(corner).cost()}) ||
        excessOver(direct, around) == 0)
        return std::nullopt;

    SearchOptions leaving = inquiry.options;
    leaving.movement.terrainRule = TerrainRule::Left;
    Finding finding{FindingKind::CostlyGoal,
                    Severity::Advice,
                    "The path circles a costly goal",
                    concat("The goal's terrain of ", terrain,
                           " multiplies the last step. The diagonal from ", inquiry.names(corner),
                           " costs ", direct, ", and walking around through ", inquiry.names(side),
                           " to enter straight costs ", around, '.'),
                    corner,
                    {fixWith(inquiry.diagnosis, "Charge the cell left", leaving)}};
    finding.codeFix = "Or count the goal's terrain as 1, since every path has to enter it.";
    return finding;
}

} // namespace pathscope::detail
