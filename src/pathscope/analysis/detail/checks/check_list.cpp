#include "pathscope/analysis/detail/checks/check_list.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include <array>

namespace pathscope::detail {
namespace {

/// What a check needs before it can say anything that is true.
enum Need : std::uint8_t {
    kNothing = 0,
    /// Squares or hexes.
    kGrid = 1U << 0U,
    kSquares = 1U << 1U,
    /// No earlier check has found an error.
    kNoErrors = 1U << 2U,
    /// It found a shortest path by expanding neighbors, so a rerun can be held against it.
    kComparable = 1U << 3U,
    /// It is pathscope's own search, which knows its H on the whole map.
    kOwnSearch = 1U << 4U,
    /// Its steps are the map's own, under rules that are declared or worked out.
    kKnownRules = 1U << 5U
};

struct Check {
    void (*run)(Examination&);
    unsigned needs;
};

/// A symptom gets the first cause that explains it, so the more telling checks come first.
constexpr std::array kChecks = {

    Check{checkBadNumbers, kNothing},
    Check{checkUnknownRules, kNothing},
    Check{checkBlockedStart, kNothing},
    Check{checkReversedEdges, kKnownRules},
    Check{checkRowWrap, kGrid},
    Check{checkSumOfG, kKnownRules},
    Check{checkClosedSet, kNothing},
    Check{checkCornerCutting, kSquares},
    Check{checkOverwrites, kNothing},
    Check{checkStaleParents, kNothing},
    Check{checkStepCosts, kKnownRules},
    Check{checkMissedNeighbors, kKnownRules},
    Check{checkOtherRules, kKnownRules},
    Check{checkDifferentMap, kKnownRules | kGrid},
    Check{checkBlockingUnits, kKnownRules | kGrid},
    Check{checkOrder, kNothing},
    Check{checkHeuristicFormula, kNothing},
    Check{checkGoalTest, kGrid},
    Check{checkPathWithoutRoute, kNothing},
    Check{checkStopOnSight, kNothing},
    Check{checkMissingEnd, kNothing},
    Check{checkGrazedWall, kNoErrors | kSquares},
    Check{checkUnreachableGoal, kNothing},
    Check{checkTimeOutsideLoop, kNoErrors},
    Check{checkZigzag, kNoErrors | kComparable | kGrid},
    Check{checkPastTheGoal, kNoErrors | kComparable},
    Check{checkWeakHeuristic, kNoErrors | kComparable},
    Check{checkTieFlood, kNoErrors | kComparable},
    Check{checkHeuristicOnWholeMap, kOwnSearch},
    Check{checkInexactAlgorithm, kOwnSearch},
    Check{checkCornerSqueeze, kOwnSearch | kSquares},
    Check{checkCostlyGoal, kOwnSearch | kSquares | kNoErrors | kComparable}};

bool isComparable(const Examination& exam) {
    const RecordedSearch& search = exam.search;
    const bool isShortest =
        exam.path.cost && exam.shortestCost && !exam.path.endsBesideTarget && !exam.path.isLonger;
    const Algorithm algorithm = search.options.algorithm;
    const bool expandsNeighbors = algorithm == Algorithm::AStar ||
                                  algorithm == Algorithm::Dijkstra ||
                                  algorithm == Algorithm::BreadthFirst;
    return isShortest && exam.takesMapSteps() && search.goals.size() <= 1 && expandsNeighbors &&
           search.otherAlgorithm.empty() && !exam.history.isTwoSided &&
           (exam.history.hasOpens() || exam.context.own != nullptr) &&
           algorithmSeeksShortest(search.options, search.grid->data());
}

unsigned needsMet(const Examination& exam) {
    unsigned met = kNothing;
    if (exam.rules.map().world().hasGrid()) met |= kGrid;
    if (exam.rules.map().world().hasSquares()) met |= kSquares;
    if (isComparable(exam)) met |= kComparable;
    if (exam.takesMapSteps()) met |= kKnownRules;
    if (exam.context.own != nullptr) met |= kOwnSearch;
    return met;
}

} // namespace

void runChecks(Examination& exam) {
    const unsigned met = needsMet(exam);
    for (const Check& check : kChecks)
        if ((check.needs & ~(exam.log.hasErrors() ? met : met | kNoErrors)) == 0) check.run(exam);
}

} // namespace pathscope::detail
