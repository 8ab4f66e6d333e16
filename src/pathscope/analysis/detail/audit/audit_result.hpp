#pragma once

#include "pathscope/analysis/detail/audit/model/trace_memory.hpp"
#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"
#include "pathscope/analysis/detail/memory_budget.hpp"
#include <optional>
#include <string>
#include <vector>

namespace pathscope::detail {

struct AuditOptions {
    /// A path may be this many percent longer than the shortest.
    std::optional<double> maxExcess = {};
    /// Given for a record of pathscope's own search. It must outlive the auditor.
    const Diagnosis* own = nullptr;
    /// For finding the shortest routes of recorded paths. Without a number, all cores are used.
    MemoryBudget memory = {};
    std::optional<unsigned> threads = {};
};

/// How far searches are from one reading of their trace.
struct Misfit {
    /// Steps into a wall or off the map, steps past the neighbors, and neighbors that were not
    /// opened.
    std::uint64_t walls = 0;
    std::uint64_t jumps = 0;
    std::uint64_t missed = 0;
    /// Steps that break a rule in any way.
    std::uint64_t steps = 0;
    /// Searches that missed a route, and those without events whose path is too long.
    std::uint64_t failed = 0;
    std::uint64_t detours = 0;
    /// Searches without events that are right only under other rules than the rest.
    std::uint64_t otherRules = 0;

    Misfit& operator+=(const Misfit& other);
    std::uint64_t onMap() const { return walls + jumps + missed + detours; }
};

struct Audit {
    /// Errors come before advice, and among them causes come first and effects last.
    std::vector<Finding> findings;
    std::vector<FindingKind> skipped;
    /// What the events show of the program's rules, heuristic and ties.
    SearchModel model;
    /// Other rules than those declared, under which the search's moves are all right. Often empty.
    std::string fits;
    /// Something that is no fault, and may not be what the user expects. Often empty.
    std::string note;
    /// The path's cost, if the path is whole and legal. For corners on a navmesh, this and the
    /// shortest cost are the lengths of the lines.
    std::optional<double> cost;
    /// The shortest cost is empty without a route, for a search that gave up or has not ended, and
    /// where the steps' costs are not known.
    std::optional<double> shortestCost;
    /// The search ended without a path to the goal, and the map has none.
    bool isUnreachable = false;
    /// The path cannot be walked from the start to the goal.
    bool hasBadPath = false;
    /// On a grid, every cell that the path passes through from its start, counted from the top
    /// left.
    Path passes;
    /// It was held against the steps of its own map as that is, for an agent of one cell.
    bool isOnPlainMap = false;
    /// Its path cuts a corner, which the trace's other paths do not.
    bool cutsCornerAlone = false;
    /// How many times the shortest cost the path may have without being an error.
    double allowedRatio = 1;
    Misfit misfit;

    bool hasErrors() const { return detail::hasErrors(findings); }
    bool hasError(FindingKind kind) const { return detail::hasError(findings, kind); }
};

/// Takes the examination's findings, and everything else that it has found out.
Audit resultOf(Examination& exam);

/// Fits H to the search's own values and, where they agree, to those of the whole trace.
void fitSearchHeuristic(Examination& exam);

/// Names the rules that differ from the declared ones, as a header would state them.
std::string describeOtherRules(const MovementRules& declared, const MovementRules& other);

} // namespace pathscope::detail
