#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

/// One wrong step, in the terms that the usual mistakes are written in.
struct PricedStep {
    double parentG;
    double g;
    /// What the rules charge for the step with its terrain, for the same step on plain ground, and
    /// for a turn.
    double cost;
    double plain;
    double turn;
    double terrain;
    bool isDiagonal;
};

PricedStep priceOf(const Examination& exam, const WrongStep& wrong) {
    const Entry& entry = exam.history.entries[wrong.entry];
    const Cell parent = entry.parent.value_or(entry.cell);
    const MovementRules& rules = exam.rules.movement();
    const double cost = exam.rules.costOf(exam.rules.judge(parent, entry.cell));
    if (const Graph* graph = exam.search.grid->graph())
        return {wrong.parentG,
                entry.g,
                cost,
                lengthOf(graph->nodeAt(entry.cell).at - graph->nodeAt(parent).at),
                0,
                1,
                false};
    const bool isDiagonal =
        rules.hex == HexLayout::None && parent.x != entry.cell.x && parent.y != entry.cell.y;
    return {wrong.parentG,
            entry.g,
            cost,
            isDiagonal ? rules.diagonal : rules.straight,
            wrong.cost - cost,
            exam.rules.terrainAt(entry.cell),
            isDiagonal};
}

/// Whether a mistaken formula gives the G of nearly every wrong step.
template <class Formula> bool givesWrongSteps(const Examination& exam, const Formula& formula) {
    const auto fitting = std::ranges::count_if(exam.wrongSteps, [&](const WrongStep& wrong) {
        const PricedStep step = priceOf(exam, wrong);
        return exam.precision.isEqual(step.g, formula(step)) ||
               exam.precision.isEqual(step.g, formula(step) + step.turn);
    });
    return 10 * fitting >= 9 * std::ssize(exam.wrongSteps);
}

} // namespace

void checkStepCosts(Examination& exam) {
    using enum FindingKind;
    if (exam.wrongSteps.empty()) return;
    const MovementRules& rules = exam.rules.movement();
    const std::string steps = countOf(exam.log.count(WrongG), "step");
    const auto name = [&](Cause cause, const std::string& evidence) {
        explain(exam, cause, {WrongG}, {MissedImprovement, LongerPath, EarlyStop}, evidence);
    };

    const auto asStraight = [&](const PricedStep& step) {
        if (!step.isDiagonal) return step.parentG + step.cost;
        return step.parentG + (rules.terrainRule == TerrainRule::Added
                                   ? step.cost - rules.diagonal + rules.straight
                                   : step.cost * rules.straight / rules.diagonal);
    };
    if (givesWrongSteps(exam, asStraight))
        name(Cause::DiagonalAsStraight,
             concat("On ", steps, " a diagonal is priced at ", rules.straight,
                    ", where the header says ", rules.diagonal, '.'));
    else if (givesWrongSteps(exam,
                             [](const PricedStep& step) { return step.parentG + step.plain; }))
        name(Cause::TerrainIgnored,
             concat("On ", steps,
                    exam.search.grid->graph() != nullptr
                        ? " G rises by the edge's length, not by its cost."
                        : " over terrain, G rises as it would on plain ground."));
    else if (givesWrongSteps(exam, [](const PricedStep& step) {
                 return (step.parentG + step.plain) * step.terrain;
             }))
        name(Cause::TerrainOnWholeG,
             concat("On ", steps, " G equals (the parent's G + the step) x the terrain."));
}

} // namespace pathscope::detail
