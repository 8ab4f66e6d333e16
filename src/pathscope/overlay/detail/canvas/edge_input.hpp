#pragma once

#include "pathscope/overlay/detail/canvas/viewport.hpp"
#include "pathscope/overlay/detail/ui.hpp"
#include <cstddef>
#include <optional>

namespace pathscope::detail {

/// Handles the mouse for the edge tools.
class EdgeInput {
public:
    /// Shows what a click here would change.
    static void hover(Ui& ui, std::size_t run, const Viewport& viewport, MapPoint point);
    void begin(Ui& ui, std::size_t run, const Viewport& viewport, MapPoint point);
    void drag(Ui& ui, std::size_t run, const Viewport& viewport, MapPoint point);
    void end(Ui& ui, std::size_t run);

private:
    /// The cell at which a link or the next one-way step starts, and the one under the mouse.
    std::optional<Cell> from_;
    std::optional<Cell> to_;
    MapPoint last_;
};

} // namespace pathscope::detail
