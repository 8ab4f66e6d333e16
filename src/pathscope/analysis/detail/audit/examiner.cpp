#include "pathscope/analysis/detail/audit/examiner.hpp"

#include "pathscope/analysis/detail/audit/audit_result.hpp"
#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include <algorithm>
#include <numbers>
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

void checkEndpoints(Examination& exam) {
    for (const Cell end : {exam.search.start, exam.search.goal})
        if (!exam.rules.map().grid->contains(exam.rules.toGrid(end)))
            exam.log.error(FindingKind::IllegalMove, [&] {
                return Sighting{0, end,
                                concat(end == exam.search.start ? "The start, " : "The goal, ",
                                       exam.name(end), ", is outside the map.")};
            });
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

/// The free places at which the search may end, if there are others than its goal.
std::vector<Cell> placesToEndAt(const Examination& exam) {
    constexpr double kLargestRadius = 100;
    const RecordedSearch& search = exam.search;
    std::vector<Cell> ends = search.goals;
    // A place in the game's units may lie anywhere in its cell.
    const double radius = search.goalRadius - (search.cellSize ? std::numbers::sqrt2 : 0);
    const auto addIfInRange = [&](Cell cell) {
        if (lengthOf(positionOf(search, cell) - positionOf(search, search.goal)) <= radius)
            ends.push_back(cell);
    };
    if (const Graph* graph = search.grid->graph(); graph != nullptr && radius > 0) {
        for (std::size_t node = 0; node < graph->nodes().size(); ++node)
            addIfInRange(Graph::cellOf(node));
    } else if (radius > 0) {
        const int reach = static_cast<int>(std::min(radius, kLargestRadius));
        CellRect::spanning(search.goal - Cell{reach, reach}, search.goal + Cell{reach, reach})
            .forEach(addIfInRange);
    }
    std::erase_if(ends, [&](Cell cell) { return !exam.rules.isFree(cell); });
    return ends;
}

/// The query that the events and the path are about, if that is not the header's.
std::optional<Query> queryShownBy(const RecordedSearch& search, const Audit& audit) {
    if (search.events.empty() || !audit.hasErrors()) return std::nullopt;
    const RecordedEvent& first = search.events.front();
    const Cell start =
        first.kind == RecordedEvent::Kind::Open ? first.parent.value_or(first.cell) : first.cell;
    if (start == search.goal || first.cell == search.goal) return std::nullopt;
    if (start == search.start && !audit.hasError(FindingKind::BrokenPath)) return std::nullopt;
    const Path& path = search.path;
    if (!search.claimsPath() || path.empty())
        return Query{start,
                     search.goal + (search.world().hasGrid() ? start - search.start : Cell{})};
    const auto distanceOf = [&](Cell cell) {
        return lengthOf(positionOf(search, cell) - positionOf(search, start));
    };
    return Query{start,
                 distanceOf(path.front()) > distanceOf(path.back()) ? path.front() : path.back()};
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
                                        options_.maxExcess, options_.own})};
    checkEndpoints(*trial.exam);
    // The events come first in time, so a fault that the path shares is placed where it began.
    findStepSymptoms(*trial.exam);
    findPathSymptoms(*trial.exam);
    return trial;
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
    const bool isDirected = !search.world().hasGrid() || !search.options.edges.empty();
    RuleGuess reversed{trial.guess.movement, true};
    TerrainRule& rule = reversed.movement.terrainRule;
    if (!history_.isBackward || trial.guess.reversesSteps || !isDirected ||
        steps_ != StepRules::Map || rule == TerrainRule::Added)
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
    auto best = examineSteps(search, history_, fits.front().guess);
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

void Examiner::findShortestCost(Examination& exam,
                                const std::function<std::optional<double>(Cell)>& truth) {
    constexpr std::size_t kMostGoals = 64;
    const RecordedSearch& search = exam.search;
    const auto tryGoal = [&](Cell goal) {
        const Search& rerun =
            reruns_.run(exam.rules.sharedMap(), {exam.query().start, exam.rules.toGrid(goal)});
        if (rerun.status() != Status::Found ||
            (exam.shortestCost && *exam.shortestCost <= rerun.result().cost))
            return;
        exam.shortestCost = rerun.result().cost;
        exam.safeExpansions = rerun.expanded();
    };
    // A search that gave up may be far shorter than finding its shortest path would be, and so may
    // one that compared regions.
    if (search.claimsPath()) tryGoal(exam.path.endInRange.value_or(exam.history.target));
    if (search.deniesPath()) exam.shortestCost = truth(exam.history.source);
    exam.shortestToItsEnd = exam.shortestCost;
    if (!search.hasEnded() || search.gaveUp() || exam.history.isBackward || !exam.takesMapSteps())
        return;
    const Prepared& map = exam.rules.map();
    const auto leastCostTo = [&](Cell goal) {
        return map.scale.toCost(map.space->lowerBound(exam.query().start, exam.rules.toGrid(goal)));
    };
    std::vector<Cell> ends = placesToEndAt(exam);
    std::ranges::sort(ends, {}, leastCostTo);
    for (const Cell end : std::span(ends).first(std::min(ends.size(), kMostGoals)))
        if (!exam.shortestCost || leastCostTo(end) < *exam.shortestCost) tryGoal(end);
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
    if (options_.maxExcess && exam.log.count(FindingKind::LongerPath) == 0)
        for (Finding& finding : exam.log.findings)
            if (finding.kind == FindingKind::Overestimate ||
                finding.kind == FindingKind::Inconsistent || finding.kind == FindingKind::EarlyStop)
                finding.severity = Severity::Advice;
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
    const bool isDirected = !search.world().hasGrid() || !search.options.edges.empty();
    const bool hasTerrain = !trial.exam->rules.map().terrain.isUniform();
    for (const RuleFit& fit : fits)
        if (fit.isExact() && fit.guess != trial.guess &&
            (!isDirected || fit.guess.reversesSteps == trial.guess.reversesSteps) &&
            (hasTerrain || fit.guess.movement.terrainRule == trial.guess.movement.terrainRule))
            guesses.push_back(fit.guess);
    // A path alone does not show what a diagonal costs.
    for (const double ratio : {1.0, std::numbers::sqrt2, 2.0}) {
        if (memory_.evidence().showsDiagonalCost() || search.stated().costs) break;
        guesses.push_back(trial.guess);
        guesses.back().movement.diagonal = ratio * trial.guess.movement.straight;
    }
    for (const RuleGuess& guess : guesses) {
        auto other = examineSteps(search, history_, guess);
        if (!other || other->exam->ruleFaults() > 0) continue;
        examineRest(*other->exam, progress);

        if (isAccused(*other->exam)) continue;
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
    if (!audit.fits.empty())
        audit.findings.front().message +=
            concat(" The trace fits ", audit.fits, ", so the header may be what is wrong.");
    return audit;
}

void Examiner::tryOtherQuery(const RecordedSearch& search, Audit& audit, const Progress& progress) {
    const auto query = queryShownBy(search, audit);
    if (!query || search.isWorldFromEvents || query->start == query->goal) return;
    RecordedSearch moved = search;
    moved.start = query->start;
    moved.goal = query->goal;
    auto other = auditAsRead(moved, progress);
    if (!other || other->misfit.steps > 0 || other->hasBadPath) return;
    // Another goal alone shows only in an H that aims at it.
    const auto& heuristic = other->model.heuristic;
    if (moved.start == search.start &&
        (!heuristic || heuristic->scale == 0 || heuristic->bug > HeuristicBug::Rounded ||
         other->hasErrors()))
        return;

    const auto isKeptOrBlocked = [&](Cell asked, Cell used) {
        return asked == used || !search.grid->isFree(search.coordinates().toGrid(asked));
    };
    audit = *std::move(other);
    if (isKeptOrBlocked(search.start, moved.start) && isKeptOrBlocked(search.goal, moved.goal)) {
        audit.model.readings.emplace_back("An end that lies in a wall is moved to a free cell");
        return;
    }
    const World names = search.world();
    const Cell shift = moved.start - search.start;
    const bool isShifted = search.world().hasGrid() && moved.goal - search.goal == shift;
    const CauseText& text = textOf(Cause::OtherQuery);
    audit.hasBadPath = search.claimsPath();
    audit.findings.insert(
        audit.findings.begin(),
        {FindingKind::BrokenPath,
         Severity::Error,
         std::string(text.headline),
         concat("It ran from ", names.ofUser(moved.start),
                search.claimsPath() ? concat(" to ", names.ofUser(moved.goal)) : "",
                ", and the header asks for ", names.ofUser(search.start), " to ",
                names.ofUser(search.goal),
                isShifted && search.claimsPath() ? concat(": both ends are off by ", shift, '.')
                                                 : "."),
         search.coordinates().toGrid(moved.start),
         {},
         Evidence{},
         std::string(text.fix),
         Cause::OtherQuery});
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
    return audit;
}

} // namespace pathscope::detail
