#include "pathscope/workbench/detail/session/game_searches.hpp"

#include <algorithm>
#include <mutex>

namespace pathscope::detail {

SearchBatch GameSearches::read(Progress& /*progress*/) {
    SearchBatch batch;
    // These are freed after the lock is released, so that the game does not wait for that.
    std::vector<SharedRecording> forgotten;
    const std::scoped_lock lock(log_->mutex);
    const std::size_t kept = log_->searches.size();
    std::uint64_t fresh = log_->total - std::exchange(seen_, log_->total);
    const auto& events = log_->events;
    auto event = std::ranges::lower_bound(events, seenEvents_, {}, &RecorderLog::Event::number);
    const bool missesEvents = std::cmp_less(events.end() - event, log_->totalEvents - seenEvents_);
    seenEvents_ = log_->totalEvents;
    if (fresh > kept || searches_.size() + fresh > 2 * kept || missesEvents ||
        seenEvents_ - eventsAtStart_ > 2 * RecorderLog::kMostEvents) {
        event = events.begin();
        eventsAtStart_ = seenEvents_;
        forgotten.swap(searches_);
        fresh = kept;
        batch.restartsAt = seen_ - kept;
    }
    batch.ended.assign(log_->searches.end() - static_cast<std::ptrdiff_t>(fresh),
                       log_->searches.end());
    searches_.insert(searches_.end(), batch.ended.begin(), batch.ended.end());
    const std::uint64_t firstFresh = seen_ - fresh;
    for (; event != events.end(); ++event) {
        batch.events.push_back(event->event);
        batch.events.back().searchesBefore =
            static_cast<std::size_t>(std::max(event->searchesBefore, firstFresh) - firstFresh);
    }
    return batch;
}

bool GameSearches::hasNews() const {
    const std::scoped_lock lock(log_->mutex);
    return log_->total != seen_ || log_->totalEvents != seenEvents_;
}

} // namespace pathscope::detail
