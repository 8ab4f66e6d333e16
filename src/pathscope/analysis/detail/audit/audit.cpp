#include "pathscope/analysis/detail/audit/audit.hpp"

#include "pathscope/analysis/detail/audit/audit_result.hpp"
#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <algorithm>
#include <numbers>

namespace pathscope::detail {

namespace {

bool isSameFit(const RuleFit& a, const RuleFit& b) {
    return a.neighbors == b.neighbors && a.wrongCosts == b.wrongCosts;
}

std::vector<RuleFit> fitOwnRules(const RecordedSearch& search, const SearchHistory& history,
                                 DeclaredRules declared) {
    RuleEvidence evidence;
    evidence.add(search, history, *search.grid);
    return fitRules(
        evidence, declared == DeclaredRules{} ? MovementRules{} : search.options.movement,
        search.grid->graph() != nullptr ? DeclaredRules::all() : declared, history.isBackward);
}

void checkEndpoints(Examination& exam) {
    for (const Cell end : {exam.search.start, exam.search.goal})
        if (!exam.rules.map().grid->contains(exam.rules.toGrid(end)))
            exam.log.error(FindingKind::IllegalMove, [&] {
                return Sighting{0, end,
                                concat(end == exam.search.start ? "The start, " : "The goal, ",
                                       exam.name(end), ", is outside the map.")};
            });
}

} // namespace

SearchOptions withFittedRules(const RecordedSearch& search) {
    SearchOptions options = search.options;
    if (SearchHistory history; search.grid->graph() == nullptr && history.read(search))
        options.movement = fitOwnRules(search, history, search.stated()).front().guess.movement;
    return checkWorld(options, search.grid->data(), search.grid->data().summary()) ? options
                                                                                   : search.options;
}

Result<Auditor::Trial> Auditor::examineSteps(const RecordedSearch& search,
                                             const SearchHistory& history, const RuleGuess& guess) {
    auto rules = maps_.rulesFor(search, *search.grid, guess);
    if (!rules) return rules.error();
    Trial trial{guess,
                std::make_unique<Examination>(search, history, *std::move(rules),
                                              AuditContext{memory_, number_, reruns_, own_})};
    checkEndpoints(*trial.exam);
    // The events come first in time, so a fault that the path shares is placed where it began.
    findStepSymptoms(*trial.exam);
    findPathSymptoms(*trial.exam);
    return trial;
}

Result<Auditor::Trial> Auditor::examineUnderBestRules(const RecordedSearch& search,
                                                      std::vector<RuleFit>& fits) {
    fits = memory_.fitsFor(search, history_.isBackward);
    const bool isPoolExact = fits.front().isExact();
    auto best = examineSteps(search, history_, fits.front().guess);
    if (best && best->exam->ruleFaults() == 0) return best;

    // This search may have other rules than the rest, or show one that they did not.
    std::vector<RuleFit> own = fitOwnRules(search, history_, search.stated());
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

void Auditor::examineRest(Examination& exam, const Progress& progress) {
    const RecordedSearch& search = exam.search;
    const Query query = exam.query();
    const bool hasTruth = exam.rules.isFree(search.start) && exam.rules.isFree(search.goal);
    if (!hasTruth)
        for (const FindingKind kind :
             {FindingKind::Overestimate, FindingKind::FalseNoPath, FindingKind::LongerPath})
            exam.log.skip(kind);
    std::optional<bool> isAimed;
    const auto truth = [&](Cell cell) {
        if (own_ != nullptr) return own_->remainingFrom(exam.rules.toGrid(cell));
        if (!isAimed) isAimed = truth_.aim(exam.rules.sharedMap(), query);
        return *isAimed && !progress.isCanceled() ? truth_.from(exam.rules.toGrid(cell))
                                                  : std::nullopt;
    };
    findOrderSymptoms(exam);
    findHeuristicSymptoms(exam, truth);

    // A search that gave up may be far shorter than finding its shortest path would be, and so may
    // one that compared regions.
    if (hasTruth && search.claimsPath()) {
        if (const Search& rerun = reruns_.run(exam.rules.sharedMap(), query);
            rerun.status() == Status::Found) {
            exam.shortestCost = rerun.result().cost;
            exam.safeExpansions = rerun.expanded();
        }
    } else if (hasTruth && search.deniesPath()) {
        exam.shortestCost = truth(exam.history.source);
    }
    exam.isUnreachable =
        !exam.shortestCost && (search.deniesPath() || (search.claimsPath() && exam.path.strayEnd));
    // Without events, the whole map stands in for them, and tells what may excuse a longer path.
    if (own_ != nullptr && own_->seeksShortest && search.events.empty()) {
        findWholeMapSymptoms(exam);
        exam.log.include(FindingKind::EarlyStop);
    }
    findEndingSymptoms(exam);
    checkLostHeadings(exam);
}

void Auditor::preferRulesThatAcquit(Trial& trial, std::span<const RuleFit> fits,
                                    const Progress& progress) {
    const RecordedSearch& search = trial.exam->search;
    const auto dependsOnRules = [](const Finding& finding) {
        using enum FindingKind;
        return finding.severity == Severity::Advice || finding.kind == Overestimate ||
               finding.kind == Inconsistent || finding.kind == LongerPath ||
               finding.kind == FalseNoPath || finding.kind == BrokenPath;
    };
    if (!trial.exam->log.hasErrors() ||
        !std::ranges::all_of(trial.exam->log.findings, dependsOnRules))
        return;
    std::vector<RuleGuess> guesses;
    const bool hasTerrain = !trial.exam->rules.map().terrain.isUniform();
    for (const RuleFit& fit : fits)
        if (fit.isExact() && fit.guess != trial.guess &&
            (hasTerrain || fit.guess.movement.terrainRule == trial.guess.movement.terrainRule))
            guesses.push_back(fit.guess);
    // A path alone does not show what a diagonal costs.
    for (const double ratio : {1.0, std::numbers::sqrt2, 2.0}) {
        if (memory_.evidence().hasEvents() || search.stated().costs) break;
        guesses.push_back(trial.guess);
        guesses.back().movement.diagonal = ratio * trial.guess.movement.straight;
    }
    for (const RuleGuess& guess : guesses) {
        auto other = examineSteps(search, history_, guess);
        if (!other || other->exam->ruleFaults() > 0) continue;
        examineRest(*other->exam, progress);

        if (other->exam->log.hasErrors()) continue;
        trial = *std::move(other);
        return;
    }
}

void Auditor::switchToOverwriting(Trial& trial, const Progress& progress) {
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
    auto other = examineSteps(exam.search, overwritten_, trial.guess);
    if (!other || 2 * other->exam->log.count(FindingKind::WrongG) > wrongGs) return;
    examineRest(*other->exam, progress);
    if (wrongGs == 0 && !followsWorseParent &&
        2 * other->exam->log.count(FindingKind::WrongOrder) > outOfTurn)
        return;
    trial = *std::move(other);
}

std::optional<MovementRules> Auditor::findOtherRules(const Trial& trial) {
    const RecordedSearch& search = trial.exam->search;
    if (search.grid->graph() != nullptr || !history_.hasOpens()) return std::nullopt;
    const RuleFit fit = fitOwnRules(search, history_, {}).front();
    const auto other = fit.isExact() ? examineSteps(search, history_, fit.guess) : Error{};
    return other && other->exam->ruleFaults() == 0 ? std::optional(fit.guess.movement)
                                                   : std::nullopt;
}

Result<Audit> Auditor::audit(const RecordedSearch& search, std::uint64_t number,
                             const Progress& progress) {
    if (!history_.read(search)) return Error{"there is not enough memory to audit this search"};
    number_ = number;
    reruns_.watch(progress);
    std::vector<RuleFit> fits;
    auto trial = examineUnderBestRules(search, fits);
    if (!trial) return trial.error();
    examineRest(*trial->exam, progress);
    preferRulesThatAcquit(*trial, fits, progress);
    switchToOverwriting(*trial, progress);
    Examination& exam = *trial->exam;

    Audit audit;
    std::optional<MovementRules> otherRules;
    if (exam.ruleFaults() > 0) audit.fits = readings_.explain(exam, trial->guess);
    if (exam.ruleFaults() > 0 && audit.fits.empty()) otherRules = findOtherRules(*trial);
    if (otherRules) audit.fits = describeOtherRules(trial->guess.movement, *otherRules);

    fitSearchHeuristic(exam);
    runChecks(exam);
    if (progress.isCanceled()) return Error{"the audit was canceled"};

    audit.model = modelOf(exam);
    audit.findings = rankedFindings(exam, audit.model);
    if (otherRules) {
        audit.model.options.movement = *otherRules;
        audit.model.unit = otherRules->straight;
        audit.model.rulesFit = true;
    }
    if (!audit.fits.empty())
        audit.findings.front().message +=
            concat(" The trace fits ", audit.fits, ", so the header may be what is wrong.");
    audit.skipped = exam.log.skipped();
    audit.cost = exam.path.cost;
    audit.shortestCost = exam.shortestCost;
    audit.isUnreachable = exam.isUnreachable;
    return audit;
}

} // namespace pathscope::detail
