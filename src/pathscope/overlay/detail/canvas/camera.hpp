#pragma once

#include "pathscope/overlay/detail/canvas/viewport.hpp"
#include "pathscope/overlay/detail/widgets/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

namespace pathscope::detail {

/// Which part of the map the panes show. All panes share one camera.
struct Camera {
    /// The point at the middle of each pane, in map units.
    double x = 0;
    double y = 0;
    /// The zoom, in pixels to a map unit.
    double cellSize = 32;
    /// Whether the camera keeps the whole map in view, as it does until the user pans or zooms.
    bool fitted = true;
    /// Whether it keeps the start and the goal in view until then, as it does for a link, which was
    /// made on another screen.
    bool keepsEndsInView = false;

    void fit(MapPoint extent, Point paneSize, float em) {
        const double room = std::min((paneSize.x - 1.4F * em) / toFloat(extent.x),
                                     (paneSize.y - em) / toFloat(extent.y));
        cellSize = std::clamp(room, kSmallestCell, 8.0 * em);
        // Whole pixels keep the gaps between cells even.
        if (cellSize >= 12) cellSize = std::floor(cellSize);
        x = extent.x / 2;
        y = extent.y / 2;
    }
    /// Zooms out and pans no more than it takes to show an area, with a margin in pixels.
    void bringIntoView(MapBox area, Point paneSize, float margin) {
        const MapPoint room{std::max(1.0F, paneSize.x - 2 * margin),
                            std::max(1.0F, paneSize.y - 2 * margin)};
        const MapPoint size = area.max - area.min;
        cellSize = std::max(kSmallestCell, std::min({cellSize, room.x / size.x, room.y / size.y}));
        const MapPoint half = room * (0.5 / cellSize);
        x = std::min(std::max(x, area.max.x - half.x), area.min.x + half.x);
        y = std::min(std::max(y, area.max.y - half.y), area.min.y + half.y);
    }
    /// Stops the middle of the pane from leaving the map.
    void keepWithin(MapPoint extent) {
        x = std::clamp(x, 0.0, extent.x);
        y = std::clamp(y, 0.0, extent.y);
    }

    void pan(Point pixels) {
        x -= pixels.x / cellSize;
        y -= pixels.y / cellSize;
        fitted = keepsEndsInView = false;
    }

    /// Zooms about `anchor`, an offset in pixels from the pane's middle.
    void zoom(double factor, Point anchor) {
        pan(anchor * -1);
        cellSize = std::clamp(cellSize * factor, kSmallestCell, kLargestCell);
        pan(anchor);
    }

    void centerOn(MapPoint point) {
        x = point.x;
        y = point.y;
        fitted = keepsEndsInView = false;
    }

    /// The map's corner is snapped to a pixel, so that panning does not resample the picture.
    Viewport viewport(std::shared_ptr<const MapView> map, Box pane) const {
        return {std::move(map), pane, std::round(pane.center().x - x * cellSize),
                std::round(pane.center().y - y * cellSize), cellSize};
    }

    static constexpr double kSmallestCell = 0.01;
    static constexpr double kLargestCell = 400;
};

} // namespace pathscope::detail
