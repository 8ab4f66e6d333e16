#pragma once

#include "pathscope/overlay/detail/session/frame_chart.hpp"
#include "pathscope/overlay/detail/session/replay_map.hpp"
#include "pathscope/overlay/detail/widgets/region.hpp"

namespace pathscope::detail {

/// Lays out the replay of a play session: the map, the findings and the picked unit at its right,
/// and under them the transport, the chart and the lanes.
class SessionView {
public:
    void draw(Ui& ui, CellRenderer& renderer, Point corner, Point size);
    bool needsAnotherFrame() const { return hasMap_ && map_.needsAnotherFrame(); }

private:
    /// On a phone, the findings, the unit and the lanes are sheets.
    void drawCompact(Ui& ui, const Replay& replay, CellRenderer& renderer, Box whole);
    /// The chart, over the lanes or the table.
    void drawLists(Ui& ui, const Replay& replay, float chartHeight);
    void drawSide(Ui& ui, const Replay& replay, Box box);

    FrameChart chart_;
    ReplayMap map_;
    SteadyHeight tourHeight_;
    /// The height that the cards asked for in the last frame.
    float cardsHeight_ = 0;
    /// Whether the cards on what is slow were below the visible ones then.
    bool hidesSlowCards_ = false;
    bool isWaitingToReveal_ = false;
    bool hasMap_ = false;
};

} // namespace pathscope::detail
