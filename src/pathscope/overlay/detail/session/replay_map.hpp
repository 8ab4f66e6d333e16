#pragma once

#include "pathscope/overlay/detail/canvas/cell_renderer.hpp"
#include "pathscope/overlay/detail/session/replay_camera.hpp"
#include "pathscope/workbench/detail/session/replayed_map.hpp"
#include <memory>

namespace pathscope::detail {

/// Shows the game's map as it was in the replay's frame, with the units on it.
class ReplayMap {
public:
    /// Fills the current window.
    void draw(Ui& ui, const Replay& replay, CellRenderer& renderer);
    /// Whether some cells still show old colors.
    bool needsAnotherFrame() const { return !picture_.isUpToDate(); }

private:
    void drawGround(const Ui& ui, const Viewport& viewport, CellRenderer& renderer);

    ReplayedMap map_;
    ReplayCamera camera_;
    CellPicture picture_;
    /// What the picture was painted with. There is no heat while that is hidden.
    std::shared_ptr<const SessionHeat> heat_;
    Color ground_;
};

} // namespace pathscope::detail
