#pragma once

#include "pathscope/analysis/detail/audit/audit.hpp"
#include <deque>
#include <map>
#include <span>
#include <vector>

namespace pathscope::detail {

/// "1 search", or "2 searches".
std::string searchesIn(std::uint64_t count);

/// The audits of many searches as one list: each cause once, with how often it occurs and the
/// smallest search that shows it. Its size does not grow with the trace.
class AuditSummary {
public:
    /// A cause, or a symptom that has none.
    struct Item {
        /// The finding and its effects, as the smallest search has them.
        Finding finding;
        std::vector<Finding> effects;
        SharedRecording smallest;
        std::uint64_t smallestNumber = 0;
        /// The searches that must come before that one for it to show the cause.
        std::vector<SharedRecording> before;
        std::uint64_t searches = 0;
        std::uint64_t occurrences = 0;
        /// For advice on wasted work, the expansions that it would save in all.
        double savedExpansions = 0;
    };

    /// Takes the searches in order.
    void add(const SharedRecording& search, std::uint64_t number, const Audit& audit);

    /// Errors come first, with causes before bare symptoms, and then what most searches have.
    /// Advice is left out unless it matters to the trace as a whole.
    std::vector<const Item*> items() const;
    std::uint64_t searchCount() const { return searchCount_; }
    std::uint64_t faultyCount() const { return faultyCount_; }
    /// How many searches there were, how many have errors, and what harm those did: one or two
    /// sentences.
    std::string describe() const;
    /// What else is worth knowing, each with the number of searches that it holds for.
    std::vector<std::string> notes() const;
    /// The model of the search with the most events, with the readings of them all.
    const SearchModel& model() const { return model_; }
    /// Whether some searches move by other rules than others.
    bool hasMixedRules() const { return hasMixedRules_; }
    /// How many searches each list of checks did not apply to.
    const std::map<std::vector<FindingKind>, std::uint64_t>& skipped() const { return skipped_; }

    /// The position in items() of the item that a finding belongs to.
    static std::size_t positionOf(std::span<const Item* const> items, const Finding& finding);

private:
    /// The searches whose answer was wrong.
    struct Harm {
        std::uint64_t missedRoutes = 0;
        std::uint64_t badPaths = 0;
        std::uint64_t longPaths = 0;
        /// In percent.
        double totalExcess = 0;
        double largestExcess = 0;
    };

    void addToTotals(const RecordedSearch& search, const Audit& audit);
    bool matters(const Item& item) const;

    Harm harm_;
    std::uint64_t unendedCount_ = 0;
    std::uint64_t expansions_ = 0;
    std::map<std::string, std::uint64_t> notes_;
    std::vector<Item> items_;
    std::deque<SharedRecording> recent_;
    std::uint64_t searchCount_ = 0;
    std::uint64_t faultyCount_ = 0;
    SearchModel model_;
    std::size_t modelEvents_ = 0;
    bool hasMixedRules_ = false;
    std::map<std::vector<FindingKind>, std::uint64_t> skipped_;
};

} // namespace pathscope::detail
