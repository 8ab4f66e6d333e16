#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {
namespace {

/// Fits a formula to H on the shortest path and on cells from all over the map.
void fitOnWholeMap(Examination& exam) {
    constexpr std::size_t kSamples = 200;
    const Diagnosis& own = *exam.context.own;
    const GridData& grid = *own.map->grid;
    const auto positionAt = [&](Cell cell) {
        return positionOf(exam.search, exam.rules.toUser(cell));
    };
    std::vector<EstimateSample> samples;
    const auto add = [&](Cell cell) {
        if (!grid.isFree(cell)) return;
        const double h = own.estimateAt(cell);
        samples.push_back({positionAt(cell), positionAt(cell), positionAt(own.query.start),
                           positionAt(own.query.goal), h,
                           Precision::kShare / 2 * h + own.map->scale.toCost(1.0)});
    };
    for (std::size_t index = 0; index < own.shortestPath.size();
         index += 1 + own.shortestPath.size() / kSamples)
        add(own.shortestPath[index]);
    for (std::size_t index = 0; index < grid.size(); index += 1 + grid.size() / kSamples)
        add(own.map->ground->cellOf(nodeNumbered(index)));
    const World world = own.map->world();
    if (!world.hasGrid())
        for (std::size_t node = 0; node < std::min(world.placeCount(), kSamples); ++node)
            add(Graph::cellOf(node));
    const MovementRules& rules = exam.rules.movement();
    exam.heuristic = fitHeuristic(samples, rules, !world.hasGrid(),
                                  unitCostOf(*exam.search.grid, rules) * own.map->options.weight);
    exam.heuristicSamples = samples.size();
}

/// A weight that the user set is no error, but one this far from 1 is more likely a mistake of
/// units than a choice.
void adviseOnUnits(Examination& exam) {
    constexpr double kOtherUnits = 5;
    const Prepared& safe = exam.rules.map();
    const bool isGraph = safe.grid->graph() != nullptr;
    const double counted = exam.heuristic->scale;
    const double unit = unitCostOf(*exam.search.grid, safe.options.movement);
    const double cost = isGraph ? unit : safe.scale.toCost(safe.cheapestStep(Direction::E));
    // Cheap ground alone does not put H in other units, and nor does a weight that has to be low to
    // be safe.
    const bool isHigh = counted >= kOtherUnits * std::max(cost, unit);
    const bool isLow =
        kOtherUnits * counted <= std::min(cost, safe.options.weight * (isGraph ? 1 : unit));
    if (counted == 0 || (!isHigh && !isLow) || exam.log.count(FindingKind::WrongScale) > 0) return;
    const std::string factor = formatNumber(isHigh ? counted / cost : cost / counted);
    exam.log.findings.push_back(
        {FindingKind::WrongScale, Severity::Advice, "H is in other units than G",
         concat(isHigh ? "H is on " : "G is on ", factor == "10" ? "ten" : factor,
                " times the scale of ", isHigh ? "G" : "H", ": H counts ", counted,
                isGraph ? " for a unit of length that costs " : " for a step that costs ", cost,
                isHigh ? ", so the search is greedy. One click makes it safe."
                       : ", so it hardly steers the search.")});
}

} // namespace

void checkHeuristicOnWholeMap(Examination& exam) {
    const Diagnosis& own = *exam.context.own;
    if (!own.seeksShortest) return;
    if (!exam.search.events.empty()) findWholeMapSymptoms(exam);
    if (knowsTheMap(own.map->options.chosenHeuristic())) return;
    // A cause that the events gave stands, and takes in the symptoms that came since.
    const auto named = std::ranges::find_if(exam.log.findings, [](const Finding& finding) {
        return finding.cause && isAboutH(*finding.cause) && finding.severity == Severity::Error;
    });
    const std::optional<Cause> cause =
        named != exam.log.findings.end() ? named->cause : std::nullopt;
    for (Finding& finding : exam.log.findings)
        if (!finding.cause && !finding.effectOf &&
            (finding.kind == FindingKind::Overestimate ||
             finding.kind == FindingKind::Inconsistent))
            finding.effectOf = cause;
    fitOnWholeMap(exam);
    if (!exam.heuristic) return;
    if (!cause) checkHeuristicFormula(exam);
    adviseOnUnits(exam);
}

} // namespace pathscope::detail
