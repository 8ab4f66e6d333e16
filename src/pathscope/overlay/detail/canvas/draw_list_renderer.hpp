#pragma once

#include "pathscope/overlay/detail/canvas/cell_renderer.hpp"

namespace pathscope::detail {

/// Draws cells as rectangles in ImGui's draw list, which every renderer can show.
class DrawListRenderer final : public CellRenderer {
public:
    double smallestTexel(Point paneSize) const override;
    void draw(ImDrawList& list, const CellFrame& frame) override;
};

} // namespace pathscope::detail
