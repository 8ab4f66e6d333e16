#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

/// Whether the last step costs the same from every side, so that stopping early loses nothing.
bool isEveryLastStepAlike(const Inquiry& inquiry) {
    const MovementRules& rules = inquiry.options.movement;
    const bool chargesOnlyGoal = rules.terrainRule == TerrainRule::Entered ||
                                 rules.terrainRule == TerrainRule::Added ||
                                 inquiry.map.terrain.isUniform();
    return !inquiry.isGraph() && (inquiry.isHex() || rules.moves == Moves::Four) &&
           chargesOnlyGoal && rules.turnCost == 0 &&
           std::ranges::none_of(inquiry.map.edges,
                                [](const PlacedEdge& edge) { return edge.cost.has_value(); });
}

} // namespace

Suspicion suspectStopRule(const Inquiry& inquiry) {
    const Diagnosis& diagnosis = inquiry.diagnosis;
    if (inquiry.options.stop != StopRule::Opened || !diagnosis.result.found()) return std::nullopt;
    if (inquiry.options.algorithm != Algorithm::Bidirectional && isEveryLastStepAlike(inquiry)) {
        // An H that differs from side to side can still bring the search in by a longer way.
        SearchOptions patient = inquiry.options;
        patient.stop = StopRule::Expanded;
        if (diagnosis.excess() == 0 ||
            excessOver(diagnosis.result.cost, inquiry.resultWith(patient).cost) == 0)
            return std::nullopt;
    }
    const Profile& profile = diagnosis.profile;
    const bool leftBetter =
        profile.bestOpenCell && excessOver(diagnosis.result.cost, profile.bestOpenF) > 0;
    return Finding{FindingKind::EarlyStop,
                   leftBetter ? Severity::Error : Severity::Advice,
                   "Stops when the goal is first seen",
                   leftBetter ? concat("The search ended at cost ", diagnosis.result.cost,
                                       " while ", inquiry.names(*profile.bestOpenCell),
                                       " was open with F ", profile.bestOpenF, '.')
                              : "The first way to reach the goal need not be the cheapest. That "
                                "cut nothing short here, but can elsewhere.",
                   leftBetter ? profile.bestOpenCell : std::nullopt,
                   {fixWith(diagnosis, "Stop when taken", inquiry.options)}};
}

} // namespace pathscope::detail
