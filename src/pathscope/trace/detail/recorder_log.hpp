#pragma once

#include "pathscope/trace/detail/recorded_search.hpp"

#include <cstdint>
#include <deque>
#include <mutex>

namespace pathscope::detail {

/// What a Recorder shares with the overlays that watch it. No running search takes this lock.
struct RecorderLog {
    std::mutex mutex;
    /// The searches that are kept, oldest first. Their edits are pending.
    std::deque<SharedRecording> searches;
    /// Counts every search that has been added.
    std::uint64_t total = 0;
};

} // namespace pathscope::detail
