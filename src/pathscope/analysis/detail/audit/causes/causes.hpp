#pragma once

#include "pathscope/analysis/detail/audit/checks/examination.hpp"
#include "pathscope/analysis/detail/audit/model/trace_memory.hpp"
#include <initializer_list>
#include <string>

namespace pathscope::detail {

// Each function here looks for one family of causes behind an examination's symptoms. A cause is
// named only when it explains them better than a correct search does.

using FindingKinds = std::initializer_list<FindingKind>;

/// Gives the cause to the first of `symptoms` that was found and has no explanation yet, and marks
/// the others, and any of `effects`, as its effects. `evidence` goes before the symptom's own
/// message. Returns that finding, or null if there is none.
Finding* explain(Examination& exam, Cause cause, FindingKinds symptoms, FindingKinds effects,
                 const std::string& evidence);

/// Adds a finding with a cause, for which no check has a symptom.
Finding& addCause(Examination& exam, Cause cause, FindingKind kind, Severity severity,
                  Sighting sighting);

/// What the rest of the trace says about this search.
struct TraceContext {
    const TraceMemory& memory;
    std::uint64_t number;
};

void explainBlockedStart(Examination& exam);
void explainRepeats(Examination& exam);
void explainCornerCutting(Examination& exam);
/// For an examination under UpdateRule::KeepsLatest.
void explainOverwrites(Examination& exam);
void explainStaleParents(Examination& exam);
void explainStepCosts(Examination& exam);
void explainMisses(Examination& exam, const TraceContext& context);
void explainOrder(Examination& exam);
/// `samples` is the number of values of H that `fit` gives.
void explainEstimates(Examination& exam, const std::optional<HeuristicFit>& fit,
                      std::size_t samples);
void explainEnding(Examination& exam);
void explainLostHeadings(Examination& exam);

/// A step of the path whose cell has a cheaper logged parent.
struct PathDeparture {
    Cell cell;
    Cell comesFrom;
    EntryId ruling;
    /// The cell's entry that has the path's parent, if any.
    std::optional<EntryId> followed;
};

/// Returns nothing unless the path costs more than the G of its last cell.
std::optional<PathDeparture> findPathDeparture(const Examination& exam);

} // namespace pathscope::detail
