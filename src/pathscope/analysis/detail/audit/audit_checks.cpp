#include "pathscope/analysis/detail/audit/audit_checks.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"

namespace pathscope::detail {

namespace {

constexpr std::array<FaultKind, kFaultCount> kFaultKinds = {{
    {"illegal-move", "A step breaks the movement rules",
     "Test the map's bounds, the cell entered and, for a diagonal, both cells beside it."},
    {"wrong-g", "G does not add up",
     "Set G to the parent's G plus the step's cost, times the terrain of the cell entered, and set "
     "the parent with it."},
    {"h-changed", "H changes from one visit to the next",
     "Assign H instead of adding to it, and compute it from the cell and the goal alone."},
    {"worse-update", "A G is replaced by a larger one",
     "Change a cell's G and parent only when the new G is smaller."},
    {"missed-neighbor", "A neighbor is never opened",
     "Check the list of directions, the bounds at the map's edges, and what the last search left "
     "behind."},
    {"missed-improvement", "A cheaper way to an open cell is ignored",
     "When a neighbor is already open, compare its G and update it; do not skip it."},
    {"overestimate", "H overestimates",
     "Use octile with diagonals and Manhattan without, in the same units as G, times the cheapest "
     "terrain."},
    {"inconsistent", "H is inconsistent",
     "Use a heuristic that falls by at most a step's cost, or reopen a closed cell when it is "
     "reached more cheaply."},
    {"expanded-twice", "A cell is expanded twice",
     "Mark a cell closed when it is taken, and skip an entry whose cell is already closed."},
    {"wrong-order", "The cell taken is not the best",
     "Restore the heap's order when a G improves, and compare by F without rounding it."},
    {"early-stop", "The search stops too early",
     "Stop when the goal is taken from the open list, not when it is first seen."},
    {"broken-path", "The path does not join the start to the goal",
     "Follow the parents from the goal until the start is added too, then reverse the list."},
    {"false-no-path", "There is a path, and it was missed",
     "Mend the findings above. Without any, look for a limit that ends the loop, and report it as "
     "a status."},
    {"longer-path", "The path is not the shortest",
     "Mend the findings above; this is their effect."},
}};

/// What a correct search of this kind promises, beyond a legal path that is found if there is one.
std::vector<Fault> promisesOf(const RecordedSearch& search) {
    using enum Fault;
    if (!search.otherAlgorithm.empty()) return {};
    switch (search.options.algorithm) {
    case Algorithm::Greedy:
        return {WrongG, HChanged, WorseUpdate, MissedNeighbor, ExpandedTwice, WrongOrder};
    case Algorithm::BreadthFirst:
        if (algorithmSeeksShortest(search.options, search.grid->data().summary()))
            return {MissedNeighbor, ExpandedTwice, LongerPath};
        return {MissedNeighbor, ExpandedTwice};
    case Algorithm::Bidirectional: return {LongerPath};
    case Algorithm::JumpPoints:
        return {WrongG,        HChanged,   WorseUpdate, Overestimate,
                ExpandedTwice, WrongOrder, EarlyStop,   LongerPath};
    case Algorithm::ThetaStar: return {HChanged, WorseUpdate, ExpandedTwice, WrongOrder};
    default:
        return {WrongG,         HChanged,     WorseUpdate,  MissedImprovement,
                MissedNeighbor, Overestimate, Inconsistent, ExpandedTwice,
                WrongOrder,     EarlyStop,    LongerPath};
    }
}

} // namespace

const FaultKind& kindOf(Fault fault) { return kFaultKinds[static_cast<std::size_t>(fault)]; }

std::vector<std::string_view> namesOf(const std::vector<Fault>& faults) {
    std::vector<std::string_view> names(faults.size());
    std::ranges::transform(faults, names.begin(), [](Fault fault) { return kindOf(fault).name; });
    return names;
}

FaultLog::FaultLog(const RecordedSearch& search) {
    std::vector<Fault> faults = promisesOf(search);
    if (search.events.empty())
        std::erase_if(faults, [](Fault fault) { return fault != Fault::LongerPath; });
    faults.insert(faults.end(), {Fault::IllegalMove, Fault::BrokenPath, Fault::FalseNoPath});
    for (const Fault fault : faults)
        if ((search.hasEnded && !search.gaveUp()) || fault < Fault::EarlyStop)
            applies_.set(static_cast<std::size_t>(fault));
}

std::vector<AuditFinding> FaultLog::findings() const {
    std::vector<AuditFinding> found;
    for (const Severity severity : {Severity::Error, Severity::Advice})
        for (const AuditFinding& finding : findings_)
            if (finding.count > 0 && finding.severity == severity) found.push_back(finding);
    return found;
}

} // namespace pathscope::detail
