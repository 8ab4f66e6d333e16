#pragma once

#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::detail {

/// The mouse on the map: panning, zooming, painting, and dragging the start, the goal and
/// landmarks.
class MapInput {
public:
    /// Call straight after the item that covers the pane.
    void handle(Ui& ui, const Viewport& viewport);

private:
    enum class Drag : std::uint8_t { None, Pan, Start, Goal, Landmark, Paint };

    /// Notes which landmark it is, if it is one.
    Drag markerUnderMouse(const Ui& ui, const Viewport& viewport);
    void begin(Ui& ui, const Viewport& viewport);
    void follow(Ui& ui, const Viewport& viewport);
    void end(Ui& ui);

    Drag drag_ = Drag::None;
    std::size_t landmark_ = 0;
    Cell firstCell_;
    Cell lastCell_;
    Point lastMouse_;
    Point firstMouse_;
};

} // namespace pathscope::detail
