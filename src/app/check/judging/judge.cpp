#include "app/check/judging/judge.hpp"

#include "app/check/judging/broken_habits.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::app {

namespace {

bool logsOpenCells(const RecordedSearch& search) {
    return std::ranges::any_of(search.events, [](const RecordedEvent& event) {
        return event.kind == RecordedEvent::Kind::Open;
    });
}

void dropLongerPath(Audit& audit) {
    std::erase_if(audit.findings,
                  [](const Finding& finding) { return finding.kind == FindingKind::LongerPath; });
}

Finding findingOfMishap(const Answer& answer) {
    Finding finding{FindingKind::Unfinished, Severity::Error, "", answer.detail};
    if (answer.mishap == Mishap::Unreadable) {
        finding.kind = FindingKind::BrokenPath;
        finding.headline = "The answer cannot be read";
        finding.codeFix = R"(Write {"path": [[x, y], ...]} with whole numbers, or {"path": null}.)";
        return finding;
    }
    finding.cause = answer.mishap == Mishap::Crashed ? Cause::Crashed : Cause::NeverEnded;
    finding.headline = textOf(*finding.cause).headline;
    finding.codeFix = answer.fix.empty() ? textOf(*finding.cause).fix : answer.fix;
    if (answer.mayBeSlow) finding.headline = "The search did not end in time";
    if (answer.mishap == Mishap::Hung && answer.fix.empty())
        finding.codeFix = "Look for a loop that never ends: cells that are opened again and again, "
                          "or parents that form a ring. If it is only slow, raise --timeout.";
    return finding;
}

} // namespace

Judge::Judge(const CheckOptions& options, const Habits& habits, std::span<const Answer> samples,
             const Progress& progress)
    : options_(options), progress_(progress), habits_(habits), eventAuditor_({options.maxExcess}),
      pathExaminer_({options.maxExcess}) {
    // One path can fit a swapped map by chance. Experiments decide these two.
    pathExaminer_.setEvidence({{}, false, false});

    MovementRules rules = options.rules.movement;
    std::optional<MovementRules> logged;
    std::optional<RecordedSearch> last;
    for (const Answer& sample : samples) {
        if (sample.mishap != Mishap::None || !logsOpenCells(sample.search)) continue;
        const std::uint32_t run = last ? last->run + 1 : 0;
        last = sample.search;
        applyRules(*last, rules);
        last->declared = options.declared;
        // State is found by restarting, so the audit is not to look for it.
        last->run = run;
        eventAuditor_.learn(*last);
    }
    // Smoothing hides the moves, which the events still show.
    if (last && habits.smooths) logged = eventAuditor_.rulesOf(*last);
    if (!options.declared.moves) rules.moves = logged ? logged->moves : habits.moves;
    if (!options.declared.cornerCutting)
        rules.cornerCutting = logged ? logged->cornerCutting : habits.corners;
    habits_.knowsMoves =
        habits.knowsMoves || rules.hex != HexLayout::None ||
        (options.declared.moves && (options.declared.cornerCutting || rules.moves == Moves::Four));
    // A diagonal that costs two steps or more would excuse a program that lacks it.
    const bool allowsCostlyDiagonals =
        !habits.isLopsided && rules.moves == habits.moves && rules.cornerCutting <= habits.corners;
    possible_ = possibleCosts(rules, options.declared, options.hasTerrain, allowsCostlyDiagonals);
    // A program that may return longer paths tells nothing by the way that it chooses.
    const bool racesTell = !options.declared.costs && !options.maxExcess &&
                           options.rules.weight <= 1 && rules.hex == HexLayout::None &&
                           rules.moves == habits.moves && rules.cornerCutting == habits.corners;
    for (RecordedSearch& race : habits_.races) {
        applyRules(race, rules);
        if (!racesTell || auditPath(race).hasBadPath) continue;
        for (CostGuess& guess : possible_) narrowByRace(guess, race);
    }
    fitting_ = possible_;
    for (const RecordedSearch& race : habits_.races)
        for (CostGuess& guess : fitting_)
            if (racesTell) guess = fitCosts(guess, race, 1).value_or(guess);
}

void Judge::applyRules(RecordedSearch& search, const MovementRules& movement) const {
    search.options = options_.rules;
    search.options.movement = movement;
    search.declared = DeclaredRules::all();
}

void Judge::assumeUsualCosts() {
    possible_.resize(1);
    possible_.front().lowest = possible_.front().highest = possible_.front().rules.diagonal;
    fitting_ = possible_;
    assumesCosts_ = true;
}

std::optional<Audit> Judge::auditEvents(RecordedSearch& search, bool learns) {
    constexpr std::size_t kMostEventsOfHang = 5000;
    if (!logsOpenCells(search)) return std::nullopt;
    if (!search.hasEnded()) search.events.resize(std::min(search.events.size(), kMostEventsOfHang));
    // The events show the costs, and the moves too where the paths did not.
    applyRules(search, options_.rules.movement);
    search.declared = options_.declared;
    if (habits_.knowsMoves) {
        search.options.movement.moves = possible_.front().rules.moves;
        search.options.movement.cornerCutting = possible_.front().rules.cornerCutting;
        search.declared.moves = search.declared.cornerCutting = true;
    }
    auto audit = eventAuditor_.audit(search, 0, progress_);
    // The map is as it was sent, so no reading of it as another world is innocent.
    if (!audit || eventAuditor_.reading().changesWorld()) return std::nullopt;
    if (learns && search.hasEnded() && search.events.size() > mostEvents_) {
        mostEvents_ = search.events.size();
        eventModel_ = audit->model;
    }
    search.options.movement = audit->model.options.movement;
    return *std::move(audit);
}

Audit Judge::auditPath(const RecordedSearch& search) {
    auto audit = pathExaminer_.audit(search, 0, progress_);
    return audit ? *std::move(audit) : Audit{};
}

/// Whether the path is short enough at any costs that are possible.
bool Judge::fitsOtherCosts(const RecordedSearch& search, bool learns) {
    const double allowance =
        options_.maxExcess ? 1 + *options_.maxExcess / 100 : std::max(1.0, options_.rules.weight);
    if (learns) {
        std::vector<CostGuess> left;
        for (const CostGuess& guess : fitting_)
            if (const auto fitted = fitCosts(guess, search, allowance)) left.push_back(*fitted);
        if (!left.empty()) {
            fitting_ = std::move(left);
            return true;
        }
    }
    const bool fits = std::ranges::any_of(possible_, [&](const CostGuess& guess) {
        return fitCosts(guess, search, allowance).has_value();
    });
    if (learns) (fits ? sawContradiction_ : sawLongPath_) = true;
    return fits;
}

Audit Judge::judgePath(RecordedSearch& search, bool learns) {
    applyRules(search, fitting_.front().rules);
    Audit audit = auditPath(search);
    if (auto finding = findBrokenHabit(search, audit, habits_)) {
        audit.findings = {*std::move(finding)};
        return audit;
    }
    if (!habits_.knowsMoves || habits_.smooths) {
        // Such a path is only held to stay out of the walls.
        if (audit.hasErrors() && search.claimsPath() &&
            (audit.shortestCost || !habits_.knowsMoves)) {
            search.options.movement.moves = Moves::Eight;
            search.options.movement.cornerCutting = CornerCutting::Always;
            audit = auditPath(search);
        }
        dropLongerPath(audit);
        audit.cost.reset();
        return audit;
    }
    if (!audit.hasError(FindingKind::LongerPath)) return audit;
    if (fitsOtherCosts(search, learns)) {
        dropLongerPath(audit);
        return audit;
    }
    applyRules(search, possible_.front().rules);
    audit = auditPath(search);
    const MovementRules& rules = search.options.movement;
    for (Finding& finding : audit.findings)
        if (finding.kind == FindingKind::LongerPath && rules.moves == Moves::Eight &&
            rules.hex == HexLayout::None && possible_.front().lowest < possible_.front().highest)
            finding.message += " No likely price of a diagonal explains that.";
    return audit;
}

/// A path without its goal may lack its last step, or may stop beside the goal on purpose. Either
/// way it is a shortest path to where it ends.
std::vector<Finding> Judge::judgeWayToLastCell(RecordedSearch search, bool learns) {
    if (options_.maxExcess || options_.rules.weight > 1 || options_.rules.movement.turnCost > 0)
        return {};
    search.goal = search.path.back();
    std::vector<Finding> findings = judgePath(search, learns).findings;
    for (Finding& finding : findings)
        finding.message += concat(" That is measured to its last cell, ", search.goal, '.');
    return findings;
}

Ruling Judge::rule(Answer answer, bool learns) {
    Ruling ruling{std::move(answer)};
    RecordedSearch& search = ruling.answer.search;
    habits_.straighten(search);
    std::optional<Audit> audit = auditEvents(search, learns);
    if (ruling.answer.mishap != Mishap::None) {
        // The events up to there may show why it never got to an end.
        if (audit && audit->hasErrors() && audit->findings.front().cause == Cause::ClosedSetBroken)
            ruling.errors.push_back(audit->findings.front());
        ruling.errors.push_back(findingOfMishap(ruling.answer));
        RecordedSearch denial = search;
        denial.events.clear();
        denial.end({}, "");
        applyRules(denial, fitting_.front().rules);
        ruling.hasRoute = auditPath(denial).shortestCost.has_value();
        if (!audit) applyRules(search, fitting_.front().rules);
        search.wasAbandoned = true;
        return ruling;
    }
    // Where the audit takes the steps as they are logged, the path is still held to the map.
    if (!audit || (!audit->hasErrors() && audit->model.steps != StepRules::Map)) {
        auto events = std::exchange(search.events, {});
        audit = judgePath(search, learns);
        if (habits_.omitsGoal && audit->cost && !audit->hasErrors())
            audit->findings = judgeWayToLastCell(search, learns);
        search.events = std::move(events);
    }
    ruling.isHarmful = audit->hasBadPath || audit->hasError(FindingKind::LongerPath) ||
                       audit->hasError(FindingKind::FalseNoPath) || search.events.empty();
    for (Finding& finding : audit->findings)
        if (finding.severity == Severity::Error) ruling.errors.push_back(std::move(finding));
    ruling.hasRoute = audit->shortestCost.has_value();
    ruling.isUnmeasured = !ruling.isWrong() && !audit->cost && (ruling.hasRoute || search.gaveUp());
    return ruling;
}

SearchModel Judge::model() const {
    if (eventModel_ && eventModel_->steps == StepRules::Map) return *eventModel_;
    SearchModel model;
    model.options = options_.rules;
    model.options.movement =
        (sawLongPath_ || sawContradiction_ ? possible_ : fitting_).front().rules;
    model.hasTerrain = options_.hasTerrain;
    model.rulesFit = habits_.knowsMoves && !habits_.smooths;
    return model;
}

std::string Judge::describe() const {
    const SearchModel fitted = model();
    const MovementRules& rules = fitted.options.movement;
    const DeclaredRules& given = options_.declared;
    const bool hasDiagonals = rules.moves == Moves::Eight && rules.hex == HexLayout::None;
    std::vector<std::string> sentences;
    if (fitted.hasEvents || fitted.rulesFit) {
        const bool knowsSteps = rules.hex != HexLayout::None || given.moves;
        const bool isAllGiven =
            knowsSteps && (!hasDiagonals || (given.cornerCutting && given.costs));
        const char* source = "Given, or found by asking: ";
        if (given == DeclaredRules{}) source = "Found by asking: ";
        if (isAllGiven && !fitted.hasEvents) source = "As given: ";
        sentences.push_back(concat(source, fitted.describe(), '.'));
        if (assumesCosts_)
            sentences.emplace_back("No costs fit all its paths, so these are assumed.");
        else if (!fitted.hasEvents && !given.costs && (hasDiagonals || fitted.hasTerrain))
            sentences.emplace_back(
                "The costs are a guess from its paths; --costs holds it to yours.");
        if (!fitted.hasEvents && fitted.hasTerrain && !given.terrainRule)
            sentences.emplace_back("Another --terrain-rule may fit too.");
    } else if (!habits_.smooths) {
        sentences.emplace_back("Its answers do not show how it moves.");
    }
    for (std::string& habit : habits_.describe()) sentences.push_back(std::move(habit));
    return join(sentences, " ");
}

} // namespace pathscope::app
