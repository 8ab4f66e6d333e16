#include "pathscope/workbench/detail/session/session_feed.hpp"

#include <algorithm>
#include <utility>

namespace pathscope::detail {

SessionSnapshot::SessionSnapshot(SessionProfile session, SearchLoader loader, std::uint64_t first)
    : profile(std::move(session)), heat(profile), load(std::move(loader)), firstNumber(first),
      searchesWithEvents(static_cast<std::uint64_t>(
          std::ranges::count(profile.rows, true, &SearchRow::hasEvents))) {}

void SessionFeed::add(const RecordedSearch& search) {
    log_->add(search);
    hasUnpublished_ = true;
    if (!nextSnapshot_.hasPassed()) return;
    interval_ = hasCaughtUp_ ? std::chrono::milliseconds(250)
                             : std::min(2 * interval_, std::chrono::milliseconds(2000));
    publish(interval_);
}

void SessionFeed::catchUp() {
    if (hasUnpublished_ && (!hasCaughtUp_ || nextSnapshot_.hasPassed()))
        publish(std::chrono::milliseconds(250));
    if (std::exchange(hasCaughtUp_, true)) return;
    const std::scoped_lock lock(mutex_);
    news_.hasCaughtUp = true;
}

void SessionFeed::restart() {
    log_ = std::make_unique<SessionLog>();
    publish({});
}

void SessionFeed::publish(std::chrono::milliseconds leastWait) {
    const auto began = Deadline::Clock::now();
    SharedSnapshot snapshot = std::make_shared<SessionSnapshot>(log_->profile(frameBudget_), load_);
    hasUnpublished_ = false;
    // However long the session, snapshots take at most a ninth of the time.
    nextSnapshot_ =
        Deadline::in(std::max(leastWait, 8 * std::chrono::duration_cast<std::chrono::milliseconds>(
                                                 Deadline::Clock::now() - began)));
    const std::scoped_lock lock(mutex_);
    news_.snapshot.swap(snapshot);
}

void SessionFeed::report(std::string message, bool isError) {
    const std::scoped_lock lock(mutex_);
    news_.message = std::move(message);
    news_.isError = isError;
}

SessionFeed::News SessionFeed::takeNews() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(news_, {});
}

bool SessionFeed::hasNews() const {
    const std::scoped_lock lock(mutex_);
    return news_.snapshot || !news_.message.empty() || news_.hasCaughtUp;
}

} // namespace pathscope::detail
