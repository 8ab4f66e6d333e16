#pragma once

#include "pathscope/analysis/detail/session/session_log.hpp"
#include "pathscope/base/detail/progress.hpp"
#include "pathscope/workbench/detail/jobs/deadline.hpp"
#include "pathscope/workbench/detail/session/heat_levels.hpp"
#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

namespace pathscope::detail {

/// Gets the events of one of a profile's searches. It is called on a worker.
using SearchLoader =
    std::function<Result<SharedRecording>(const SessionProfile&, std::size_t, const Progress&)>;

/// A session as it was at one moment. It never changes, so any thread may read it.
struct SessionSnapshot {
    /// `first` is the number of the profile's first search among all that the game has run.
    SessionSnapshot(SessionProfile session, SearchLoader loader, std::uint64_t first = 0);

    SessionProfile profile;
    HeatLevels heat;
    SearchLoader load;
    std::uint64_t firstNumber;
    std::uint64_t searchesWithEvents = 0;
};
using SharedSnapshot = std::shared_ptr<const SessionSnapshot>;

/// Takes a session's searches on one thread, and hands snapshots of it to another.
class SessionFeed {
public:
    SessionFeed(SearchLoader load, double frameBudget)
        : load_(std::move(load)), frameBudget_(frameBudget) {}

    // These are for the thread that reads the searches.

    /// Publishes a snapshot now and then: soon at first, and less often as they grow.
    void add(const RecordedSearch& search);
    /// Says that there is nothing more to read for now.
    void catchUp();
    /// Forgets the searches, as when the game has begun its trace again.
    void restart();
    void report(std::string message, bool isError);

    // These are for the thread that shows them.

    struct News {
        /// Null if there is no newer one.
        SharedSnapshot snapshot;
        std::string message;
        bool isError = false;
        bool hasCaughtUp = false;
    };
    News takeNews();
    bool hasNews() const;
    void setFrameBudget(double milliseconds) { frameBudget_ = milliseconds; }

private:
    void publish(std::chrono::milliseconds leastWait);

    SearchLoader load_;
    std::atomic<double> frameBudget_;
    std::unique_ptr<SessionLog> log_ = std::make_unique<SessionLog>();
    std::chrono::milliseconds interval_{100};
    Deadline nextSnapshot_ = Deadline::in(interval_);
    bool hasUnpublished_ = false;
    bool hasCaughtUp_ = false;
    mutable std::mutex mutex_;
    News news_;
};

} // namespace pathscope::detail
