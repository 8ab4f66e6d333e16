#pragma once

#include "pathscope/overlay/detail/session/frame_chart.hpp"
#include "pathscope/overlay/detail/session/heat_map.hpp"

namespace pathscope::detail {

/// Lays out a play session: the chart on top, and under it the map, the table and the findings.
class SessionView {
public:
    void draw(Ui& ui, Point corner, Point size);

private:
    FrameChart chart_;
    HeatMap map_;
};

} // namespace pathscope::detail
