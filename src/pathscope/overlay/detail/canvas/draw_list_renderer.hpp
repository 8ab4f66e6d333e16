#pragma once

#include "pathscope/overlay/detail/canvas/cell_renderer.hpp"

namespace pathscope::detail {

/// Draws cells with ImGui's draw list alone, so it works with every graphics backend.
class DrawListRenderer final : public CellRenderer {
public:
    double smallestTexel(Point paneSize) const override;
    void draw(ImDrawList& list, const CellFrame& frame) override;
};

} // namespace pathscope::detail
