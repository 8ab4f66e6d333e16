#pragma once

#include "pathscope/overlay/detail/canvas/cell_renderer.hpp"
#include "pathscope/overlay/detail/canvas/map_input.hpp"
#include "pathscope/overlay/detail/canvas/map_marks.hpp"

namespace pathscope::detail {

/// The map, with a pane for each run.
class Canvas {
public:
    /// Fills what is left of the current window.
    void draw(Ui& ui, CellRenderer& renderer);
    /// Call after the frame's panels, whether or not there was room to draw the map.
    void endFrame(Ui& ui);
    /// Whether some cells still show old colors.
    bool needsAnotherFrame() const { return !upToDate_; }
    /// Of the first pane, as last drawn.
    const Viewport& viewport() const { return panes_[0].viewport; }

private:
    struct Pane {
        CellPicture picture;
        Viewport viewport;
    };

    void drawPanes(Ui& ui, CellRenderer& renderer);

    std::array<Pane, kMaxPanes> panes_;
    MapInput input_;
    ValueRange range_;
    std::pair<Coloring, std::uint64_t> rangeKey_;
    bool upToDate_ = true;
    bool wasDrawn_ = false;
};

} // namespace pathscope::detail
