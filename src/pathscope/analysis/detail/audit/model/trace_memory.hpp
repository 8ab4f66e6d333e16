#pragma once

#include "pathscope/analysis/detail/audit/model/path_habits.hpp"
#include "pathscope/analysis/detail/audit/model/rule_fit.hpp"
#include "pathscope/analysis/detail/audit/model/search_model.hpp"
#include <deque>
#include <vector>

namespace pathscope::detail {

/// What the audit has learned from the searches of one trace. Its size does not grow with the
/// trace.
class TraceMemory {
public:
    /// Takes the searches in order, and notes which cells they reach.
    void noteReached(const RecordedSearch& search, std::uint64_t number);
    /// Adds to what is known of the rules, unless that is enough already. `history` is room to work
    /// in.
    void learnRules(const RecordedSearch& search, bool takesMapSteps, SearchHistory& history);
    void forgetRules();
    /// Whether further searches would still add to what is known of the rules.
    bool wantsMore() const { return eventsRead_ < kEnoughEvents; }

    const RuleEvidence& evidence() const { return evidence_; }
    const PathHabits& habits() const { return habits_; }
    /// The fits of this search's undeclared rules to all the evidence, best first.
    const std::vector<RuleFit>& fitsFor(const RecordedSearch& search, bool isBackward);
    std::span<const EstimateSample> estimates() const { return estimates_; }
    /// A bit for each TieRule that agrees with every search.
    unsigned tieRules() const { return tieRules_; }
    bool sawImprovement() const { return sawImprovement_; }
    /// Whether a search before the one of this number opened the cell, which is in the trace's own
    /// numbers.
    bool wasReachedBefore(const RecordedSearch& search, std::uint64_t number, Cell cell) const;

private:
    static constexpr std::size_t kEnoughEvents = 200'000;

    struct KnownFits {
        MovementRules given;
        DeclaredRules declared;
        bool isBackward;
        std::vector<RuleFit> fits;
    };

    std::uint64_t searchesRead_ = 0;
    std::size_t eventsRead_ = 0;
    RuleEvidence evidence_;
    PathHabits habits_;
    std::deque<KnownFits> known_;
    std::vector<EstimateSample> estimates_;
    unsigned tieRules_ = kEveryTieRule;
    bool sawImprovement_ = false;
    /// For each cell, 1 more than the number of the first search that opened it, or 0.
    ZeroedArray<std::uint32_t> firstReachedBy_;
    /// The latest run of the game, and the number of its first search. No state is left over from
    /// another.
    std::uint32_t run_ = 0;
    std::uint64_t runStart_ = 0;
};

} // namespace pathscope::detail
