#pragma once

#include "pathscope/analysis/detail/audit/model/trace_memory.hpp"
#include "pathscope/analysis/detail/audit/reruns.hpp"
#include "pathscope/analysis/detail/checks/map_readings.hpp"
#include "pathscope/analysis/detail/truth/query_truth.hpp"
#include "pathscope/base/detail/progress.hpp"
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pathscope::detail {

struct Audit {
    /// Errors come before advice, and among them causes come first and effects last.
    std::vector<Finding> findings;
    std::vector<FindingKind> skipped;
    /// What the events show of the program's rules, heuristic and ties.
    SearchModel model;
    /// Other rules than those declared, under which the search's moves are all right. Often empty.
    std::string fits;
    /// The path's cost, if the path is whole and legal.
    std::optional<double> cost;
    /// The shortest cost is empty without a route, and for a search that gave up or has not ended.
    std::optional<double> shortestCost;
    /// The search ended without a path to the goal, and the map has none.
    bool isUnreachable = false;

    bool hasErrors() const { return detail::hasErrors(findings); }
};

/// Audits the searches of one trace. It works out the rules that the trace leaves open, holds each
/// search against them and the ground truth, and names the cause of what it finds.
class Auditor {
public:
    /// `own` is given for a record of pathscope's own search, and must outlive the auditor.
    explicit Auditor(const Diagnosis* own = nullptr) : own_(own) {}

    /// Call for each search in the trace's order, before it is audited. Returns the search's
    /// number.
    std::uint64_t learn(const RecordedSearch& search) { return memory_.learn(search, history_); }
    /// While this holds, audits are better put off until more searches have been learned.
    bool wantsMore() const { return memory_.wantsMore(); }
    /// The search's rules, with those that it leaves out fitted to all that has been learned.
    MovementRules rulesOf(const RecordedSearch& search) {
        return memory_.fitsFor(search, false).front().guess.movement;
    }

    /// Fails if the rules cannot be run on the map, or it is canceled.
    Result<Audit> audit(const RecordedSearch& search, std::uint64_t number,
                        const Progress& progress);
    /// Learns and audits the next search.
    Result<Audit> audit(const RecordedSearch& search, const Progress& progress) {
        return audit(search, learn(search), progress);
    }

private:
    /// An examination, and the guess at the rules that it is under.
    struct Trial {
        RuleGuess guess;
        std::unique_ptr<Examination> exam;
    };

    Result<Trial> examineSteps(const RecordedSearch& search, const SearchHistory& history,
                               const RuleGuess& guess);
    Result<Trial> examineUnderBestRules(const RecordedSearch& search, std::vector<RuleFit>& fits);
    void examineRest(Examination& exam, const Progress& progress);
    void preferRulesThatAcquit(Trial& trial, std::span<const RuleFit> fits,
                               const Progress& progress);
    void switchToOverwriting(Trial& trial, const Progress& progress);
    std::optional<MovementRules> findOtherRules(const Trial& trial);

    TraceMemory memory_;
    SearchHistory history_;
    SearchHistory overwritten_;
    RuleMaps maps_;
    MapReadings readings_;
    QueryTruth truth_;
    Reruns reruns_;
    const Diagnosis* own_;
    /// The number of the search that is being audited.
    std::uint64_t number_ = 0;
};

/// The search's options, with the rules that it leaves undeclared worked out from its own events.
SearchOptions withFittedRules(const RecordedSearch& search);

} // namespace pathscope::detail
