#pragma once

#include "pathscope/grid/detail/navmesh/box_tree.hpp"
#include "pathscope/overlay/detail/canvas/map_view.hpp"
#include "pathscope/workbench/detail/scene/edge_editor.hpp"
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace pathscope::detail {

enum class EdgeLook : std::uint8_t {
    /// Both directions are blocked, at a border between two cells.
    ThinWall,
    /// No way is left between two cells that share no border.
    Blocked,
    OneWay,
    /// Both directions are open, and at least one has a cost of its own.
    Repriced,
    Link
};

/// All that the edges say about two cells. If only one direction is open, it leads to `to`.
struct EdgeMark {
    Cell from;
    Cell to;
    EdgeLook look = EdgeLook::Link;
    bool isOneWay = false;
    std::optional<double> cost;
    std::optional<double> costBack;
    /// Whether an end lies in a wall, so that no search can take the edge.
    bool isClosed = false;
};

/// The side that two cells share, if they share one.
std::optional<MapSegment> borderBetween(const MapView& map, Cell a, Cell b);
/// The curve of a link. It is the same in both directions.
std::vector<MapPoint> arcBetween(const MapView& map, Cell from, Cell to);

/// The edges of one run, sorted into the marks that show them. The diagonals that a thin wall or a
/// one-way step blocks get no mark of their own.
class EdgeSketch {
public:
    EdgeSketch(std::shared_ptr<const MapView> map, const GridData& grid,
               const SearchOptions& options);

    std::span<const EdgeMark> marks() const { return marks_; }
    bool has(EdgeLook look) const { return (looks_ & (1U << static_cast<unsigned>(look))) != 0; }
    bool hasClosed() const { return hasClosed_; }
    /// The mark between two cells, in either order, or null.
    const EdgeMark* find(Cell a, Cell b) const;
    /// At most `limit` of the marks that may reach into the box.
    std::vector<const EdgeMark*> marksIn(MapBox box, std::size_t limit) const;
    /// The nearest mark within `reach` of a point, or null.
    const EdgeMark* markNear(MapPoint point, double reach) const;
    /// The line through a path, which follows the arc wherever it takes a link.
    std::vector<MapPoint> lineThrough(std::span<const Cell> path) const;

private:
    void add(const EdgeMark& mark);
    double distanceTo(const EdgeMark& mark, MapPoint point) const;

    std::shared_ptr<const MapView> map_;
    std::vector<EdgeMark> marks_;
    std::map<StepKey, std::size_t> positions_;
    BoxTree tree_;
    unsigned looks_ = 0;
    bool hasClosed_ = false;
};

} // namespace pathscope::detail
