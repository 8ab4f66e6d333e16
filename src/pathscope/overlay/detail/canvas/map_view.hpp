#pragma once

#include "pathscope/grid/detail/editing/shapes.hpp"
#include "pathscope/overlay/detail/canvas/map_point.hpp"

#include "pathscope/grid/detail/worlds/world.hpp"
#include "pathscope/grid/graph.hpp"
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace pathscope {
struct SearchOptions;
} // namespace pathscope

namespace pathscope::detail {

/// Everything that decides where a map's cells are drawn.
struct MapSource {
    const Grid& grid;
    const SearchOptions& options;
    Coordinates coordinates;
};

/// The one or two edges between two nodes of a graph.
struct Connection {
    Cell from;
    Cell to;
    bool isOneWay = false;
    /// The cost of each direction, unless that is the distance.
    std::optional<double> cost;
    std::optional<double> costBack;
};

/// All that the canvas knows of geometry. A `Cell` is only an address: its x and y say where it is
/// stored, and the view says where it is drawn and what shape it has. A view never changes.
class MapView {
public:
    virtual ~MapView() = default;

    /// The map reaches from 0,0 to this point.
    virtual MapPoint extent() const = 0;
    /// Converts a point to the coordinates in which a host game draws its own map.
    /// On offset hexes, the shifted rows or columns lie half a cell further on. On a graph, these
    /// are the two coordinates that are not up.
    virtual MapPoint toHost(MapPoint point) const = 0;
    /// Where a point in a graph's own space is drawn, or one that counts a grid's columns and rows.
    virtual MapPoint toMap(GraphPoint point) const { return {point.x, point.y}; }
    /// Whether the cells are the nodes of a graph, which are marked with discs and cannot be
    /// painted.
    virtual bool isGraph() const { return false; }

    // From cells to points

    virtual MapPoint centerOf(Cell cell) const = 0;
    /// Replaces `corners` with the cell's outline, clockwise on the screen. A cell that is
    /// only a point has no corners, and is drawn as a dot.
    virtual void outlineOf(Cell cell, std::vector<MapPoint>& corners) const = 0;
    /// The side, at most 1, of the square around the cell's center that labels and markers may
    /// fill.
    virtual double labelSide(Cell cell) const = 0;
    /// A box that holds the cell.
    virtual MapBox areaOf(Cell cell) const { return MapBox::around(centerOf(cell)).grown(0.6); }
    /// The cell that an arrow key leads to, which may be off the map.
    virtual Cell cellToward(Cell cell, Cell direction) const { return cell + direction; }
    /// The upright box that these cells fill exactly, if there is one.
    virtual std::optional<MapBox> boxOf(CellRect /*cells*/) const { return std::nullopt; }
    /// The points of a line through a path's cells. A view may leave out those where it runs
    /// straight.
    virtual std::vector<MapPoint> lineThrough(std::span<const Cell> path) const;

    // From points to cells

    /// The cell under a point, if there is one.
    virtual std::optional<Cell> pick(MapPoint point) const = 0;
    /// Every cell that reaches into the box, once each. Nearby cells of the map may be included.
    virtual Shape cellsIn(MapBox box) const = 0;
    /// A rectangle of columns and rows that holds all those cells.
    virtual CellRect storageOf(MapBox box) const;
    /// The cells that a brush `size` cells wide covers when it is dragged in a straight line.
    virtual Shape cellsUnderStroke(MapPoint from, MapPoint to, int size) const = 0;
    /// The cells that the rectangle tool covers when it is dragged from corner to corner.
    virtual Shape cellsUnderRectangle(MapPoint from, MapPoint to) const = 0;
    /// The cells that have the terrain of `seed` and are joined to it.
    virtual Shape cellsUnderFill(const Grid& grid, Cell seed) const = 0;

    // How the cells are drawn

    /// With a lattice, the renderers draw the cells as one picture, which is quick on a map of any
    /// size. Without one they draw each visible cell's outline. `cellSize` is the pixels to a map
    /// unit, so a view can offer a lattice only while its cells are too small to show their shape.
    virtual std::optional<Lattice> latticeAt(double cellSize) const = 0;
    /// At most `limit` of the edges of a graph that may cross the box.
    virtual std::vector<Connection> connectionsIn(MapBox /*box*/, std::size_t /*limit*/) const {
        return {};
    }
};

/// Chooses the kind of view that a map needs.
std::shared_ptr<const MapView> makeMapView(const MapSource& source);

/// Keeps the latest views, since one may be slow to build. Panes that show the same map share one.
class MapViewCache {
public:
    std::shared_ptr<const MapView> viewOf(const MapSource& source);

private:
    struct Entry {
        World world;
        Origin origin;
        std::shared_ptr<const MapView> view;
    };
    /// Oldest first.
    std::vector<Entry> entries_;
};

/// The radius of a node's disc, as a share of the side of its labels' square.
inline constexpr double kDiscRadius = 0.66;

/// The smallest rectangle of columns and rows that holds all the cells.
CellRect boundsOf(const Shape& cells);

} // namespace pathscope::detail
