#pragma once

#include "pathscope/overlay/detail/canvas/viewport.hpp"
#include "pathscope/overlay/detail/ui.hpp"

#include "pathscope/overlay/detail/canvas/edge_input.hpp"
#include <optional>

namespace pathscope::detail {

/// Handles the mouse on the map: panning, zooming, painting, selecting, and dragging the start, the
/// goal and landmarks.
class MapInput {
public:
    /// Call straight after the ImGui item that covers the pane.
    void handle(Ui& ui, std::size_t run, const Viewport& viewport);

private:
    enum class Drag : std::uint8_t { None, Pan, Start, Goal, Landmark, Paint, Edge };

    /// Where the mouse was in one frame.
    struct MousePosition {
        Point onScreen;
        MapPoint onMap;
        std::optional<Cell> cell;
    };

    static MousePosition mouseIn(const Viewport& viewport);
    /// Which marker a drag from here would move, if any. For a landmark it also sets `landmark_`.
    Drag markerAt(const Ui& ui, const Viewport& viewport, const MousePosition& mouse);
    void beginDrag(Ui& ui, const Viewport& viewport);
    void continueDrag(Ui& ui, const Viewport& viewport);
    void moveMarker(Ui& ui, Cell cell) const;
    void extendStroke(Ui& ui, const MapView& map, MapPoint to) const;
    void endDrag(Ui& ui);

    Drag drag_ = Drag::None;
    /// The run of the pane that is being handled.
    std::size_t run_ = 0;
    EdgeInput edges_;
    /// The index of the landmark that is being dragged.
    std::size_t landmark_ = 0;
    /// The mouse when the drag began, and in the drag's latest frame.
    MousePosition first_;
    MousePosition last_;
};

} // namespace pathscope::detail
