#include "pathscope/analysis/detail/audit/caller_advice.hpp"

#include "pathscope/analysis/detail/audit/symptoms/fault_log.hpp"
#include <string_view>

namespace pathscope::detail {

namespace {

/// These two return an empty text where the usual fix will do.
std::string_view callerFixFor(Cause cause) {
    using enum Cause;
    switch (cause) {
    case SwappedAxes:
        return "Check whether the pathfinder takes its map and its cells as (x, y) or as (row, "
               "column). If the game is right, write the trace's map row by row.";
    case FlippedY:
        return "Give the pathfinder its rows in the other order. If the game counts y from the "
               "other "
               "end on purpose, say so with the header's origin.";
    case StartBlocked: return "Before asking for a path, move the start to the nearest free cell.";
    case CutsCorners:
        return "Turn on the pathfinder's option that keeps diagonals off corners. If cutting is "
               "meant, say so with the header's corner_cutting.";
    case RowWrap:
        return "Check the width that the pathfinder is given, and that the ends of its rows are "
               "not "
               "joined.";
    case PathWithoutRoute:
        return "Check that the pathfinder has the walls that the trace has. If a path that only "
               "gets "
               "nearer is meant, write the status partial on the path line.";
    case GoalTestOneAxis: return "Check that the test for having arrived compares both x and y.";
    case TerrainIgnored:
        return "Give the pathfinder the cost of each cell, and check that it is one that uses "
               "costs. "
               "If terrain is not meant to count, record the map without it.";
    case MissingDirection:
        return "Add the missing offset to the directions that the pathfinder is given.";
    case UnreachableGoal:
        return "Before asking for a path, test that the goal is free and in the start's region. "
               "Label "
               "the regions once for each change of the map.";
    case TimeOutsideLoop:
        return "Look in each call for work on the whole map, such as copying the grid or making a "
               "node for every cell, and do that once.";
    default: return {};
    }
}

std::string_view callerFixFor(FindingKind kind) {
    using enum FindingKind;
    switch (kind) {
    case IllegalMove:
        return "Check that the pathfinder has the walls that the trace has, and is told of each "
               "edit.";
    case BrokenPath:
        return "Check how positions become the start and the goal, and that the whole path is "
               "kept. "
               "If it may stop short, write the status partial on the path line.";
    case FalseNoPath:
        return "Look for a limit on the pathfinder's distance, nodes or time, and for a wall that "
               "only "
               "it has. If a limit is meant, write a status such as budget-spent on the path line.";
    case LongerPath:
        return "Check the pathfinder's heuristic, weight and costs. If some length is given up for "
               "speed, declare the weight or pass --max-excess.";
    default: return {};
    }
}

} // namespace

void adviseCaller(Finding& finding) {
    const bool hasOwnFix = !finding.cause && finding.codeFix != usualFixOf(finding.kind);
    const std::string_view fix =
        finding.cause ? callerFixFor(*finding.cause) : callerFixFor(finding.kind);
    if (!hasOwnFix && !fix.empty()) finding.codeFix = fix;
}

} // namespace pathscope::detail
