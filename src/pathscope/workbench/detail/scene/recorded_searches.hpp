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
        /// Counted from 0, over all that the game has run.
        std::uint64_t number = 0;
        /// Null until it is ready.
        std::shared_ptr<const Result<Audit>> audit = {};
    };

    /// What a search without a name is called.
    std::string title;

    /// Those that were here before keep their audits.
    void setSearches(const std::vector<SharedRecording>& searches, std::uint64_t firstNumber = 0);
    const std::vector<Item>& items() const { return items_; }
    /// By time where that was recorded, and otherwise by expansions.
    std::size_t slowest() const { return slowest_; }
    /// Null until it is ready, which takes passing the search to update().
    const Result<Audit>* auditOf(const SharedRecording& search) const {
        return search == shown_.search ? shown_.audit.get() : nullptr;
    }

    /// Call once a frame. The search being shown, which may have left the shelf, goes first.
    void update(const SharedRecording& shown);
    bool isBusy() const { return auditing_.wasStarted() || hasNews_; }

private:
    std::vector<Item> items_;
    Item shown_;
    std::size_t slowest_ = 0;
    bool hasNews_ = false;
    Auditor auditor_;
    /// After the auditor, which it uses.
    Job<std::vector<Item>> auditing_;
};

/// Its map, rules and query, with the recording in place of pathscope's own search.
Scene sceneOfRecording(const SharedRecording& search);

} // namespace pathscope::detail
