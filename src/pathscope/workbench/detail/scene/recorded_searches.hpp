#pragma once

#include "pathscope/analysis/detail/audit/audit.hpp"
#include "pathscope/analysis/detail/audit/audit_summary.hpp"
#include "pathscope/workbench/detail/jobs/job.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::detail {

/// The recorded searches to pick from, which a worker audits one after another.
class RecordedSearches {
public:
    struct Item {
        SharedRecording search;
        /// The search's place among all that the game has run, from 0.
        std::uint64_t number = 0;
        /// Null until the audit is ready.
        std::shared_ptr<const Result<Audit>> audit = {};
        /// The number that the auditor gave it, once it has learned from it.
        std::optional<std::uint64_t> learnedAs = {};
    };

    /// What a search without a name is called.
    std::string title;

    /// Replaces the list. Searches that were already in it keep their audits.
    void setSearches(const std::vector<SharedRecording>& searches, std::uint64_t firstNumber = 0);
    const std::vector<Item>& items() const { return items_; }
    /// Counts the times that the list was replaced.
    std::uint64_t generation() const { return generation_; }
    /// Whether there are enough times to make a profile of.
    bool hasSeveralTimed() const { return hasSeveralTimed_; }
    /// The index of the slowest search: by time where that was recorded, and otherwise by
    /// expansions.
    std::size_t slowest() const { return slowest_; }
    /// The causes that the audits have found so far, over all the searches.
    const std::vector<AuditSummary::Item>& causes() const { return causes_; }
    /// The audit of the search that was last passed to update(). Null until it is ready.
    const Result<Audit>* auditOf(const SharedRecording& search) const {
        return search == shown_.search ? shown_.audit.get() : nullptr;
    }

    /// Call once a frame. The search on show is audited first, even if it has left the list.
    void update(const SharedRecording& shown);
    bool isBusy() const { return auditing_.wasStarted() || hasNews_; }

private:
    void gatherCauses();

    std::vector<Item> items_;
    std::vector<AuditSummary::Item> causes_;
    Item shown_;
    std::size_t slowest_ = 0;
    std::uint64_t generation_ = 0;
    bool hasSeveralTimed_ = false;
    bool hasNews_ = false;
    Auditor auditor_;
    /// Declared after the auditor, so that the job stops before the auditor is destroyed.
    Job<std::vector<Item>> auditing_;
};

/// A scene with the search's map, rules and query, which shows the recording in place of
/// pathscope's own search.
Scene sceneOfRecording(const SharedRecording& search);

} // namespace pathscope::detail
