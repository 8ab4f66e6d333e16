#pragma once

#include "pathscope/trace/detail/game_event.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"

#include <cstdint>
#include <deque>
#include <mutex>

namespace pathscope::detail {

/// What a Recorder shares with the overlays that watch it. No running search takes this lock.
struct RecorderLog {
    static constexpr std::size_t kMostEvents = 100'000;

    struct Event {
        GameEvent event;
        /// How many events and searches had been added before it.
        std::uint64_t number = 0;
        std::uint64_t searchesBefore = 0;
    };

    /// Keeps the last `keep`. An agent is judged against its route, so once there are positions it
    /// keeps more, as far as they are small.
    void add(SharedRecording search, std::size_t keep);
    void add(GameEvent event);

    std::mutex mutex;
    /// The searches that are kept, oldest first. Their edits are pending.
    std::deque<SharedRecording> searches;
    /// Counts every search that has been added.
    std::uint64_t total = 0;
    /// The latest events, and before them the older ones that still matter.
    std::deque<Event> events;
    std::uint64_t totalEvents = 0;

private:
    void forgetOldEvents();

    /// The events and path cells of the searches that are kept.
    std::size_t searchSizes_ = 0;
};

} // namespace pathscope::detail
