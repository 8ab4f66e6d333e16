#pragma once

#include "pathscope/grid/detail/cell_rect.hpp"
#include "pathscope/overlay/detail/widgets/geometry.hpp"

#include <cmath>

namespace pathscope::detail {

/// Where the cells lie on the screen, in one pane for one frame.
struct Viewport {
    Box box;
    /// The screen position of the map's top left corner, which may be millions of pixels away.
    double left = 0;
    double top = 0;
    double cellSize = 1;

    Point toScreen(double x, double y) const {
        return {toFloat(left + x * cellSize), toFloat(top + y * cellSize)};
    }
    Point centerOf(Cell cell) const { return toScreen(cell.x + 0.5, cell.y + 0.5); }
    Box boxOf(CellRect cells) const {
        return {toScreen(cells.min.x, cells.min.y), toScreen(cells.end.x, cells.end.y)};
    }
    Cell cellAt(Point point) const {
        const auto index = [this](double distance) {
            return static_cast<int>(std::clamp(std::floor(distance / cellSize), -2e4, 2e4));
        };
        return {index(point.x - left), index(point.y - top)};
    }
    /// May reach outside the map.
    CellRect visibleCells() const { return CellRect::spanning(cellAt(box.min), cellAt(box.max)); }
};

struct Camera {
    /// The point of the map, in cells, at the middle of each pane.
    double x = 0;
    double y = 0;
    double cellSize = 32;
    /// Keeps the whole map in view, until the user pans or zooms.
    bool fitted = true;

    void fit(int width, int height, Point paneSize, float em) {
        const double room = std::min((paneSize.x - 1.4F * em) / toFloat(width),
                                     (paneSize.y - em) / toFloat(height));
        cellSize = std::clamp(room, kSmallestCell, 8.0 * em);
        // Whole pixels keep the gaps between cells even.
        if (cellSize >= 12) cellSize = std::floor(cellSize);
        x = width / 2.0;
        y = height / 2.0;
    }

    void pan(Point pixels) {
        x -= pixels.x / cellSize;
        y -= pixels.y / cellSize;
        fitted = false;
    }

    /// Keeps the point at this offset from the pane's middle where it is.
    void zoom(double factor, Point anchor) {
        pan(anchor * -1);
        cellSize = std::clamp(cellSize * factor, kSmallestCell, kLargestCell);
        pan(anchor);
    }

    void centerOn(Cell cell) {
        x = cell.x + 0.5;
        y = cell.y + 0.5;
        fitted = false;
    }

    /// The corner is snapped to a pixel, so that panning moves the picture without resampling it.
    Viewport viewport(Box pane) const {
        return {pane, std::round(pane.center().x - x * cellSize),
                std::round(pane.center().y - y * cellSize), cellSize};
    }

    static constexpr double kSmallestCell = 0.01;
    static constexpr double kLargestCell = 400;
};

} // namespace pathscope::detail
