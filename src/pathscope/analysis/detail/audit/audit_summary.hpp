#pragma once

#include "pathscope/analysis/detail/audit/audit.hpp"
#include "pathscope/analysis/detail/audit/harm.hpp"
#include <deque>
#include <map>
#include <span>
#include <vector>

namespace pathscope::detail {

/// The audits of many searches as one list: each cause once, with how often it occurs and the
/// smallest search that shows it. Its size does not grow with the trace, but for the numbers of
/// the searches that regroup() moves.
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
        Harm harm;
        /// The finding's message is about all of its searches, and not the smallest alone.
        bool speaksOfAll = false;
        /// For a cause that shows only across searches, their numbers in order. Their own audits
        /// have only the symptom.
        std::vector<std::uint32_t> members;

        /// Counts the other's searches too, and takes its finding if its search is smaller.
        void merge(const Item& other);
    };

    /// Searches without events that have been looked at together.
    struct Group {
        /// What they share. Without a headline, nothing is known to explain them, and the message
        /// is a remark on their missed routes.
        Finding cause;
        /// An item for each symptom, with its members.
        std::vector<Item> symptoms;
    };

    /// Takes the searches in order.
    void add(const SharedRecording& search, std::uint64_t number, const Audit& audit);

    /// Moves searches from their symptoms' items to items for their causes. Nothing can be added
    /// after.
    void regroup(std::span<const Group> groups);
    /// For advice that the session as a whole refutes.
    void dropAdvice(Cause cause);
    /// Errors come first, with causes before bare symptoms, and then what most searches have.
    /// Advice is left out unless it matters to the trace as a whole.
    std::vector<const Item*> items() const;
    std::uint64_t searchCount() const { return searchCount_; }
    std::uint64_t faultyCount() const { return faultyCount_; }
    /// How many searches there were, how many have errors, and what harm those did: one or two
    /// sentences. Without `isWhole`, some lines of the trace could not be read.
    std::string describe(bool isWhole = true) const;
    /// What else is worth knowing, each with the number of searches that it holds for.
    std::vector<std::string> notes() const;
    /// The model of the search with the most events, with the readings of them all.
    const SearchModel& model() const { return model_; }
    /// Whether some searches move by other rules than others.
    bool hasMixedRules() const { return hasMixedRules_; }
    /// How many searches each list of checks did not apply to.
    const std::map<std::vector<FindingKind>, std::uint64_t>& skipped() const { return skipped_; }

    /// The position in items() of the item that a finding of this search belongs to.
    static std::size_t positionOf(std::span<const Item* const> items, const Finding& finding,
                                  std::uint64_t search);

private:
    void addToTotals(const RecordedSearch& search, std::uint64_t number, const Audit& audit);
    void addCauseOf(const Group& group);
    void describeRest(const Group& rest);
    bool matters(const Item& item) const;

    Harm harm_;
    std::uint64_t unendedCount_ = 0;
    /// The searches that gave up without any path.
    std::uint64_t gaveUpCount_ = 0;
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

/// Whether two findings belong to one item: they have one cause, or else one symptom.
bool isSameItem(const Finding& a, const Finding& b);

} // namespace pathscope::detail
