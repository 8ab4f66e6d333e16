#pragma once

#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::detail {

enum class PanelSide : std::uint8_t { Left, Right };

/// A side panel's width in pixels, in a window of this width.
float widthOf(SidePanel panel, PanelSide side, float window);
/// The thickness of the bar between a side panel and the map.
float splitterWidth(SidePanel panel);
/// Draws that bar. Dragging it resizes the panel, or at last hides it, and a click on the bar of a
/// hidden panel brings that back. `whole` holds the panels and the map.
void drawSplitter(Ui& ui, const char* name, SidePanel& panel, PanelSide side, float width,
                  Box whole);

} // namespace pathscope::detail
