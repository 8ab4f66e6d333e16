#pragma once

#include "pathscope/overlay/detail/widgets/geometry.hpp"
#include <algorithm>
#include <cmath>
#include <cstdint>

namespace pathscope::detail {

/// Places frames across the screen, for the chart and the lanes alike. Frame 3 reaches from 3 to 4.
struct TimeAxis {
    float left = 0;
    float width = 1;
    double from = 0;
    double to = 1;

    float xOf(double frame) const {
        return left + width * toFloat(std::clamp((frame - from) / (to - from), -1.0, 2.0));
    }
    float startOf(std::int64_t frame) const { return std::floor(xOf(static_cast<double>(frame))); }
    float middleOf(std::int64_t frame) const {
        return std::floor(xOf(static_cast<double>(frame) + 0.5));
    }
    double timeAt(float x) const {
        return from + (to - from) * std::clamp((x - left) / width, 0.0F, 1.0F);
    }
    std::int64_t frameAt(float x) const { return static_cast<std::int64_t>(std::floor(timeAt(x))); }

    /// Visits the items that are in view, but of those that begin in one pixel only the last. They
    /// must be ordered by `frameOf`. The last before the view is visited too, since it may reach
    /// in.
    template <class Items, class FrameOf, class Visit>
    void forEachInView(const Items& items, const FrameOf& frameOf, const Visit& visit) const {
        const auto after = [&](auto begin, std::int64_t frame) {
            return std::ranges::upper_bound(begin, items.end(), frame, {}, frameOf);
        };
        auto next = after(items.begin(), frameAt(left));
        if (next != items.begin()) visit(next - 1);
        for (const auto end = after(next, frameAt(left + width)); next < end;) {
            const std::int64_t frame = frameOf(*next);
            next = after(next, std::max(frame, frameAt(startOf(frame) + 1) - 1));
            visit(next - 1);
        }
    }

    /// Draws the playhead between two heights.
    void drawPlayhead(std::int64_t frame, float top, float bottom, ImU32 color) const {
        if (const float x = middleOf(frame); x >= left - 1 && x <= left + width)
            ImGui::GetWindowDrawList()->AddRectFilled({x - 1, top}, {x + 1, bottom}, color);
    }
};

} // namespace pathscope::detail
