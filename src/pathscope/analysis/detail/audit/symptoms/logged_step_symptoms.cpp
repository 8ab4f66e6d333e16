#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"
#include "pathscope/base/detail/text.hpp"

namespace pathscope::detail {
namespace {

void checkArrival(Examination& exam, EntryId id) {
    const SearchHistory& history = exam.history;
    const Entry& entry = history.entries[id];
    const auto reportWrongG = [&](const std::string& why) {
        exam.log.error(FindingKind::WrongG, [&] {
            return Sighting{entry.step,
                            entry.cell,
                            concat(exam.name(entry.cell), " got G ", entry.g, why),
                            {},
                            entry.g};
        });
    };
    if (entry.parentEntry == kNoId)
        return reportWrongG(concat(" from ", exam.name(*entry.parent), ", which never got one."));
    const Entry& parent = history.entries[entry.parentEntry];
    if (exam.precision.isAbove(parent.g, entry.g))
        return reportWrongG(concat(", less than its parent's ", parent.g, '.'));

    // One step from one entry has one cost. Another G must have come by way of the cell being
    // expanded.
    const Entry* before = entry.previous != kNoId ? &history.entries[entry.previous] : nullptr;
    if (before != nullptr && before->parentEntry == entry.parentEntry && entry.step > 0 &&
        history.expansions[entry.step - 1].cell != parent.cell &&
        exam.precision.isAbove(before->g, entry.g)) {
        if (!exam.staleParent) exam.staleParent = id;
        keepDetail(exam.wrongSteps, {id, parent.g, history.stepCostOf(*before)});
        return reportWrongG(concat(", though the same step from ", exam.name(parent.cell),
                                   " gave it ", before->g, '.'));
    }
    // A difference of two sums is off by the rounding errors of both.
    checkFall(exam, entry.step, parent, entry,
              history.stepCostOf(entry) + 2 * Precision::kShare * entry.g + exam.precision.slack);
}

/// The way that the search found to the goal is a real one, so no H along it may exceed what is
/// left of it.
void checkEstimatesAlongPath(Examination& exam) {
    const SearchHistory& history = exam.history;
    const Entry* goal = history.finalEntry(history.target);
    for (const Entry* entry = goal; entry != nullptr && entry->parentEntry != kNoId;
         entry = &history.entries[entry->parentEntry]) {
        const double left = goal->g - entry->g;
        if (entry->hasH &&
            exam.precision.isAbove(entry->h - goal->h, left * exam.declaredWeight() * 1.1, goal->g))
            exam.log.error(FindingKind::Overestimate, [&] {
                return Sighting{entry->step, entry->cell,
                                concat("The H of ", exam.name(entry->cell), " is ", entry->h,
                                       ", and the search itself got from there to the goal for ",
                                       left, '.'),
                                left, entry->h};
            });
    }
}

} // namespace

void findLoggedStepSymptoms(Examination& exam) {
    if (!exam.log.checks(FindingKind::WrongG)) return;
    for (EntryId id = 1; id < exam.history.entries.size(); ++id)
        if (exam.history.entries[id].parent) checkArrival(exam, id);
    if (exam.log.count(FindingKind::WrongG) == 0) checkEstimatesAlongPath(exam);
}

} // namespace pathscope::detail
