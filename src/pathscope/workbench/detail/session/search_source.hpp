#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"
#include "pathscope/base/detail/progress.hpp"
#include "pathscope/trace/detail/game_event.hpp"
#include <optional>
#include <string>
#include <vector>

namespace pathscope::detail {

/// What one reading of a source gave.
struct SearchBatch {
    /// If this is set, the searches so far are to be forgotten, and the next has this number.
    std::optional<std::uint64_t> restartsAt;
    std::vector<SharedRecording> ended;
    /// Positions and changes of the map, in order.
    std::vector<GameEvent> events;
    /// The searches that the game has begun and not yet ended.
    std::vector<SharedRecording> running;
    /// Whether another reading would give more at once.
    bool hasMore = false;
    /// A sentence for each thing that was left out.
    std::vector<std::string> notes;
    /// How many lines could not be read since the start, if the source has counted them now.
    std::optional<std::uint64_t> unreadLines;
    std::optional<Error> error;
};

/// Where a store's searches come from: a trace, a trace that is still being written, or the game.
/// One thread uses it at a time.
class SearchSource {
public:
    virtual ~SearchSource() = default;

    /// Reads the next piece. `progress` counts toward the end of the source.
    virtual SearchBatch read(Progress& progress) = 0;
    /// Gets the search of one row again, with its events. Its edits may be pending.
    virtual Result<SharedRecording> load(const SessionProfile& contents, std::size_t row,
                                         const Progress& progress) const = 0;
    /// Whether more can come after it has been read to its end, and whether more has.
    virtual bool isLive() const { return false; }
    virtual bool hasNews() const { return false; }
};

} // namespace pathscope::detail
