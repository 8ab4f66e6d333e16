#pragma once

#include "pathscope/analysis/detail/audit/model/trace_memory.hpp"
#include "pathscope/analysis/detail/audit/readings/reading.hpp"
#include "pathscope/analysis/detail/audit/replay/audit_rules.hpp"
#include "pathscope/analysis/detail/audit/symptoms/fault_log.hpp"
#include <array>
#include <functional>
#include <optional>
#include <vector>

namespace pathscope::detail {

struct Diagnosis;
class Reruns;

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
    /// Every cell that it passes through, even in a wall or along a smoothed line.
    Path passes;
    /// The cost of a path that is legal and gets to the goal, or beside it.
    std::optional<double> cost;
    /// The cell where the path ends, if that is not at or beside the target.
    std::optional<Cell> strayEnd;
    bool endsBesideTarget = false;
    /// It ends within the goal's radius, at this cell.
    std::optional<Cell> endInRange;
    bool isIllegal = false;
    bool isLonger = false;
    /// The first leg that touches a wall without entering it.
    std::optional<std::pair<Cell, Cell>> grazingLeg;
    /// It has straight lines across cells, in place of the steps that the search found.
    bool isSmoothed = false;
};

/// The lengths of a line on a navmesh. Each is empty where it is not known.
struct LineLengths {
    std::optional<double> walked;
    std::optional<double> shortest;
};

/// How often each cause has been the only one to fit a search.
using CauseCounts = std::array<std::uint32_t, kCauseCount>;

/// What the searches of a trace say together. One search does not outvote the rest.
struct TraceEvidence {
    CauseCounts proven{};
    /// These bugs would explain nearly every faulty search. A few can fit one by chance.
    bool mayMisreadMap = true;
    bool mayKeepState = true;
};

/// Gives the cells in which the game's other units stand during a search, in the trace's own
/// numbers.
using UnitCells = std::function<std::vector<Cell>()>;

struct OtherUnits {
    /// Empty if the trace has no positions.
    UnitCells cellsNow;
    /// How many wrong answers so far would be right if units blocked their cells, and how many not.
    std::uint64_t explained = 0;
    std::uint64_t unexplained = 0;
};

/// What the checks can draw on besides the search itself.
struct AuditContext {
    /// What the rest of the trace shows, and this search's number in it.
    const TraceMemory& memory;
    std::uint64_t number;
    Reruns& reruns;
    const Reading& reading;
    StepRules steps;
    const TraceEvidence& trace;
    OtherUnits& otherUnits;
    /// A path may be this many percent longer than the shortest.
    std::optional<double> maxExcess;
    /// For pathscope's own search, the figures of the whole map. It is null for any other.
    const Diagnosis* own = nullptr;
};

/// One search held against one reading of its rules: the symptoms that its events show, and the
/// details from which the checks tell their causes.
struct Examination {
    Examination(const RecordedSearch& recorded, const SearchHistory& events, AuditRules held,
                const AuditContext& around)
        : search(recorded), history(events), precision(events.precision), rules(std::move(held)),
          context(around), log(recorded, events, around.steps) {}

    const RecordedSearch& search;
    const SearchHistory& history;
    const Precision& precision;
    AuditRules rules;
    AuditContext context;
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
    /// Given for a path of corners on a navmesh.
    std::optional<LineLengths> line;
    /// For a search on a grid without events, a shortest route in grid coordinates, if one was
    /// found.
    Path shortestRoute;
    /// The shortest cost is empty without a route, and for a search that gave up or has not ended.
    std::optional<double> shortestCost;
    /// With several places to end at, the shortest cost to the one that it chose.
    std::optional<double> shortestToItsEnd;
    /// The search ended without a path to the goal, and the map has none.
    bool isUnreachable = false;
    /// What pathscope's search with the strongest safe heuristic expands, if it was run.
    std::optional<std::uint64_t> safeExpansions;
    /// The formula that gives H, and the number of values that it was checked on.
    std::optional<HeuristicFit> heuristic;
    std::size_t heuristicSamples = 0;
    /// The goal has no route, which is known for certain.
    bool lacksRoute = false;
    /// The search runs from the goal, and is right only if its steps are taken in its own
    /// direction.
    bool testsEdgesBackward = false;
    /// Rules other than the declared ones under which every step is right.
    std::optional<MovementRules> otherRules;
    /// Several causes fit, so this search proves none.
    bool isAmbiguous = false;
    /// Its answer is wrong under the rules that fit the trace best, and right under these.
    bool needsOtherRules = false;

    bool takesMapSteps() const { return context.steps == StepRules::Map; }

    /// How often the steps contradict the movement rules.
    std::uint64_t ruleFaults() const {
        return log.count(FindingKind::IllegalMove) + log.count(FindingKind::WrongG) +
               log.count(FindingKind::MissedNeighbor) + log.count(FindingKind::MissedImprovement);
    }
    /// The weight that the header declares, which explains an H up to that many times too high.
    double declaredWeight() const { return std::max(1.0, search.options.weight); }
    /// How many times the shortest cost a path may have without being an error.
    double allowedRatio() const {
        return context.maxExcess ? 1 + *context.maxExcess / 100 : declaredWeight();
    }
    /// The query in grid coordinates, in the direction in which the search runs.
    Query query() const { return {rules.toGrid(history.source), rules.toGrid(history.target)}; }
    std::string name(Cell cell) const { return rules.name(cell); }
};

/// A weight up to this only breaks ties, and need not be declared.
inline constexpr double kTieBreakingWeight = 1.01;

/// Says that H is above the true remaining cost at a cell, and why that is only advice if it is.
Sighting overestimateAt(const Examination& exam, Cell cell, double h, double remaining,
                        Severity severity);

template <class Detail> void keepDetail(std::vector<Detail>& details, const Detail& detail) {
    if (details.size() < Examination::kMostDetails) details.push_back(detail);
}

// Each of these passes over the search, and reports its symptoms to the examination's log.

/// Follows the events: legal steps, G, neighbors and consistency. It stops after `mostRuleFaults`.
void findStepSymptoms(Examination& exam, std::uint64_t mostRuleFaults = UINT64_MAX);
/// The same for steps that are not the map's: only what the events say of one another.
void findLoggedStepSymptoms(Examination& exam);
/// Reports an H that falls by more than a step costs.
void checkFall(Examination& exam, Step step, const Entry& here, const Entry& there, double cost);
/// Reads the path in any of the ways in which games write one.
void findPathSymptoms(Examination& exam);
/// Looks for a cell that was taken out of turn, or again and again.
void findOrderSymptoms(Examination& exam);
/// Holds H against itself and against `truth`, which gives a cell's remaining cost if it has a
/// route.
void findHeuristicSymptoms(Examination& exam,
                           const std::function<std::optional<double>(Cell)>& truth);
/// Finds the cost of a shortest route to the goal, or to the nearest place at which it may end.
void findShortestCost(Examination& exam, const std::function<std::optional<double>(Cell)>& truth);
/// On a navmesh, holds the game's points against the mesh and its shortest line.
void findLineSymptoms(Examination& exam);
/// Judges how the search ended. The other passes and the shortest cost come first.
void findEndingSymptoms(Examination& exam);
/// Holds pathscope's own H against the truth on every cell, and adds what the events did not show.
void findWholeMapSymptoms(Examination& exam);

} // namespace pathscope::detail
