#pragma once

#include "pathscope/workbench/detail/jobs/deadline.hpp"
#include "pathscope/workbench/detail/playback/run.hpp"
#include "pathscope/workbench/detail/playback/speed.hpp"

namespace pathscope::detail {

/// Moves one cursor along the runs, and resumes their searches when it reaches what is recorded.
class Playback {
public:
    Playback(Runs& runs, const SceneSetup& scene) : runs_(runs), scene_(scene) {}

    Step cursor() const { return cursor_; }
    /// The steps run so far, in the longest run.
    Step length() const;
    bool allEnded() const;
    bool isAtEnd() const { return allEnded() && cursor_ == length(); }
    bool isPlaying() const { return playing_; }
    /// Whether the cursor is still on its way to where it was sent.
    bool isSeeking() const { return target_ > cursor_; }
    /// The breakpoint that the cursor has stopped at.
    const std::optional<Breakpoint>& hit() const { return hit_; }
    /// The run in which it was hit.
    std::size_t runOfHit() const { return runOfHit_; }
    /// The speed that the user chose, or else the scene's own pace.
    Speed speed() const;

    /// The user's choice holds for every scene from now on.
    void setSpeed(Speed speed) { chosenSpeed_ = speed; }
    std::optional<Speed> chosenSpeed() const { return chosenSpeed_; }
    /// Plays to the end, a breakpoint or the next caption.
    void play();
    void pause();
    void step();
    /// Moves the cursor to a step and pauses. A step that has not been run yet is reached over the
    /// next frames.
    void seek(Step step);
    void back() { seek(cursor_ - std::min<Step>(cursor_, 1)); }
    /// Runs to the end, or to the next breakpoint.
    void finish();
    void seekFirstDifference();

    /// Call once a frame.
    void advance(double seconds, Deadline deadline);
    /// Moves the cursor on toward the step that was last sought, until the deadline.
    void pursue(Deadline deadline);
    /// Call when the runs have restarted. With `keepsPlace`, a search that was paused goes to the
    /// same step again, and one that was finished to its end.
    void rewind(bool keepsPlace);

private:
    enum class Watch : std::uint8_t { Nothing, Breakpoints, Difference };

    /// The first step after the cursor, up to `through`, at which to stop.
    std::optional<Step> findStop(Step through);

    Runs& runs_;
    const SceneSetup& scene_;
    Watch watch_ = Watch::Nothing;
    std::optional<Breakpoint> hit_;
    std::size_t runOfHit_ = 0;
    /// The step at which the user paused before editing. It outlasts runs that end before it.
    std::optional<Step> heldStep_;
    Step cursor_ = 0;
    Step target_ = 0;
    bool playing_ = false;
    /// Whether restarted runs go straight to their end. It stays set through runs that fail at
    /// once, as when the goal is dragged across a wall.
    bool finished_ = false;
    std::optional<Speed> chosenSpeed_;
    /// The fraction of a step that earlier frames left over.
    double credit_ = 0;
};

} // namespace pathscope::detail
