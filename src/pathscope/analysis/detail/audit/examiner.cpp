#include "pathscope/analysis/detail/audit/examiner.hpp"

#include "pathscope/analysis/detail/audit/audit_result.hpp"
#include "pathscope/analysis/detail/audit/checked_cause.hpp"
#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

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

void Examiner::setReading(Reading reading) {
    reading_ = std::move(reading);
    memory_.forgetRules();
}

void Examiner::learnRules(const RecordedSearch& search) {
    if (!memory_.wantsMore()) return;
    const bool takesMapSteps = reading_.stepsOf(search) == StepRules::Map;
    if (reading_.changesWorld())
        memory_.learnRules(reading_.appliedTo(search), takesMapSteps, history_);
    else
        memory_.learnRules(search, takesMapSteps, history_);
}

Result<Examiner::Trial> Examiner::examineSteps(const RecordedSearch& search,
                                               const SearchHistory& history,
                                               const RuleGuess& guess) {
    auto rules = maps_.rulesFor(search, *search.grid, guess);
    if (!rules) return rules.error();
    Trial trial{guess, std::make_unique<Examination>(
                           search, history, *std::move(rules),
                           AuditContext{memory_, number_, reruns_, reading_, steps_, evidence_,
                                        otherUnits_, options_.maxExcess, options_.own})};
    checkEndpoints(*trial.exam);
    // The events come first in time, so a fault that the path shares is placed where it began.
    findStepSymptoms(*trial.exam);
    findPathSymptoms(*trial.exam);
    return trial;
}

void Examiner::examineRest(Examination& exam, const Progress& progress) {
    const RecordedSearch& search = exam.search;
    const Query query = exam.query();
    const bool hasTruth = exam.rules.isFree(search.start) && exam.rules.isFree(search.goal);
    if (!hasTruth)
        for (const FindingKind kind :
             {FindingKind::Overestimate, FindingKind::FalseNoPath, FindingKind::LongerPath})
            exam.log.skip(kind);
    std::optional<bool> isAimed;
    const auto truth = [&](Cell cell) {
        if (options_.own != nullptr) return options_.own->remainingFrom(exam.rules.toGrid(cell));
        if (!isAimed) isAimed = truth_.aim(exam.rules.sharedMap(), query);
        return *isAimed && !progress.isCanceled() ? truth_.from(exam.rules.toGrid(cell))
                                                  : std::nullopt;
    };
    findOrderSymptoms(exam);
    findHeuristicSymptoms(exam, truth);

    if (hasTruth) findShortestCost(exam, truth);
    const bool knowsMap = steps_ != StepRules::Events && steps_ != StepRules::Unknown &&
                          steps_ != StepRules::PathOnly;
    const bool hasOneGoal = search.goals.size() <= 1 && search.goalRadius == 0;
    exam.lacksRoute = knowsMap && hasOneGoal && hasTruth && !exam.shortestCost &&
                      search.hasEnded() && !search.gaveUp();
    findLineSymptoms(exam);
    exam.isUnreachable = knowsMap && hasOneGoal && !exam.shortestCost &&
                         (search.deniesPath() || (search.claimsPath() && exam.path.strayEnd));
    // Without events, the whole map stands in for them, and tells what may excuse a longer path.
    if (options_.own != nullptr && options_.own->seeksShortest && search.events.empty()) {
        findWholeMapSymptoms(exam);
        exam.log.include(FindingKind::EarlyStop);
    }
    findEndingSymptoms(exam);
    checkLostHeadings(exam);
    // The logged edges alone prove a longer path only where something else is wrong: their costs
    // may depend on the way there.
    if (steps_ == StepRules::Events && exam.log.findings.size() == 1 &&
        exam.log.count(FindingKind::LongerPath) > 0 && !findPathDeparture(exam))
        exam.log.findings.clear();
}

Result<Audit> Examiner::auditAsRead(const RecordedSearch& search, const Progress& progress) {
    steps_ = reading_.stepsOf(search);
    // Where a node moves, a lower F may come with a higher G.
    if (!history_.read(search, steps_ == StepRules::MeshPoints ? UpdateRule::KeepsLatest
                                                               : UpdateRule::KeepsBest))
        return Error{"there is not enough memory to audit this search"};
    if (history_.badG) steps_ = StepRules::PathOnly;
    std::vector<RuleFit> fits;
    auto trial = examineUnderBestRules(search, fits);
    if (!trial) return trial.error();
    faceTheRightWay(*trial);
    examineRest(*trial->exam, progress);
    preferRulesThatAcquit(*trial, fits, progress);
    switchToOverwriting(*trial, progress);
    Examination& exam = *trial->exam;

    std::string otherFit;
    if (exam.ruleFaults() > 0 && exam.takesMapSteps() && !exam.testsEdgesBackward) {
        if (evidence_.mayMisreadMap) otherFit = misreadMaps_.explain(exam, trial->guess);
        if (otherFit.empty()) exam.otherRules = findOtherRules(*trial);
        if (exam.otherRules) otherFit = describeOtherRules(trial->guess.movement, *exam.otherRules);
    }
    fitSearchHeuristic(exam);
    runChecks(exam);
    if (progress.isCanceled()) return Error{"the audit was canceled"};
    for (const Finding& finding : exam.log.findings)
        if (finding.cause && !exam.isAmbiguous)
            ++evidence_.proven[static_cast<std::size_t>(*finding.cause)];

    Audit audit = resultOf(exam);
    audit.fits = std::move(otherFit);
    audit.cutsCornerAlone =
        trial->guess.movement.cornerCutting != CornerCutting::Never &&
        memory_.fitsFor(search, false).front().guess.movement.cornerCutting == CornerCutting::Never;
    if (!audit.fits.empty())
        audit.findings.front().message +=
            concat(" The trace fits ", audit.fits, ", so the header may be what is wrong.");
    return audit;
}

Result<Audit> Examiner::audit(const RecordedSearch& search, std::uint64_t number,
                              const Progress& progress) {
    number_ = number;
    reruns_.watch(progress);
    const std::optional<RecordedSearch> changed =
        reading_.changesWorld() ? std::optional(reading_.appliedTo(search)) : std::nullopt;
    const RecordedSearch& read = changed ? *changed : search;
    auto audit = auditAsRead(read, progress);
    if (!audit) return audit;
    tryOtherQuery(read, *audit, progress);
    // A finding's cell is counted as in the search that was given.
    for (Finding& finding : audit->findings)
        if (finding.cell)
            finding.cell = search.coordinates().toGrid(read.coordinates().toUser(*finding.cell));
    addCheckedCause(search, *audit);
    return audit;
}

} // namespace pathscope::detail
