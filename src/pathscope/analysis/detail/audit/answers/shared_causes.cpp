#include "pathscope/analysis/detail/audit/answers/shared_causes.hpp"

#include <algorithm>

namespace pathscope::detail {

namespace {

/// The one error of a search, if it is a wrong answer for which its own audit knows no reason.
const Finding* bareFaultOf(const Audit& audit) {
    const auto isOwnError = [](const Finding& finding) {
        return finding.severity == Severity::Error && !finding.effectOf;
    };
    if (std::ranges::count_if(audit.findings, isOwnError) != 1) return nullptr;
    const Finding& fault = *std::ranges::find_if(audit.findings, isOwnError);
    const bool isBare = !fault.cause || fault.cause == Cause::PathWithoutRoute;
    return isBare && fault.kind != FindingKind::BrokenPath ? &fault : nullptr;
}

} // namespace

LevelAnswers& SharedCauses::levelOf(const RecordedSearch& search, std::uint32_t number,
                                    const SearchOptions& rules, const EditFrames& frames,
                                    const Progress& progress) {
    constexpr std::size_t kMostLevels = 4;
    constexpr std::size_t kMostGroups = 32;
    auto level = std::ranges::find_if(
        levels_, [&](const LevelAnswers& of) { return of.hasRulesOf(search, rules); });
    if (level != levels_.end() && level->follow(search, number)) {
        levels_.splice(levels_.end(), levels_, level);
        return levels_.back();
    }
    if (level == levels_.end() && levels_.size() == kMostLevels) level = levels_.begin();
    if (level != levels_.end()) {
        level->explain(earlierGroups_, earlierRest_, frames, progress);
        missedOnlyLongRoutes_ = missedOnlyLongRoutes_ && level->missesOnlyLongRoutes();
        levels_.erase(level);
    }
    for (; earlierGroups_.size() > kMostGroups; earlierGroups_.pop_back())
        for (const AuditSummary::Item& symptom : earlierGroups_.back().symptoms)
            addSymptom(earlierRest_, symptom);
    return levels_.emplace_back(search, rules);
}

void SharedCauses::add(const SharedRecording& search, const RecordedSearch& whole,
                       std::uint32_t number, const Audit& audit, const EditFrames& frames,
                       const Progress& progress) {
    if (!whole.events.empty() || !whole.hasEnded()) return;
    const SearchOptions& rules = audit.model.options;
    const Coordinates coordinates = whole.grid->data().coordinates(rules.origin, rules.offset);
    Answer answer{number,
                  {coordinates.toGrid(whole.start), coordinates.toGrid(whole.goal)},
                  audit.passes,
                  audit.cost,
                  audit.shortestCost,
                  rules.movement,
                  audit.allowedRatio};
    if (!answer.passes.empty()) answer.query = {answer.passes.front(), answer.passes.back()};
    // The game may take that corner for free.
    if (audit.cutsCornerAlone) {
        answer.movement.cornerCutting = CornerCutting::Never;
        answer.cost.reset();
    }
    const Finding* fault = bareFaultOf(audit);
    if (fault != nullptr) {
        AuditSummary::Item& item = answer.fault;
        item.finding = *fault;
        item.smallest = search;
        item.smallestNumber = number;
        item.searches = 1;
        item.occurrences = fault->evidence->count;
        item.harm = Harm::of(audit, number);
        item.members = {number};
    }

    const auto isOnMap = [&](Cell cell) { return whole.grid->contains(cell); };
    if (!audit.isOnPlainMap || !RouteFinder::suits(*whole.grid) || whole.goals.size() > 1 ||
        whole.goalRadius > 0 || !isOnMap(answer.query.start) || !isOnMap(answer.query.goal) ||
        !std::ranges::all_of(answer.passes, isOnMap)) {
        if (fault == nullptr) return;
        answer.fault.members.clear();
        missedOnlyLongRoutes_ = missedOnlyLongRoutes_ && fault->kind != FindingKind::FalseNoPath;
        return addSymptom(earlierRest_, answer.fault);
    }
    // Only a path that is known to be the shortest can bear witness.
    const auto isAboutLength = [](const Finding& finding) {
        return finding.kind == FindingKind::LongerPath;
    };
    if (fault == nullptr &&
        (audit.hasErrors() || std::ranges::any_of(audit.findings, isAboutLength) ||
         std::ranges::count(audit.skipped, FindingKind::LongerPath) > 0))
        answer.cost.reset();
    levelOf(whole, number, rules, frames, progress)
        .add(std::move(answer), fault != nullptr, progress);
}

std::vector<AuditSummary::Group> SharedCauses::explain(const EditFrames& frames,
                                                       const Progress& progress) {
    std::vector<AuditSummary::Group> groups = earlierGroups_;
    AuditSummary::Group rest{{}, earlierRest_};
    bool missesOnlyLongRoutes = missedOnlyLongRoutes_;
    for (LevelAnswers& level : levels_) {
        level.explain(groups, rest.symptoms, frames, progress);
        missesOnlyLongRoutes = missesOnlyLongRoutes && level.missesOnlyLongRoutes();
    }
    const auto hasManyMisses = [](const AuditSummary::Item& symptom) {
        return symptom.harm.missedRoutes >= 5;
    };
    if (missesOnlyLongRoutes && std::ranges::any_of(rest.symptoms, hasManyMisses))
        rest.cause.message =
            " Each of those routes is longer than that of any query that got a path, so "
            "the search seems to give up at a limit.";
    groups.push_back(std::move(rest));
    return groups;
}

} // namespace pathscope::detail
