#pragma once

#include "pathscope/analysis/detail/audit/checks/fault_log.hpp"
#include "pathscope/analysis/detail/audit/replay/audit_rules.hpp"
#include <functional>
#include <optional>
#include <vector>

namespace pathscope::detail {

/// An open event whose G is not its parent's plus the step.
struct WrongStep {
    EntryId entry;
    double parentG;
    /// What the rules say that the step costs, with any turn.
    double cost;
};

/// A legal step that an expansion did not take, though it led to a new cell or a lower G.
struct Miss {
    Cell from;
    Cell to;
    Step step;
    double offered;
    /// The G that the cell kept. It is empty if the cell had not been opened.
    std::optional<double> kept;
};

struct IllegalStep {
    Cell from;
    Cell to;
    Obstacle obstacle;
};

/// How a search's path was written, and what it costs.
struct PathReading {
    /// Every cell from the search's source on, with the cells filled in that the trace left out.
    /// It is empty unless the path is legal.
    Path cells;
    /// The cost of a path that is legal and gets to the goal, or beside it.
    std::optional<double> cost;
    /// The cell where the path ends, if that is not at or beside the target.
    std::optional<Cell> strayEnd;
    bool endsBesideTarget = false;
    /// It has straight lines across cells, in place of the steps that the search found.
    bool isSmoothed = false;
};

/// One recorded search held against one reading of its rules: the symptoms that the checks found,
/// and the details from which their causes are told.
struct Examination {
    Examination(const RecordedSearch& recorded, const SearchHistory& events, AuditRules held)
        : search(recorded), history(events), precision(events.precision), rules(std::move(held)),
          log(recorded, events) {}

    const RecordedSearch& search;
    const SearchHistory& history;
    const Precision& precision;
    AuditRules rules;
    FaultLog log;

    /// These lists keep only the first kMostDetails of their kind.
    static constexpr std::size_t kMostDetails = 2000;
    std::vector<WrongStep> wrongSteps;
    std::vector<Miss> misses;
    std::vector<IllegalStep> illegalSteps;
    /// What the last expansion left out. A search that quits there has missed nothing.
    std::vector<Miss> lastMisses;
    /// The first open event that has the G of a step from the cell being expanded, and an older
    /// parent.
    std::optional<EntryId> staleParent;
    /// The cheaper ways to a closed cell that were not taken.
    std::uint64_t closedButCheaper = 0;
    /// The arrivals with another heading that were dropped, though a turn could make them the
    /// better ones.
    std::uint64_t droppedHeadings = 0;
    PathReading path;
    /// The shortest cost is empty without a route, and for a search that gave up or has not ended.
    std::optional<double> shortestCost;

    /// How often the steps contradict the movement rules.
    std::uint64_t ruleFaults() const {
        return log.count(FindingKind::IllegalMove) + log.count(FindingKind::WrongG) +
               log.count(FindingKind::MissedNeighbor) + log.count(FindingKind::MissedImprovement);
    }
    /// The weight that the header declares, which explains an H up to that many times too high.
    double declaredWeight() const { return std::max(1.0, search.options.weight); }
    std::string name(Cell cell) const { return rules.name(cell); }
};

/// A weight up to this only breaks ties, and need not be declared.
inline constexpr double kTieBreakingWeight = 1.01;

template <class Detail> void keepDetail(std::vector<Detail>& details, const Detail& detail) {
    if (details.size() < Examination::kMostDetails) details.push_back(detail);
}

// Each check reports its symptoms to the examination's log.

/// Follows the events: legal steps, G, neighbors and consistency. It stops after `mostRuleFaults`.
void checkSteps(Examination& exam, std::uint64_t mostRuleFaults = UINT64_MAX);
/// Reads the path in any of the ways in which games write one.
void checkPath(Examination& exam);
/// Looks for a cell that was taken out of turn, or again and again.
void checkOrder(Examination& exam);
/// Holds H against itself and against `truth`, which gives a cell's remaining cost if it has a
/// route.
void checkEstimates(Examination& exam, const std::function<std::optional<double>(Cell)>& truth);
/// Judges how the search ended. The other checks and the shortest cost come first.
void checkEnding(Examination& exam);

} // namespace pathscope::detail
