#include "pathscope/analysis/detail/audit/symptoms/fault_log.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

struct SymptomText {
    const char* headline;
    const char* usualFix;
};

SymptomText symptomText(FindingKind kind) {
    using enum FindingKind;
    switch (kind) {
    case IllegalMove:
        return {
            "A step breaks the movement rules",
            "Test the map's bounds, the cell entered and, for a diagonal, both cells beside it."};
    case WrongG:
        return {"G does not add up", "Set G to the parent's G plus the step's cost, times the "
                                     "terrain of the cell entered, and set the parent with it."};
    case HChanged:
        return {
            "H changes from one visit to the next",
            "Assign H instead of adding to it, and compute it from the cell and the goal alone."};
    case WorseUpdate:
        return {"A G is replaced by a larger one",
                "Change a cell's G and parent only when the new G is smaller."};
    case MissedNeighbor:
        return {"A neighbor is never opened", "Check the list of directions, the bounds at the "
                                              "map's edges, and what the last search left behind."};
    case MissedImprovement:
        return {"A cheaper way to an open cell is ignored",
                "When a neighbor is already open, compare its G and update it; do not skip it."};
    case Overestimate:
        return {"H overestimates", "Use octile with diagonals and Manhattan without, in the same "
                                   "units as G, times the cheapest terrain."};
    case Inconsistent:
        return {"H is inconsistent", "Use a heuristic that falls by at most a step's cost, or "
                                     "reopen a closed cell when it is reached more cheaply."};
    case ExpandedTwice:
        return {
            "A cell is expanded twice",
            "Mark a cell closed when it is taken, and skip an entry whose cell is already closed."};
    case WrongOrder:
        return {"The cell taken is not the best", "Check what the open list gives against a plain "
                                                  "sort by F, and compare F without rounding it."};
    case EarlyStop:
        return {"The search stops too early",
                "Stop when the goal is taken from the open list, not when it is first seen."};
    case BrokenPath:
        return {"The path does not join the start to the goal",
                "Follow the parents from the goal until the start is added too, then reverse the "
                "list."};
    case FalseNoPath:
        return {"There is a path, and it was missed",
                "Look for a limit on the cost or on the steps that ends the loop. If it is meant, "
                "write a status such as budget-spent on the path line."};
    case LongerPath:
        return {"The path is not the shortest",
                "Mend the other findings first. If there are none, check that the path follows the "
                "parents that the search set."};
    case NegativeH:
        return {"H is negative",
                "A distance is never negative: take the absolute value of each difference."};
    default: return {"", ""};
    }
}

/// What a correct search of this kind promises, beyond a legal path that is found if there is one.
std::vector<FindingKind> promisesOf(const RecordedSearch& search, const SearchHistory& history) {
    using enum FindingKind;
    if (!search.otherAlgorithm.empty()) return {};
    switch (history.isTwoSided ? Algorithm::Bidirectional : search.options.algorithm) {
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

/// What cannot be judged with what is known of the steps and the goal.
std::vector<FindingKind> unknowableIn(const RecordedSearch& search, const SearchHistory& history,
                                      StepRules steps) {
    using enum FindingKind;
    std::vector<FindingKind> kinds;
    const auto addIf = [&](bool holds, std::initializer_list<FindingKind> more) {
        if (holds) kinds.insert(kinds.end(), more);
    };
    const bool hidesWays =
        steps == StepRules::States || steps == StepRules::PathOnly || steps == StepRules::Unknown;
    addIf(steps != StepRules::Map, {MissedNeighbor, MissedImprovement});
    addIf(hidesWays, {FalseNoPath, LongerPath});
    addIf(steps == StepRules::Abstract, {FalseNoPath});
    addIf(steps == StepRules::MeshPoints, {LongerPath, HChanged, WorseUpdate});
    addIf(steps == StepRules::PathOnly, {WrongG, HChanged, WorseUpdate, Overestimate, Inconsistent,
                                         ExpandedTwice, WrongOrder, EarlyStop});
    addIf(history.badH.has_value(), {WrongOrder, EarlyStop});
    // H may rightly aim at the middle of the places where the search can end.
    addIf(search.goalRadius > 0 || (search.goals.size() > 1 && !search.isWorldFromEvents),
          {Overestimate});
    return kinds;
}

} // namespace

std::vector<std::string_view> namesOf(const std::vector<FindingKind>& kinds) {
    std::vector<std::string_view> names(kinds.size());
    std::ranges::transform(kinds, names.begin(), [](FindingKind kind) { return nameOf(kind); });
    return names;
}

std::string_view usualFixOf(FindingKind kind) { return symptomText(kind).usualFix; }

FaultLog::FaultLog(const RecordedSearch& search, const SearchHistory& history, StepRules steps)
    : coordinates_(search.coordinates()) {
    std::vector<FindingKind> kinds = promisesOf(search, history);
    // A trace of expansions alone has no G or H to judge.
    if (search.events.empty() ||
        (search.events.size() == history.expansions.size() && search.events.size() > 1))
        std::erase_if(kinds, [](FindingKind kind) { return kind != FindingKind::LongerPath; });
    kinds.insert(kinds.end(),
                 {FindingKind::IllegalMove, FindingKind::BrokenPath, FindingKind::FalseNoPath});
    for (std::size_t index = 0; index < kCheckCount; ++index) skipped_.set(index);
    for (const FindingKind kind : kinds)
        if ((search.hasEnded() && !search.gaveUp()) || kind < FindingKind::EarlyStop)
            skipped_.reset(static_cast<std::size_t>(kind));
    for (const FindingKind kind : unknowableIn(search, history, steps)) skip(kind);
}

std::vector<FindingKind> FaultLog::skipped() const {
    std::vector<FindingKind> kinds;
    for (std::size_t index = 0; index < kCheckCount; ++index)
        if (skipped_[index]) kinds.push_back(static_cast<FindingKind>(index));
    return kinds;
}

Finding* FaultLog::find(FindingKind kind) {
    const auto found = std::ranges::find(findings, kind, &Finding::kind);
    return found == findings.end() ? nullptr : &*found;
}

std::uint64_t FaultLog::count(FindingKind kind) const {
    const auto found = std::ranges::find(findings, kind, &Finding::kind);
    return found == findings.end() ? 0 : found->evidence->count;
}

void FaultLog::tolerate(FindingKind kind) {
    tolerated_.set(static_cast<std::size_t>(kind));
    if (Finding* kept = find(kind)) kept->severity = Severity::Advice;
}

Finding FaultLog::findingOf(FindingKind kind, Severity severity, Sighting sighting) const {
    const SymptomText text = symptomText(kind);
    return {kind,
            severity,
            text.headline,
            std::move(sighting.message),
            coordinates_.toGrid(sighting.cell),
            {},
            Evidence{sighting.step, sighting.expected, sighting.actual},
            text.usualFix};
}

void FaultLog::keep(FindingKind kind, Severity severity, Sighting sighting) {
    Finding finding = findingOf(kind, severity, std::move(sighting));
    finding.evidence->count += count(kind);
    if (Finding* kept = find(kind))
        *kept = std::move(finding);
    else
        findings.push_back(std::move(finding));
}

} // namespace pathscope::detail
