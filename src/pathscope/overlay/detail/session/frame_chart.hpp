#pragma once

#include "pathscope/overlay/detail/ui.hpp"
#include <span>
#include <tuple>
#include <vector>

namespace pathscope::detail {

/// The chart of a session's pathfinding time by frame, with its legend and its budget.
class FrameChart {
public:
    /// Fills the current window.
    void draw(Ui& ui, const SessionListing& listing);

private:
    /// Places frames and milliseconds on the screen.
    struct Axes {
        Box box;
        double from = 0;
        double to = 1;
        double top = 1;

        float xOf(double frame) const;
        float yOf(double milliseconds) const;
        double frameAt(float x) const;
        /// The frames whose bars reach between two places on the screen.
        std::span<const FrameRow> framesBetween(const SessionProfile& profile, float left,
                                                float right) const;
        Box barOf(const FrameRow& frame, float leastWidth) const;
    };

    void mergeColumns(const SharedSnapshot& snapshot, const Axes& axes);
    void handleMouse(Ui& ui, const SessionProfile& profile, const Axes& axes);
    void drawBars(const Ui& ui, const Axes& axes) const;
    void drawMarks(const Ui& ui, const Axes& axes) const;
    static void drawScales(const Ui& ui, const Axes& axes, double budget);
    static const FrameRow* frameNear(const SessionProfile& profile, const Axes& axes, float x);

    /// The worst frame under each pixel that has any. They point into `snapshot_`.
    std::vector<const FrameRow*> columns_;
    const FrameRow* worstInView_ = nullptr;
    SharedSnapshot snapshot_;
    std::tuple<double, double, float> mergedFor_;
    /// The frame on which the mouse went down.
    double pressedAt_ = 0;
    bool isDragging_ = false;
};

} // namespace pathscope::detail
