// The part of the Examiner that tries other rules on a search, before it is accused under any.

#include "pathscope/analysis/detail/audit/examiner.hpp"
#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/truth/shortest.hpp"
#include <algorithm>
#include <set>

namespace pathscope::detail {

namespace {

bool isSameFit(const RuleFit& a, const RuleFit& b) {
    return a.neighbors == b.neighbors && a.wrongCosts == b.wrongCosts;
}

std::vector<RuleFit> fitOwnRules(const RecordedSearch& search, const SearchHistory& history,
                                 DeclaredRules declared, bool takesMapSteps = true) {
    RuleEvidence evidence;
    evidence.add(search, history, *search.grid,
                 takesMapSteps ? RuleEvidence::Trust::Every : RuleEvidence::Trust::PathAlone);
    return fitRules(
        evidence, declared == DeclaredRules{} ? MovementRules{} : search.options.movement,
        !search.world().hasGrid() ? DeclaredRules::all() : declared, history.isBackward);
}

/// The Gs that the source may have kept from an earlier search: what its cheapest child has, less
/// some step. The likeliest is first.
std::vector<double> oldSourceGs(const Examination& exam) {
    constexpr std::size_t kMostSteps = 4;
    const SearchHistory& history = exam.history;
    const Entry* child = nullptr;
    std::set<double> steps;
    for (const Entry& entry : history.entries) {
        if (entry.parentEntry == 0 && (child == nullptr || entry.g < child->g)) child = &entry;
        if (entry.parentEntry != 0 && entry.parentEntry != kNoId && steps.size() < kMostSteps)
            steps.insert(history.stepCostOf(entry));
    }
    if (child == nullptr || history.baseG != 0 || exam.log.count(FindingKind::WrongG) == 0)
        return {};
    std::vector<double> values{child->g -
                               exam.rules.costOf(exam.rules.judge(history.source, child->cell))};
    for (const double step : steps) values.push_back(child->g - step);
    std::erase_if(values, [&](double g) { return !exam.precision.isAbove(g, 0, child->g); });
    return values;
}

/// Whether a route that is already known is better than the search's answer under these rules too.
bool isStillBeaten(const Examination& exam, const Path& route) {
    const auto cost = route.empty() ? std::nullopt : costOfRoute(exam.rules.map(), route);
    return cost && (exam.search.deniesPath() ||
                    (exam.path.cost && *exam.path.cost > *cost * exam.allowedRatio() * (1 + 1e-3)));
}

} // namespace

RuleGuess Examiner::withPrices(const RecordedSearch& search, RuleGuess guess,
                               StepPrices prices) const {
    MovementRules& rules = guess.movement;
    if (rules.moves == Moves::Eight && rules.hex == HexLayout::None && search.world().hasGrid() &&
        !search.stated().costs && !memory_.evidence().showsDiagonalCost())
        rules.diagonal = prices.diagonalRatio * rules.straight;
    if (search.world().hasGrid() && !search.stated().terrainRule &&
        memory_.evidence().samples().empty())
        rules.terrainRule = prices.terrainRule;
    return guess;
}

bool Examiner::tryOldSourceG(Trial& trial) {
    const RecordedSearch& search = trial.exam->search;
    const std::vector<double> values = oldSourceGs(*trial.exam);
    for (const double& g : values) {
        history_.setSourceG(g);
        for (const RuleGuess& guess :
             {trial.guess, fitOwnRules(search, history_, search.stated()).front().guess}) {
            auto other = examineSteps(search, history_, guess);
            if (!other) continue;
            // A search that has a bug as well must at least have every G right.
            const bool fits =
                other->exam->ruleFaults() == 0 ||
                (&g == values.data() && other->exam->log.count(FindingKind::WrongG) == 0);
            if (!fits) continue;
            trial = *std::move(other);
            return true;
        }
    }
    if (!values.empty()) history_.setSourceG(0);
    return false;
}

void Examiner::faceTheRightWay(Trial& trial) {
    const RecordedSearch& search = trial.exam->search;
    RuleGuess reversed{trial.guess.movement, true};
    TerrainRule& rule = reversed.movement.terrainRule;
    if (!history_.isBackward || trial.guess.reversesSteps ||
        trial.exam->rules.map().isReversible() || steps_ != StepRules::Map ||
        rule == TerrainRule::Added)
        return;
    if (rule != TerrainRule::Mean)
        rule = rule == TerrainRule::Entered ? TerrainRule::Left : TerrainRule::Entered;
    auto other = examineSteps(search, history_, reversed);
    if (!other) return;
    other->exam->testsEdgesBackward = trial.exam->ruleFaults() == 0;
    trial = *std::move(other);
}

Result<Examiner::Trial> Examiner::examineUnderBestRules(const RecordedSearch& search,
                                                        std::vector<RuleFit>& fits) {
    fits = memory_.fitsFor(search, history_.isBackward);
    const bool isPoolExact = fits.front().isExact();
    auto best =
        examineSteps(search, history_, withPrices(search, fits.front().guess, reading_.prices));
    if (best && best->exam->ruleFaults() == 0) return best;
    if (best && steps_ == StepRules::Map && history_.lastStep() > 1 && tryOldSourceG(*best))
        return best;

    // This search may have other rules than the rest, or show one that they did not.
    std::vector<RuleFit> own =
        fitOwnRules(search, history_, search.stated(), steps_ == StepRules::Map);
    constexpr std::size_t kMostTried = 10;
    for (std::size_t index = 0;
         index < std::min(own.size(), kMostTried) && isSameFit(own[index], own.front()); ++index) {
        auto other = own[index].guess == fits.front().guess
                         ? Error{}
                         : examineSteps(search, history_, own[index].guess);
        if (!other) continue;
        const std::uint64_t faults = other->exam->ruleFaults();
        if (!best || faults == 0 || (!isPoolExact && 2 * faults < best->exam->ruleFaults()))
            best = std::move(other);
        if (faults > 0) continue;
        fits = std::move(own);
        break;
    }
    return best ? std::move(best) : examineSteps(search, history_, {search.options.movement});
}

void Examiner::preferRulesThatAcquit(Trial& trial, std::span<const RuleFit> fits,
                                     const Progress& progress) {
    const RecordedSearch& search = trial.exam->search;
    const auto dependsOnRules = [](const Finding& finding) {
        using enum FindingKind;
        return finding.severity == Severity::Advice || finding.kind == Overestimate ||
               finding.kind == Inconsistent || finding.kind == LongerPath ||
               finding.kind == FalseNoPath || finding.kind == BrokenPath;
    };
    const auto isAccused = [](const Examination& exam) {
        return exam.log.hasErrors() || (exam.path.isLonger && !exam.takesMapSteps());
    };
    if (!isAccused(*trial.exam) || !std::ranges::all_of(trial.exam->log.findings, dependsOnRules))
        return;
    std::vector<RuleGuess> guesses;
    const bool isReversible = trial.exam->rules.map().isReversible();
    const bool hasTerrain = !trial.exam->rules.map().terrain.isUniform();
    // A path alone does not show what a diagonal costs.
    const auto addAtEachPrice = [&](const RuleGuess& rules) {
        for (const double ratio : kDiagonalRatios)
            if (const RuleGuess guess =
                    withPrices(search, rules, {ratio, rules.movement.terrainRule});
                guess != trial.guess && std::ranges::count(guesses, guess) == 0)
                guesses.push_back(guess);
    };
    for (const RuleFit& fit : fits)
        if (fit.isExact() &&
            (isReversible || fit.guess.reversesSteps == trial.guess.reversesSteps) &&
            (hasTerrain || fit.guess.movement.terrainRule == trial.guess.movement.terrainRule))
            addAtEachPrice(fit.guess);
    addAtEachPrice(trial.guess);
    for (const RuleGuess& guess : guesses) {
        auto other = examineSteps(search, history_, guess);
        if (!other || other->exam->ruleFaults() > 0 ||
            isStillBeaten(*other->exam, trial.exam->shortestRoute))
            continue;
        examineRest(*other->exam, progress);

        if (isAccused(*other->exam)) continue;
        other->exam->needsOtherRules = true;
        trial = *std::move(other);
        return;
    }
}

void Examiner::switchToOverwriting(Trial& trial, const Progress& progress) {
    const Examination& exam = *trial.exam;
    if (history_.worseOpens == 0 || !exam.log.hasErrors() ||
        !exam.log.checks(FindingKind::WorseUpdate) ||
        exam.log.count(FindingKind::ExpandedTwice) > 0)
        return;
    const std::uint64_t wrongGs = exam.log.count(FindingKind::WrongG);
    const std::uint64_t outOfTurn = exam.log.count(FindingKind::WrongOrder);
    const auto departure = findPathDeparture(exam);
    const bool followsWorseParent = departure && departure->followed > departure->bestEntry;
    if ((wrongGs + outOfTurn == 0 && !followsWorseParent) ||
        !overwritten_.read(exam.search, UpdateRule::KeepsLatest))
        return;
    overwritten_.setSourceG(history_.baseG);
    auto other = examineSteps(exam.search, overwritten_, trial.guess);
    if (!other || 2 * other->exam->log.count(FindingKind::WrongG) > wrongGs) return;
    examineRest(*other->exam, progress);
    if (wrongGs == 0 && !followsWorseParent &&
        2 * other->exam->log.count(FindingKind::WrongOrder) > outOfTurn)
        return;
    trial = *std::move(other);
}

std::optional<MovementRules> Examiner::findOtherRules(const Trial& trial) {
    const RecordedSearch& search = trial.exam->search;
    if (!search.world().hasGrid() || !history_.hasOpens()) return std::nullopt;
    const RuleFit fit = fitOwnRules(search, history_, {}).front();
    const auto other = fit.isExact() ? examineSteps(search, history_, fit.guess) : Error{};
    return other && other->exam->ruleFaults() == 0 ? std::optional(fit.guess.movement)
                                                   : std::nullopt;
}

} // namespace pathscope::detail
