#pragma once

#include "pathscope/analysis/detail/audit/answers/belief.hpp"
#include <optional>
#include <vector>

namespace pathscope::detail {

class BeliefTester;

/// Symptoms with their searches, an item for each.
using Symptoms = std::vector<AuditSummary::Item>;
void addSymptom(Symptoms& symptoms, const AuditSummary::Item& symptom);

/// The answers on one level under one set of rules, and the beliefs that explain the wrong ones.
/// Wrong answers are kept whole in batches. Of a full batch, only the totals for each belief
/// remain.
class LevelAnswers {
public:
    /// The search is on its whole map, and `rules` are those that its audit took.
    LevelAnswers(const RecordedSearch& search, const SearchOptions& rules);

    bool hasRulesOf(const RecordedSearch& search, const SearchOptions& rules) const;
    /// Moves on to a search's map. Returns false, and changes nothing, if that is another level.
    bool follow(const RecordedSearch& search, std::uint32_t number);
    void add(Answer answer, bool isWrong, const Progress& progress);

    /// Adds a group for each belief that holds, and the other wrong answers to `rest`.
    void explain(std::vector<AuditSummary::Group>& groups, Symptoms& rest, const EditFrames& frames,
                 const Progress& progress);
    /// Whether every missed route that nothing explains is longer than that of any query that got a
    /// path.
    bool missesOnlyLongRoutes() const;

private:
    struct Explanation {
        Belief belief;
        /// The answers of the full batches that it explains.
        Symptoms earlier = {};
    };
    static constexpr std::size_t kUnexplained = SIZE_MAX;

    void noteCrossings(const Answer& answer);
    void addWitness(Answer answer);
    std::uint64_t countOf(std::size_t explanation) const;
    bool holds(std::size_t explanation) const;
    void judgeBatch(const Progress& progress);
    void assign(BeliefTester& tester, std::size_t explanation, std::size_t firstAnswer);
    void closeBatch(const Progress& progress);

    LevelLog log_;
    MovementRules declared_;
    std::vector<Explanation> explanations_;
    Symptoms earlierUnexplained_;
    std::optional<double> shortestEarlierMiss_;

    std::vector<Answer> batch_;
    /// The explanation of each answer of the batch that has been judged.
    std::vector<std::size_t> verdicts_;
    std::size_t batchCells_ = 0;
    /// The size of the batch when beliefs were last looked for.
    std::size_t sizeAtLastLook_ = 0;
    /// The right answers so far, of which every `witnessStride_`-th is a witness.
    std::uint64_t rightCount_ = 0;
    std::uint64_t witnessStride_ = 1;
};

} // namespace pathscope::detail
