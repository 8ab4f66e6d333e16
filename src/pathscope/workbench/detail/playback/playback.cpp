#include "pathscope/workbench/detail/playback/playback.hpp"

#include <algorithm>
#include <cmath>

#include "pathscope/trace/detail/history.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"

namespace pathscope::detail {

namespace {

/// The clock is read once in this many steps, so a slower speed is never cut short.
constexpr Step kSlice = 5000;

} // namespace

Step Playback::length() const {
    Step longest = 0;
    for (const Run& run : runs_) longest = std::max(longest, run.steps());
    return longest;
}

bool Playback::allEnded() const { return std::ranges::all_of(runs_, &Run::hasEnded); }

Speed Playback::speed() const { return chosenSpeed_.value_or(paceAt(scene_, cursor_)); }

void Playback::play() {
    seek(cursor_);
    playing_ = true;
    watch_ = Watch::Breakpoints;
    // At a slow pace the first step comes at once, so that the button is seen to work.
    if (!chosenSpeed_ && speed().perSecond) credit_ = 1;
}

void Playback::pause() {
    heldStep_.reset();
    playing_ = false;
    finished_ = finished_ && !isSeeking();
    target_ = cursor_;
    credit_ = 0;
}

void Playback::step() {
    seek(cursor_ + 1);
    pursue(Deadline::in({}));
}

void Playback::seek(Step step) {
    pause();
    watch_ = Watch::Nothing;
    hit_.reset();
    target_ = step;
    cursor_ = std::min(step, length());
    finished_ = step == kNever || (step > 0 && isAtEnd());
}

void Playback::finish() {
    seek(cursor_);
    target_ = kNever;
    finished_ = true;
    watch_ = Watch::Breakpoints;
}

void Playback::seekFirstDifference() {
    seek(0);
    target_ = kNever;
    watch_ = Watch::Difference;
}

std::optional<Step> Playback::findStop(Step through) {
    std::optional<Step> stop;
    const auto keepEarliest = [&stop](std::optional<Step> step) {
        const bool isEarlier = step && (!stop || *step < *stop);
        if (isEarlier) stop = step;
        return isEarlier;
    };
    for (std::size_t index = 0; index < runs_.size(); ++index) {
        const Run& run = runs_[index];
        if (watch_ == Watch::Difference)
            keepEarliest(firstDifference(runs_.front().trace(), run.trace(), cursor_, through));
        if (watch_ != Watch::Breakpoints) continue;
        for (const Breakpoint& breakpoint : scene_.breakpoints)
            if (keepEarliest(breakpoint.firstHit(run.trace(), cursor_, through))) {
                hit_ = breakpoint;
                runOfHit_ = index;
            }
    }
    return stop;
}

void Playback::advance(double seconds, Deadline deadline) {
    const Step caption = nextCaptionStep(captionsOf(scene_), cursor_);
    if (playing_ && !isSeeking()) {
        credit_ = std::min(credit_ + speed().stepsInFrame(seconds),
                           static_cast<double>(caption - cursor_));
        // The allowance lets ten frames at 0.1 add up to a step.
        const double whole = std::floor(credit_ + 1e-9);
        credit_ -= whole;
        target_ = cursor_ + static_cast<Step>(whole);
    }
    pursue(deadline);
    if (playing_ && cursor_ >= caption) pause();
}

void Playback::pursue(Deadline deadline) {
    // The runs keep in step, so all wait for any that is still being prepared.
    for (Run& run : runs_)
        if (!run.awaitPreparation(deadline)) return;
    while (isSeeking() && !isAtEnd()) {
        const Step next = std::min(target_, cursor_ + kSlice);
        for (Run& run : runs_) run.runTo(next);
        const Step reached = std::min(next, length());
        const std::optional<Step> stop = findStop(reached);
        cursor_ = stop.value_or(reached);
        if (stop) {
            pause();
            finished_ = false;
        }
        if (deadline.hasPassed()) break;
    }
    if (!isAtEnd()) return;
    target_ = cursor_;
    // A blocked start ends the run at step 0. Playing then resumes once the start is free.
    if (cursor_ > 0) finished_ = true;
    if (finished_) playing_ = false;
}

void Playback::rewind(bool keepsPlace) {
    if (!keepsPlace)
        heldStep_.reset();
    else if (!heldStep_ && !playing_ && !finished_)
        heldStep_ = watch_ == Watch::Nothing ? target_ : cursor_;
    finished_ = finished_ && keepsPlace && !heldStep_;
    if (finished_ || heldStep_) watch_ = Watch::Nothing;
    hit_.reset();
    cursor_ = 0;
    target_ = finished_ ? kNever : heldStep_.value_or(0);
    credit_ = 0;
}

} // namespace pathscope::detail
