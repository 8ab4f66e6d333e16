#pragma once

#include "pathscope/overlay/detail/canvas/draw_list_renderer.hpp"
#include "pathscope/overlay/detail/workbench_view.hpp"
#include "pathscope/overlay/overlay.hpp"

#include <map>
#include <utility>

namespace pathscope {

struct Overlay::Parts {
    Parts();

    detail::Workbench bench{{}};
    detail::WorkbenchView view{bench};
    std::unique_ptr<detail::CellRenderer> renderer = std::make_unique<detail::DrawListRenderer>();

    std::shared_ptr<detail::RecorderLog> log;
    /// The ImGui frame in which the contents were last drawn.
    int drawnIn = -2;

    /// The map's revision after the game last changed it. The game's changes are not the user's
    /// edits.
    std::uint64_t gameRevision = 0;
    /// A recorded search is shown on the map that it ran on, so the game's changes to cells wait
    /// here, by the game's x and y, while `waitingBehind` is on show.
    std::map<std::pair<int, int>, Terrain> waitingCells;
    detail::SharedRecording waitingBehind;

    /// Call once a frame, before drawing.
    void update();
    void setCell(Cell cell, Terrain terrain);
    /// Applies the waiting cells once no recording is on show. Another recording brings its own
    /// map, and so drops them.
    void settleWaitingCells();
};

} // namespace pathscope
