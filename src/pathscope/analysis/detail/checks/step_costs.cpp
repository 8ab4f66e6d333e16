#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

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
    if (const World world = exam.search.world(); !world.hasGrid())
        return {wrong.parentG,
                entry.g,
                cost,
                lengthOf(world.positionOf(entry.cell) - world.positionOf(parent)),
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

/// Whether a mistaken formula gives the G of every wrong step.
template <class Formula> bool givesWrongSteps(const Examination& exam, const Formula& formula) {
    const auto fitting = std::ranges::count_if(exam.wrongSteps, [&](const WrongStep& wrong) {
        const PricedStep step = priceOf(exam, wrong);
        return exam.precision.isEqual(step.g, formula(step)) ||
               exam.precision.isEqual(step.g, formula(step) + step.turn);
    });
    return fitting == std::ssize(exam.wrongSteps);
}

using Prices = std::array<std::optional<double>, kDirectionCount>;

/// What each direction is charged between plain cells, if `charge` gives one price above 0 for all
/// its steps.
std::optional<Prices> pricesBy(const Examination& exam, bool skipsSource,
                               const std::function<double(const Entry&, const Entry&)>& charge) {
    const SearchHistory& history = exam.history;
    if (!exam.search.world().hasGrid()) return std::nullopt;
    Prices prices;
    for (const Entry& entry : history.entries) {
        if (entry.parentEntry == kNoId || (skipsSource && entry.parentEntry == 0) ||
            history.cells[history.entries[entry.parentEntry].cellId].expansions > 1)
            continue;
        const auto direction = directionOf(entry.cell - *entry.parent);
        if (!direction || exam.rules.terrainAt(entry.cell) != 1 ||
            exam.rules.terrainAt(*entry.parent) != 1)
            continue;
        const double price = charge(history.entries[entry.parentEntry], entry);
        std::optional<double>& known = prices[indexOf(*direction)];
        if (price <= 0 || (known && !exam.precision.isEqual(*known, price, 2 * entry.f)))
            return std::nullopt;
        if (!known) known = price;
    }
    return prices;
}

/// Names a direction that costs what a step of the other kind would.
void explainMispricedDirection(Examination& exam) {
    const auto prices = pricesBy(
        exam, false, [](const Entry& parent, const Entry& entry) { return entry.g - parent.g; });
    if (!prices || exam.rules.movement().hex != HexLayout::None) return;
    const auto nameOfStep = [](Direction direction) {
        const Cell step = offsetOf(direction);
        if (isDiagonal(direction)) return concat("A diagonal step by (", step, ')');
        return concat(step.x == 0 ? "A vertical" : "A horizontal", " step by (", step, ')');
    };
    for (const Direction cheap : kDirections)
        for (const Direction dear : kDirections) {
            const auto low = (*prices)[indexOf(cheap)];
            const auto high = (*prices)[indexOf(dear)];
            if (!low || !high || isDiagonal(cheap) != isDiagonal(dear) || *high < 1.39 * *low ||
                *high > 1.42 * *low)
                continue;
            explain(exam, Cause::StepCost, {FindingKind::WrongG},
                    {FindingKind::MissedImprovement, FindingKind::LongerPath,
                     FindingKind::EarlyStop, FindingKind::Overestimate, FindingKind::Inconsistent},
                    isDiagonal(dear)
                        ? concat(nameOfStep(cheap), " costs ", *low, ", and another diagonal ",
                                 *high, '.')
                        : concat(nameOfStep(dear), " costs ", *high,
                                 ", as a diagonal would, and another straight step ", *low, '.'));
            return;
        }
}

} // namespace

void checkSumOfG(Examination& exam) {
    using enum FindingKind;
    constexpr std::size_t kMostValues = 400;
    const SearchHistory& history = exam.history;
    const auto isProven = [&](Cause cause) {
        return exam.context.trace.proven[static_cast<std::size_t>(cause)] > 0;
    };
    const bool isKnownBug = isProven(Cause::GNotSummed) || isProven(Cause::GIncludesH);
    if (!hasUnexplained(exam, WrongG) || (history.lastStep() < 3 && !isKnownBug)) return;
    const auto name = [&](Cause cause, const std::string& evidence) {
        // Step costs that were fitted to a G that is no sum say nothing, and nor does what follows
        // from them.
        if (!exam.search.stated().costs && exam.search.world().hasGrid())
            std::erase_if(exam.log.findings, [](const Finding& finding) {
                return finding.kind == LongerPath || finding.kind == MissedImprovement;
            });
        if (Finding* finding = explain(
                exam, cause, {WrongG},
                {MissedImprovement, LongerPath, EarlyStop, WrongOrder, ExpandedTwice}, evidence))
            finding->message = evidence;
    };
    const auto isEveryStep = [&](const std::function<double(const Entry&, const Entry&)>& charge) {
        const auto prices = pricesBy(exam, true, charge);
        const auto isKnown = [](const std::optional<double>& price) { return price.has_value(); };
        // With no more steps than directions, any charge would fit.
        const auto known = prices ? std::ranges::count_if(*prices, isKnown) : 0;
        const auto isPlainStep = [&](const Entry& entry) {
            return entry.parentEntry != kNoId && entry.parentEntry > 0 &&
                   exam.rules.terrainAt(entry.cell) == 1 &&
                   exam.rules.terrainAt(*entry.parent) == 1;
        };
        return prices &&
               (isKnownBug ||
                (known > 1 && std::ranges::count_if(history.entries, isPlainStep) >= known + 4));
    };
    if (!isKnownBug &&
        isEveryStep([](const Entry& parent, const Entry& entry) { return entry.g - parent.g; }))
        return;

    std::vector<EstimateSample> values;
    const GraphPoint source = positionOf(exam.search, history.source);
    for (const Entry& entry :
         std::span(history.entries).first(std::min(history.entries.size(), kMostValues)).subspan(1))
        values.push_back({positionOf(exam.search, entry.cell), source, source, source, entry.g,
                          Precision::kShare * entry.g + exam.precision.slack});
    const MovementRules& rules = exam.rules.movement();
    const auto formula = fitHeuristic(values, rules, !exam.search.world().hasGrid(),
                                      unitCostOf(*exam.search.grid, rules));
    // On open ground a sum is such a formula too, so some step must cost nothing or less.
    const bool everFalls = std::ranges::any_of(history.entries, [&](const Entry& entry) {
        return entry.parentEntry != kNoId && history.stepCostOf(entry) <= 0;
    });
    const bool isDistance =
        formula && formula->formula.kind != Heuristic::Zero &&
        (formula->bug == HeuristicBug::None || formula->bug == HeuristicBug::Rounded);
    if (isDistance && (everFalls || formula->formula.kind == Heuristic::Euclidean ||
                       formula->formula.kind == Heuristic::EuclideanSquared))
        name(Cause::GNotSummed,
             concat("G equals ", formula->describe(), " from the start in all ", values.size(),
                    " values that were checked, whatever way led there."));
    else if (!isProven(Cause::GIncludesH) &&
             isEveryStep([](const Entry& /*parent*/, const Entry& entry) { return entry.g; }))
        name(Cause::GNotSummed, "G is the cost of the last step alone, without the parent's G.");
    else if (isEveryStep([](const Entry& parent, const Entry& entry) {
                 return entry.g - parent.g - parent.givenH;
             }))
        name(Cause::GIncludesH, "Each G equals the parent's G + the parent's H + the step.");
    else if (isEveryStep([](const Entry& parent, const Entry& entry) {
                 return entry.g - parent.g - entry.givenH;
             }))
        name(Cause::GIncludesH, "Each G equals the parent's G + the step + its own H.");
}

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
    if (exam.search.stated().costs && givesWrongSteps(exam, asStraight))
        name(Cause::DiagonalAsStraight,
             concat("On ", steps, " a diagonal is priced at ", rules.straight,
                    ", where the header says ", rules.diagonal, '.'));
    else if (givesWrongSteps(exam,
                             [](const PricedStep& step) { return step.parentG + step.plain; }))
        name(Cause::TerrainIgnored,
             concat("On ", steps,
                    !exam.search.world().hasGrid()
                        ? " G rises by the edge's length, not by its cost."
                        : " over terrain, G rises as it would on plain ground."));
    else if (givesWrongSteps(exam, [](const PricedStep& step) {
                 return (step.parentG + step.plain) * step.terrain;
             }))
        name(Cause::TerrainOnWholeG,
             concat("On ", steps, " G equals (the parent's G + the step) x the terrain."));
    else
        explainMispricedDirection(exam);
}

} // namespace pathscope::detail
