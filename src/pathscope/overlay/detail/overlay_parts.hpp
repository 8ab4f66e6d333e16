#pragma once

#include "pathscope/overlay/detail/canvas/draw_list_renderer.hpp"
#include "pathscope/overlay/detail/workbench_view.hpp"
#include "pathscope/overlay/overlay.hpp"

namespace pathscope {

struct Overlay::Parts {
    detail::Workbench bench{{}};
    detail::WorkbenchView view{bench};
    std::unique_ptr<detail::CellRenderer> renderer = std::make_unique<detail::DrawListRenderer>();

    std::shared_ptr<detail::RecorderLog> log;
    std::uint64_t searchesSeen = 0;
    /// The ImGui frame in which the contents were last drawn.
    int drawnIn = -2;

    void takeNewSearches();
};

} // namespace pathscope
