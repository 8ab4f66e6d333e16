#pragma once

#include "app/check/check_options.hpp"
#include "app/check/judging/cost_fit.hpp"
#include "app/check/judging/habits.hpp"
#include "pathscope/analysis/detail/audit/audit.hpp"
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pathscope::app {

/// What is wrong with one answer.
struct Ruling {
    /// Its search has the rules that it was held to, and a path that runs from the start.
    Answer answer;
    /// The errors, with the likeliest origin first. It is empty for a right answer.
    std::vector<Finding> errors = {};
    bool hasRoute = false;
    /// The path itself is wrong or missing, and not only the events on the way to it.
    bool isHarmful = true;
    /// It has no error, but nothing says that its path is short enough.
    bool isUnmeasured = false;

    bool isWrong() const { return !errors.empty(); }
};

/// Has the audit judge each answer, under the rules that were given or found by asking. Its own
/// work is to try the rules that a path leaves open before blaming it.
class Judge {
public:
    /// `samples` are the first answers, from whose events the audit works out what it can.
    Judge(const CheckOptions& options, const Habits& habits, std::span<const Answer> samples,
          const Progress& progress);

    Ruling judge(Answer answer) { return rule(std::move(answer), false); }
    /// As judge(), and narrows down the costs by what the answer shows.
    Ruling learnAndJudge(Answer answer) { return rule(std::move(answer), true); }

    /// Whether each path was shortest at some costs, but no costs fit them all.
    bool sawContradiction() const { return sawContradiction_; }
    /// From now on, holds paths to the most usual costs.
    void assumeUsualCosts();

    const Habits& habits() const { return habits_; }
    /// The rules, and what events have shown of H and the ties.
    SearchModel model() const;
    /// The lines that begin the report.
    std::string describe() const;

private:
    Ruling rule(Answer answer, bool learns);
    std::optional<Audit> auditEvents(RecordedSearch& search, bool learns);
    Audit auditPath(const RecordedSearch& search);
    Audit judgePath(RecordedSearch& search, bool learns);
    std::vector<Finding> judgeWayToLastCell(RecordedSearch search, bool learns);
    bool fitsOtherCosts(const RecordedSearch& search, bool learns);
    void applyRules(RecordedSearch& search, const MovementRules& movement) const;

    const CheckOptions& options_;
    const Progress& progress_;
    Habits habits_;
    /// The costs that the declared rules allow, and those of them that fit the paths so far.
    std::vector<CostGuess> possible_;
    std::vector<CostGuess> fitting_;
    bool sawContradiction_ = false;
    bool sawLongPath_ = false;
    bool assumesCosts_ = false;

    Auditor eventAuditor_;
    Examiner pathExaminer_;
    /// The model of the search with the most events.
    std::optional<SearchModel> eventModel_;
    std::size_t mostEvents_ = 0;
};

} // namespace pathscope::app
