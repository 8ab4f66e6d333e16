#pragma once

#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"

namespace pathscope::detail {

/// Runs every check whose needs the search meets, in the order of the list in check_list.cpp.
void runChecks(Examination& exam);

// A check names the cause behind symptoms, or gives advice.

void checkBadNumbers(Examination& exam);
void checkUnknownRules(Examination& exam);
void checkReversedEdges(Examination& exam);
void checkRowWrap(Examination& exam);
void checkSumOfG(Examination& exam);
void checkOtherRules(Examination& exam);
void checkDifferentMap(Examination& exam);
void checkBlockingUnits(Examination& exam);
void checkPathWithoutRoute(Examination& exam);
void checkGrazedWall(Examination& exam);
void checkBlockedStart(Examination& exam);
void checkClosedSet(Examination& exam);
void checkCornerCutting(Examination& exam);
void checkOverwrites(Examination& exam);
void checkStaleParents(Examination& exam);
void checkStepCosts(Examination& exam);
void checkMissedNeighbors(Examination& exam);
void checkOrder(Examination& exam);
void checkHeuristicFormula(Examination& exam);
void checkGoalTest(Examination& exam);
void checkStopOnSight(Examination& exam);
void checkMissingEnd(Examination& exam);

void checkUnreachableGoal(Examination& exam);
void checkTimeOutsideLoop(Examination& exam);
void checkZigzag(Examination& exam);
void checkPastTheGoal(Examination& exam);
void checkWeakHeuristic(Examination& exam);
void checkTieFlood(Examination& exam);
void checkHeuristicOnWholeMap(Examination& exam);
void checkInexactAlgorithm(Examination& exam);
void checkCornerSqueeze(Examination& exam);
void checkCostlyGoal(Examination& exam);

/// This one runs before the list, since it decides whether a longer path is an error, and so which
/// rules fit.
void checkLostHeadings(Examination& exam);

/// A step of the path whose cell has a cheaper logged parent.
struct PathDeparture {
    Cell cell;
    Cell comesFrom;
    EntryId bestEntry;
    /// The cell's entry that has the path's parent, if any.
    std::optional<EntryId> followed;
};

/// Returns nothing unless the path costs more than the G of its last cell.
std::optional<PathDeparture> findPathDeparture(const Examination& exam);

} // namespace pathscope::detail
