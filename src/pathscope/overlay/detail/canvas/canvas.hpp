#pragma once

#include "pathscope/overlay/detail/canvas/cell_renderer.hpp"
#include "pathscope/overlay/detail/canvas/map_input.hpp"
#include "pathscope/overlay/detail/canvas/map_pen.hpp"

namespace pathscope::detail {

/// The tiles of a picture that a pane shows. The caller refreshes them, and sets the colors.
CellFrame frameOfPane(std::size_t pane, const CellPicture& picture, const Viewport& viewport,
                      const CellRenderer& renderer);

/// Shows the map, in a pane for each run. It reads the workbench, and posts the user's edits as
/// commands.
class Canvas {
public:
    /// Fills what is left of the current window. `region` is the room that it shares with the
    /// toolbar, the notes and the legend.
    void draw(Ui& ui, CellRenderer& renderer, Box region);
    /// Call after the frame's panels, whether or not there was room to draw the map.
    void endFrame(Ui& ui);
    /// Whether some cells still show old colors.
    bool needsAnotherFrame() const { return !upToDate_; }
    /// The first pane's viewport, as it was last drawn.
    const Viewport& viewport() const { return panes_[0].viewport; }

private:
    struct Pane {
        CellPicture picture;
        Viewport viewport;
    };

    /// Where the panes lay when the user clicked on one.
    struct HeldLayout {
        Box panes;
        Box region;
        std::uint64_t openedAt = 0;
    };

    Box boxOfPanes(const Ui& ui, Box region);
    void resetStaleRange(const Ui& ui);
    void drawPanes(Ui& ui, CellRenderer& renderer);

    std::array<Pane, kMaxPanes> panes_;
    MapInput input_;
    std::optional<HeldLayout> held_;
    ValueRange range_;
    /// The coloring, and the generation of its data, that `range_` was built from.
    std::pair<Coloring, std::uint64_t> rangeKey_;
    bool upToDate_ = true;
    bool wasDrawn_ = false;
};

} // namespace pathscope::detail
