#include "pathscope/workbench/detail/session/game_searches.hpp"

#include <mutex>

namespace pathscope::detail {

SearchBatch GameSearches::read(Progress& /*progress*/) {
    SearchBatch batch;
    // These are freed after the lock is released, so that the game does not wait for that.
    std::vector<SharedRecording> forgotten;
    const std::scoped_lock lock(log_->mutex);
    const std::size_t kept = log_->searches.size();
    std::uint64_t fresh = log_->total - std::exchange(seen_, log_->total);
    if (fresh > kept || searches_.size() + fresh > 2 * kept) {
        forgotten.swap(searches_);
        fresh = kept;
        batch.restartsAt = seen_ - kept;
    }
    batch.ended.assign(log_->searches.end() - static_cast<std::ptrdiff_t>(fresh),
                       log_->searches.end());
    searches_.insert(searches_.end(), batch.ended.begin(), batch.ended.end());
    return batch;
}

bool GameSearches::hasNews() const {
    const std::scoped_lock lock(log_->mutex);
    return log_->total != seen_;
}

} // namespace pathscope::detail
