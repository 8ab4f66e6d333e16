#pragma once

#include "pathscope/workbench/detail/jobs/job.hpp"
#include "pathscope/workbench/detail/scene/recorded_searches.hpp"
#include "pathscope/workbench/detail/session/search_list.hpp"
#include "pathscope/workbench/detail/session/session_feed.hpp"
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace pathscope::detail {

/// A session that is too long to keep, or is still being written.
struct SessionStream {
    /// Runs on a worker, and feeds the searches until they end or it is canceled.
    std::function<void(SessionFeed&, Progress&)> read;
    SearchLoader load;
    /// Whether it goes on after it has caught up.
    bool isLive = false;
};

/// What the session view asks to be worked out.
struct SessionRequest {
    ListRequest list;
    double frameBudget = 1;
    bool isShown = false;
    /// Whether newer searches are to wait, so that the view stands still.
    bool isHeld = false;
};

/// A snapshot with the searches that were asked for, in order.
struct SessionListing {
    SharedSnapshot snapshot;
    ListRequest request;
    std::vector<std::uint32_t> rows;
};

/// One search of a session, ready for the debugger.
struct FetchedSearch {
    /// It has no recording if the search was kept without its events.
    Scene scene;
    /// The settings that give the game's H, for a search that has to be run again.
    Settings estimate;
    SearchRow row;
    std::uint64_t number = 0;
    /// "Frame 1,415, knight 12"
    std::string title;
};

/// The play session behind the session view: a stream if one is open, and otherwise the recorded
/// searches. Workers do all that takes longer as the session grows.
class PlaySession {
public:
    /// The listing of an earlier stream stays until the new one has its first.
    void open(SessionStream stream, double frameBudget);
    void close();
    bool isStreamed() const { return feed_ != nullptr; }
    bool isLoading() const { return isLoading_; }
    bool isLive() const { return isLive_; }
    double shareLoaded() const { return reading_.share(); }
    std::size_t streamedSearches() const { return streamedSearches_; }
    /// Null until there is a search to show.
    const SessionListing* listing() const {
        return listing_ && !listing_->snapshot->profile.rows.empty() ? listing_.get() : nullptr;
    }

    /// Call once a frame.
    void update(const SessionRequest& request, const RecordedSearches& recorded);
    bool isBusy() const {
        return isLoading_ || isStale_ || listingJob_.wasStarted() || isFetching();
    }
    /// Whether a live stream has something for update().
    bool hasNews() const { return feed_ && feed_->hasNews(); }
    /// What the stream has to say, and whether it is an error. Each message is given once.
    std::pair<std::string, bool> takeMessage() { return std::exchange(message_, {}); }

    /// Starts to get the search at this position of the snapshot's rows.
    void fetch(SharedSnapshot snapshot, std::uint32_t position);
    bool isFetching() const { return fetching_.wasStarted(); }
    /// Nothing until the search is ready.
    std::optional<Result<FetchedSearch>> takeFetched();

private:
    void takeNews();
    void takeRecorded(const RecordedSearches& recorded, double frameBudget);
    void list(const SessionRequest& request);

    std::unique_ptr<SessionFeed> feed_;
    /// The latest snapshot, until a listing is made of it.
    SharedSnapshot newest_;
    std::shared_ptr<const SessionListing> listing_;
    std::pair<std::string, bool> message_;
    std::uint64_t recordedGeneration_ = 0;
    std::size_t streamedSearches_ = 0;
    Deadline nextRecorded_ = Deadline::in({});
    bool isLoading_ = false;
    bool isLive_ = false;
    /// Whether the recorded searches are newer than the snapshot that is shown.
    bool isStale_ = false;
    /// The jobs are declared after the feed, so that they stop before it is destroyed.
    Job<bool> reading_;
    Job<SharedSnapshot> profiling_;
    Job<std::shared_ptr<const SessionListing>> listingJob_;
    Job<Result<FetchedSearch>> fetching_;
};

/// "1,415", or "-3".
std::string frameText(std::int64_t frame);

} // namespace pathscope::detail
