#include "pathscope/analysis/detail/audit/audit_checks.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"

namespace pathscope::detail {

namespace {

struct CheckText {
    const char* headline;
    const char* usualFix;
};

/// For each FindingKind that is checked.
constexpr std::array<CheckText, kCheckCount> kCheckTexts = {{
    {"A step breaks the movement rules",
     "Test the map's bounds, the cell entered and, for a diagonal, both cells beside it."},
    {"G does not add up",
     "Set G to the parent's G plus the step's cost, times the terrain of the cell entered, and set "
     "the parent with it."},
    {"H changes from one visit to the next",
     "Assign H instead of adding to it, and compute it from the cell and the goal alone."},
    {"A G is replaced by a larger one",
     "Change a cell's G and parent only when the new G is smaller."},
    {"A neighbor is never opened",
     "Check the list of directions, the bounds at the map's edges, and what the last search left "
     "behind."},
    {"A cheaper way to an open cell is ignored",
     "When a neighbor is already open, compare its G and update it; do not skip it."},
    {"H overestimates",
     "Use octile with diagonals and Manhattan without, in the same units as G, times the cheapest "
     "terrain."},
    {"H is inconsistent",
     "Use a heuristic that falls by at most a step's cost, or reopen a closed cell when it is "
     "reached more cheaply."},
    {"A cell is expanded twice",
     "Mark a cell closed when it is taken, and skip an entry whose cell is already closed."},
    {"The cell taken is not the best",
     "Restore the heap's order when a G improves, and compare by F without rounding it."},
    {"The search stops too early",
     "Stop when the goal is taken from the open list, not when it is first seen."},
    {"The path does not join the start to the goal",
     "Follow the parents from the goal until the start is added too, then reverse the list."},
    {"There is a path, and it was missed",
     "Mend the findings above. Without any, look for a limit that ends the loop, and report it as "
     "a status."},
    {"The path is not the shortest", "Mend the findings above; this is their effect."},
}};

/// What a correct search of this kind promises, beyond a legal path that is found if there is one.
std::vector<FindingKind> promisesOf(const RecordedSearch& search) {
    using enum FindingKind;
    if (!search.otherAlgorithm.empty()) return {};
    switch (search.options.algorithm) {
    case Algorithm::Greedy:
        return {WrongG, HChanged, WorseUpdate, MissedNeighbor, ExpandedTwice, WrongOrder};
    case Algorithm::BreadthFirst:
        if (algorithmSeeksShortest(search.options, search.grid->data()))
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

std::vector<std::string_view> namesOf(const std::vector<FindingKind>& kinds) {
    std::vector<std::string_view> names(kinds.size());
    std::ranges::transform(kinds, names.begin(), [](FindingKind fault) { return nameOf(fault); });
    return names;
}

FaultLog::FaultLog(const RecordedSearch& search) : coordinates_(search.coordinates()) {
    std::vector<FindingKind> faults = promisesOf(search);
    if (search.events.empty())
        std::erase_if(faults, [](FindingKind fault) { return fault != FindingKind::LongerPath; });
    faults.insert(faults.end(),
                  {FindingKind::IllegalMove, FindingKind::BrokenPath, FindingKind::FalseNoPath});
    for (const FindingKind fault : faults)
        if ((search.hasEnded() && !search.gaveUp()) || fault < FindingKind::EarlyStop)
            applies_.set(static_cast<std::size_t>(fault));
}

void FaultLog::keep(FindingKind kind, Severity severity, Sighting sighting) {
    std::optional<Finding>& kept = findings_[static_cast<std::size_t>(kind)];
    const CheckText& text = kCheckTexts[static_cast<std::size_t>(kind)];
    const Evidence evidence{sighting.step, sighting.expected, sighting.actual,
                            kept ? kept->evidence->count + 1 : 1};
    kept = {kind,
            severity,
            text.headline,
            std::move(sighting.message),
            coordinates_.toGrid(sighting.cell),
            {},
            evidence,
            text.usualFix};
}

std::vector<Finding> FaultLog::findings() const {
    std::vector<Finding> found;
    for (const Severity severity : {Severity::Error, Severity::Advice})
        for (const auto& finding : findings_)
            if (finding && finding->severity == severity) found.push_back(*finding);
    return found;
}

} // namespace pathscope::detail
