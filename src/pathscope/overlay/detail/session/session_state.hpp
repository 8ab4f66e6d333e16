#pragma once

#include "pathscope/overlay/detail/canvas/camera.hpp"
#include "pathscope/workbench/detail/session/recorded_searches.hpp"
#include <optional>

namespace pathscope::detail {

/// What the replay is about at the moment, as positions in one snapshot.
struct ReplayFocus {
    std::int64_t frame = 0;
    std::optional<std::uint32_t> agent;
    std::optional<std::uint32_t> search;
};

/// The name by which a finding's card is known.
std::string cardOf(const Finding& finding);

/// Captions for one session. Each is about the worst case of a finding.
struct Tour {
    struct Stop {
        Cause cause;
        const char* caption;
    };
    std::span<const Stop> stops;
    /// Something to try while the session plays from its start.
    const char* invitation;
};

/// What the user has chosen to see of a play session, and the ways to move through it.
struct SessionState : SessionChoices {
    /// The list that the table last drew, and the part of a very long one that it scrolls through.
    ListRequest drawnList;
    std::size_t page = 0;
    std::optional<std::uint64_t> drawnPick;
    Camera camera;
    const Tour* tour = nullptr;
    std::size_t tourStop = 0;
    /// The incident that the replay last went to, since one frame may have several.
    std::optional<std::size_t> visitedIncident;
    /// 1 plays 60 frames in a second.
    double speed = 1;
    /// The part of a frame that has been played and not yet shown.
    double playedShare = 0;
    bool isPlaying = false;
    bool isHeld = false;
    /// Whether the user has yet to choose what to see of a trace, so that it opens on its worst
    /// finding once it is read.
    bool isUntouched = false;
    /// Whether the map is to bring the picked unit into view, and the cards the open one.
    bool revealsFocus = false;
    bool revealsCard = false;
    /// Whether the map is to show all of the picked unit's route too, large enough to read.
    bool framesFocus = false;
    /// Whether the session happens on a part of the map, so that a fitted camera shows only that.
    bool fitsPartOfMap = false;
    /// Whether the debugger's second pane was added to step through a search without events.
    bool hasRerun = false;
    /// Whether tuning runs the session's queries, and not random ones.
    bool tunesOnQueries = false;

    ReplayFocus focusIn(const SessionSnapshot& snapshot) const;

    /// Pauses at a frame, or at the nearest that the session has.
    void seek(const SessionSnapshot& snapshot, std::int64_t wanted);
    void step(const SessionSnapshot& snapshot, int by) {
        seek(snapshot, focusIn(snapshot).frame + by);
    }
    /// Goes to the last frame, and stays at the last as more arrive.
    void keepToNewest();
    void playOrPause(const SessionSnapshot& snapshot);
    /// Doubles or halves the speed so many times.
    void changeSpeed(int by);
    /// Call once a frame while it is playing.
    void advance(const SessionSnapshot& snapshot, double seconds, bool isLive);

    /// These go to the frame and pick the unit.
    void showSearch(const SessionSnapshot& snapshot, std::uint32_t search);
    void showWorstOf(const SessionSnapshot& snapshot, const Finding& finding);
    /// Goes to the next incident or the one before, around the session's ends. Without any, it goes
    /// through the frames that are over the budget.
    void showNextFinding(const SessionSnapshot& snapshot, bool isBackward = false);
    void openCardOf(const Finding& finding);
    void showTourStop(const SessionSnapshot& snapshot, std::size_t stop);
    /// Goes to the tour's next stop. After the last, it plays the session from its start.
    void continueTour(const SessionSnapshot& snapshot);
};

} // namespace pathscope::detail
