#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include <algorithm>
#include <numbers>
#include <utility>
#include <vector>

namespace pathscope::detail {

namespace {

/// A step across which H, without any weight above 1, falls by more than the step costs.
struct Undercut {
    Cell from;
    Cell to;
    double cost = 0;
    double fall = 0;
};

/// The worst such step that passes a test, on the true route from a cell that H overestimates.
template <class Test>
std::optional<Undercut> findUndercut(const Inquiry& inquiry, const Test& passes) {
    if (!inquiry.overestimatesByFault()) return std::nullopt;
    const Diagnosis& diagnosis = inquiry.diagnosis;
    const double weight = std::min(inquiry.options.weight, 1.0);
    // A step that the query's own route takes says the most.
    for (const Cell first : {diagnosis.query.start, diagnosis.heuristic.mostOverestimated}) {
        const Path route = diagnosis.truth.pathFrom(inquiry.map.space->nodeAt(first));
        std::optional<Undercut> worst;
        for (std::size_t index = 1; index < route.size(); ++index) {
            const Cell from = route[index - 1];
            const double h = weight * inquiry.unweightedAt(from);
            const Undercut step{from, route[index], inquiry.stepCost(from, route[index]),
                                h - weight * inquiry.unweightedAt(route[index])};
            if (excessOver(h, diagnosis.remainingFrom(from).value_or(h)) > 0 &&
                excessOver(step.fall, step.cost) > 0 && passes(step) &&
                (!worst || step.fall - step.cost > worst->fall - worst->cost))
                worst = step;
        }
        if (worst) return worst;
    }
    return std::nullopt;
}

/// Whether the formula can exceed the cost even on plain ground, with no edges to blame.
bool isFormulaAtFault(const Inquiry& inquiry) {
    if (!inquiry.isGraph())
        return inquiry.isFaultBeyond(consistentWeightOnPlainGround(inquiry.options));
    const Heuristic heuristic = inquiry.options.chosenHeuristic();
    return heuristic != Heuristic::Euclidean && heuristic != Heuristic::Chebyshev;
}

std::string describeFormulaFault(const Inquiry& inquiry) {
    const double s = inquiry.options.movement.straight;
    const double d = inquiry.options.movement.diagonal;
    const Heuristic heuristic = inquiry.options.chosenHeuristic();
    const Cell worst = inquiry.diagnosis.heuristic.mostOverestimated;
    if (heuristic == Heuristic::EuclideanSquared)
        return "Squared Euclidean grows with the square of the distance, and the cost does not.";
    if (heuristic == Heuristic::Custom || !inquiry.hasSquares())
        return concat("At ", inquiry.names(worst), ' ',
                      heuristic == Heuristic::Custom ? "the formula"
                                                     : valueLabel(inquiry.options, "heuristic"),
                      " gives ", inquiry.diagnosis.estimateAt(worst),
                      ", and the true remaining cost is ",
                      inquiry.diagnosis.remainingFrom(worst).value_or(0), '.');
    if (heuristic == Heuristic::Manhattan)
        return concat("Manhattan prices a diagonal at ", 2 * s, "; yours costs ", d, '.');
    if (heuristic == Heuristic::Euclidean && d >= s)
        return concat("Euclidean prices a diagonal at ", std::numbers::sqrt2 * s, "; yours costs ",
                      d, '.');
    return d < s ? "A diagonal costs less than a straight step, so a zigzag beats what H assumes."
                 : "A diagonal costs more than two straight steps, which H assumes that the path "
                   "will not take.";
}

} // namespace

Suspicion suspectLink(const Inquiry& inquiry) {
    const Prepared& map = inquiry.map;
    const bool blamesFormula = isFormulaAtFault(inquiry);
    const auto link = findUndercut(inquiry, [&](const Undercut& step) {
        const bool beatsOpenGround =
            excessOver(map.scale.toCost(map.ground->openGroundCost(step.from, step.to)),
                       step.cost) > 0;
        return (inquiry.isGraph() || inquiry.isSetByEdge(step.from, step.to)) &&
               (beatsOpenGround || !blamesFormula);
    });
    if (!link) return std::nullopt;

    const bool isLink =
        !inquiry.isGraph() && !headingBetween(*map.grid, inquiry.options, link->from, link->to);
    SearchOptions knowing = inquiry.options;
    knowing.heuristic = Heuristic::Links;
    knowing.weight = 1;
    std::vector<Fix> fixes{fixWith(
        inquiry.diagnosis, inquiry.isGraph() ? "Know the cheap edges" : "Know the links", knowing)};
    if (auto weighted = safeWeightFix(inquiry.diagnosis)) fixes.push_back(*std::move(weighted));
    Finding finding{
        FindingKind::LinkShortcut,
        Severity::Error,
        isLink ? "A link is cheaper than H assumes" : "An edge is cheaper than H assumes",
        concat(isLink ? "The link from " : "The edge from ", inquiry.names(link->from), " to ",
               inquiry.names(link->to), " costs ", link->cost, ", and H counts ", link->fall,
               " for that way, so the search can overlook it."),
        link->from,
        std::move(fixes)};
    finding.codeFix = "Make H the least of the direct estimate and, for each such edge, the "
                      "estimate to its entrance plus its cost plus H at its exit.";
    return finding;
}

Suspicion suspectCheapTerrain(const Inquiry& inquiry) {
    const MovementRules& rules = inquiry.options.movement;
    const double cheapest = inquiry.map.terrain.cheapest;
    if (inquiry.isGraph() || cheapest >= 1) return std::nullopt;
    const bool isTyped = inquiry.options.chosenHeuristic() == Heuristic::Custom;
    const auto road = findUndercut(inquiry, [&](const Undercut& step) {
        const bool isStraight =
            inquiry.isHex() || step.from.x == step.to.x || step.from.y == step.to.y;
        const double plain = isStraight ? rules.straight : rules.diagonal;
        return !inquiry.isSetByEdge(step.from, step.to) && excessOver(plain, step.cost) > 0 &&
               (!isTyped || excessOver(step.fall, plain) == 0);
    });
    if (!road) return std::nullopt;
    return Finding{FindingKind::CheapTerrain,
                   Severity::Error,
                   "Terrain is cheaper than H assumes",
                   concat("H prices all ground at 1, but some costs ", cheapest,
                          ", so the search can overlook roads."),
                   inquiry.diagnosis.heuristic.mostOverestimated,
                   heuristicFixes(inquiry.diagnosis)};
}

Suspicion suspectOverestimate(const Inquiry& inquiry) {
    const HeuristicCheck& check = inquiry.diagnosis.heuristic;
    if (check.overestimatedCells == 0) return std::nullopt;
    const bool isFault = inquiry.overestimatesByFault();
    std::string cause =
        concat("Weight ", inquiry.options.weight,
               " trades length for speed: a path may cost up to that many times the shortest.");
    if (isFault)
        cause = isFormulaAtFault(inquiry) ? describeFormulaFault(inquiry)
                                          : "H is above the true remaining cost.";
    return Finding{
        FindingKind::Overestimate,
        isFault ? Severity::Error : Severity::Advice,
        "May miss the shortest path",
        concat(cause, " H overestimates on ", inquiry.countPlaces(check.overestimatedCells), '.'),
        check.mostOverestimated,
        heuristicFixes(inquiry.diagnosis)};
}

} // namespace pathscope::detail
