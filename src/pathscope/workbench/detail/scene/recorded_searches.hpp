#pragma once

#include "pathscope/analysis/detail/audit/audit.hpp"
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
    };

    /// What a search without a name is called.
    std::string title;

    /// Replaces the list. Searches that were already in it keep their audits.
    void setSearches(const std::vector<SharedRecording>& searches, std::uint64_t firstNumber = 0);
    const std::vector<Item>& items() const { return items_; }
    /// The index of the slowest search: by time where that was recorded, and otherwise by
    /// expansions.
    std::size_t slowest() const { return slowest_; }
    /// The audit of the search that was last passed to update(). Null until it is ready.
    const Result<Audit>* auditOf(const SharedRecording& search) const {
        return search == shown_.search ? shown_.audit.get() : nullptr;
    }

    /// Call once a frame. The search on show is audited first, even if it has left the list.
    void update(const SharedRecording& shown);
    bool isBusy() const { return auditing_.wasStarted() || hasNews_; }

private:
    std::vector<Item> items_;
    Item shown_;
    std::size_t slowest_ = 0;
    bool hasNews_ = false;
    Auditor auditor_;
    /// Declared after the auditor, so that the job stops before the auditor is destroyed.
    Job<std::vector<Item>> auditing_;
};

/// A scene with the search's map, rules and query, which shows the recording in place of
/// pathscope's own search.
Scene sceneOfRecording(const SharedRecording& search);

} // namespace pathscope::detail
