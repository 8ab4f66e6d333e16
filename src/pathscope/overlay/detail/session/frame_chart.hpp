#pragma once

#include "pathscope/overlay/detail/session/session_panels.hpp"
#include "pathscope/overlay/detail/session/time_axis.hpp"
#include <tuple>
#include <vector>

namespace pathscope::detail {

/// The chart of a session's pathfinding time by frame, on which the playhead is dragged.
class FrameChart {
public:
    /// Draws the chart across the current window, and returns the frames that it shows.
    TimeAxis draw(Ui& ui, const Replay& replay, float height);

private:
    void mergeColumns(const SharedSnapshot& snapshot, const TimeAxis& axis);
    void handleMouse(Ui& ui, const Replay& replay, const TimeAxis& axis);
    /// The slowest frame near a place on the screen, since a thin bar is hard to hit.
    const FrameRow* frameNear(const TimeAxis& axis, float x) const;
    void drawBars(const Ui& ui, const TimeAxis& axis, Box box) const;

    /// The worst frame under each pixel that has any. They point into `snapshot_`.
    std::vector<const FrameRow*> columns_;
    /// The milliseconds at the chart's top.
    double top_ = 1;
    SharedSnapshot snapshot_;
    std::tuple<double, double, float> mergedFor_;
    /// Where the mouse went down.
    float pressedAt_ = 0;
    bool isDragging_ = false;
    /// The playhead's frame when the chart was last drawn.
    std::int64_t playhead_ = 0;
};

/// Draws a lane for each listed unit in the rest of the current window, under the chart.
void drawLanes(Ui& ui, const Replay& replay, const TimeAxis& axis);

} // namespace pathscope::detail
