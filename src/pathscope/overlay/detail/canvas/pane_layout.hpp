#pragma once

#include "pathscope/overlay/detail/canvas/map_point.hpp"
#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::detail {

/// Where one of `count` panes lies, in as many columns as let the map be largest.
Box paneBox(Box whole, std::size_t index, std::size_t count, MapPoint mapExtent, bool isSlide);
/// Sets a pane off from the one on its left, and returns what is left of it.
Box drawPaneDivider(const Ui& ui, Box whole, Box pane);
/// Draws the name of a pane's run, and returns what is left of the pane below it.
Box drawPaneTitle(Ui& ui, Box pane, std::size_t index);

} // namespace pathscope::detail
