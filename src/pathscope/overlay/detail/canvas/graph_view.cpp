#include "pathscope/overlay/detail/canvas/graph_view.hpp"

#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/search/options.hpp"
#include <cmath>
#include <numeric>
#include <utility>

namespace pathscope::detail {

namespace {

/// Visits each side of a polygon.
template <class Visit> void forEachSide(std::span<const MapPoint> corners, const Visit& visit) {
    for (std::size_t i = 0; i < corners.size(); ++i)
        visit(MapSegment{corners[i], corners[(i + 1) % corners.size()]});
}

bool polygonHolds(std::span<const MapPoint> corners, MapPoint point) {
    bool isInside = false;
    forEachSide(corners, [&](MapSegment side) {
        const bool descends = side.to.y > point.y;
        if ((side.from.y > point.y) != descends &&
            ((side.to - side.from).cross(point - side.from) > 0) == descends)
            isInside = !isInside;
    });
    return isInside;
}

} // namespace

bool hasDepth(const Graph& graph) {
    return graph.data().low.z != graph.data().high.z || graph.up() != UpAxis::Z;
}

// Space is taken to be right-handed, so from above only y-up has its second axis pointing down.
GraphView::GraphView(const MapSource& source)
    : graph_(*source.grid.graph()), storage_{{0, 0}, {source.grid.width(), source.grid.height()}},
      isFlipped_(source.options.origin == Origin::BottomLeft ||
                 (hasDepth(graph_) && graph_.up() != UpAxis::Y)) {
    chooseScale();
    placeNodes();
    pairEdges();
}

MapPoint GraphView::flatten(GraphPoint point) const {
    const FlatPoint flat = MeshPoint::of(point, graph_.up()).flat;
    return {flat.x, isFlipped_ ? -flat.y : flat.y};
}

MapPoint GraphView::toMap(GraphPoint point) const {
    return (flatten(point) - corner_) * (1 / unit_);
}

MapPoint GraphView::toHost(MapPoint point) const {
    const MapPoint flat = corner_ + point * unit_;
    return {flat.x, isFlipped_ ? -flat.y : flat.y};
}

void GraphView::chooseScale() {
    const GraphData& data = graph_.data();
    const MapBox box = MapBox::around(flatten(data.low)).joined(MapBox::around(flatten(data.high)));
    const MapPoint size = box.max - box.min;
    const double span = std::max(size.x, size.y);
    std::vector<double> lengths;
    for (std::size_t i = 0; i < data.edges.size(); i += data.edges.size() / 5000 + 1)
        if (const double length =
                flatten(data.points[data.edges[i].to] - data.points[data.edges[i].from]).length();
            length > 0)
            lengths.push_back(length);
    // Where edges are long, the nodes are no further apart than if they were spread evenly.
    const auto count = static_cast<double>(data.points.size());
    unit_ = 1.5 * std::max(std::sqrt(size.x * size.y / count), span / count);
    if (!lengths.empty()) {
        const auto middle = lengths.begin() + std::ssize(lengths) / 2;
        std::ranges::nth_element(lengths, middle);
        unit_ = std::min(unit_, *middle);
    }
    // The camera must be able to show the whole map.
    constexpr double kLargestExtent = 20'000;
    unit_ = span > 1e-200 ? std::max(unit_, span / kLargestExtent) : 1;
    const double margin = std::max(0.45, span / unit_ / 100);
    corner_ = box.grown(margin * unit_).min;
    extent_ = size * (1 / unit_) + MapPoint{2, 2} * margin;
}

void GraphView::placeNodes() {
    const GraphData& data = graph_.data();
    for (const GraphPoint point : data.points) centers_.push_back(toMap(point));
    // A disc shrinks to keep clear of its nearest neighbor.
    sides_.assign(centers_.size(), 0.36);
    std::vector<MapBox> fans(centers_.size());
    std::ranges::transform(centers_, fans.begin(), MapBox::around);
    for (const GraphEdge& edge : data.edges) {
        const double length = (centers_[edge.to] - centers_[edge.from]).length();
        // No size would part two nodes that lie on top of one another.
        if (length == 0) continue;
        const double side = std::max(0.1, 0.55 * length);
        for (const std::uint32_t end : {edge.from, edge.to})
            sides_[end] = std::min(sides_[end], side);
        fans[edge.from] = fans[edge.from].joined(MapBox::around(centers_[edge.to]));
    }
    for (std::size_t node = 0; node < centers_.size(); ++node) {
        MapBox area = MapBox::around(centers_[node]).grown(kDiscRadius * sides_[node]);
        for (const GraphPoint corner : data.nodes[node].polygon)
            area = area.joined(MapBox::around(toMap(corner)));
        areas_.push_back(area);
    }
    nodes_ = BoxTree(areas_);
    fans_ = BoxTree(fans);
}

void GraphView::pairEdges() {
    const GraphData& data = graph_.data();
    std::vector<std::uint32_t> sorted(data.edges.size());
    std::iota(sorted.begin(), sorted.end(), 0U);
    const auto leaving = [&](std::size_t node) {
        return std::span(sorted).subspan(data.firstEdge[node], data.edgesFrom(node).size());
    };
    const auto target = [&](std::uint32_t edge) { return data.edges[edge].to; };
    for (std::size_t node = 0; node < centers_.size(); ++node)
        std::ranges::sort(leaving(node), {}, target);
    twins_.reserve(sorted.size());
    for (const GraphEdge& edge : data.edges) {
        const auto back = leaving(edge.to);
        const auto twin = std::ranges::lower_bound(back, edge.from, {}, target);
        twins_.push_back(twin != back.end() && target(*twin) == edge.from ? *twin : kNoTwin);
    }
}

void GraphView::outlineOf(Cell cell, std::vector<MapPoint>& corners) const {
    corners.clear();
    const std::vector<GraphPoint>& polygon = graph_.nodes()[nodeOf(cell)].polygon;
    if (polygon.size() < 3) return;
    for (const GraphPoint corner : polygon) corners.push_back(toMap(corner));
    double area = 0;
    forEachSide(corners, [&](MapSegment side) {
        area += (side.from - corners[0]).cross(side.to - corners[0]);
    });
    if (area < 0) std::ranges::reverse(corners);
}

std::optional<Cell> GraphView::pick(MapPoint point) const {
    // A disc comes first, then the highest polygon, then a node that is merely near.
    constexpr double kNear = 0.4;
    std::optional<Cell> best;
    std::pair<int, double> bestRank{3, 0};
    std::vector<MapPoint> corners;
    nodes_.forEachIn(MapBox::around(point).grown(kNear), [&](std::size_t node) {
        const double distance = (centers_[node] - point).length();
        outlineOf(Graph::cellOf(node), corners);
        std::pair rank{distance < kNear ? 2 : 3, distance};
        if (polygonHolds(corners, point))
            rank = {1, -MeshPoint::of(graph_.data().points[node], graph_.up()).height};
        else if (corners.empty() && distance < kDiscRadius * sides_[node])
            rank.first = 0;
        if (distance < 0.1 * sides_[node]) rank = {0, distance};
        if (rank < bestRank) {
            bestRank = rank;
            best = Graph::cellOf(node);
        }
        return true;
    });
    return best;
}

Shape GraphView::cellsIn(MapBox box) const {
    Shape cells;
    nodes_.forEachIn(box, [&](std::size_t node) {
        cells.push_back(CellRect::around(Graph::cellOf(node)));
        return true;
    });
    return cells;
}

Cell GraphView::cellToward(Cell cell, Cell direction) const {
    double bestAim = 0.3;
    Cell best = cell;
    for (const GraphEdge& edge : graph_.data().edgesFrom(nodeOf(cell))) {
        const MapPoint offset = centers_[edge.to] - centers_[edge.from];
        const double ahead = offset.dot(Lattice{}.cornerOf(direction));
        if (ahead <= bestAim * offset.length()) continue;
        bestAim = ahead / offset.length();
        best = Graph::cellOf(edge.to);
    }
    return best;
}

std::vector<Connection> GraphView::connectionsIn(MapBox box, std::size_t limit) const {
    const GraphData& data = graph_.data();
    std::vector<Connection> connections;
    fans_.forEachIn(box, [&](std::size_t node) {
        for (std::size_t i = data.firstEdge[node];
             i < data.firstEdge[node + 1] && connections.size() < limit; ++i) {
            const GraphEdge& edge = data.edges[i];
            const bool isOneWay = twins_[i] == kNoTwin;
            if ((isOneWay || edge.from < edge.to) && MapBox::around(centers_[node])
                                                         .joined(MapBox::around(centers_[edge.to]))
                                                         .overlaps(box))
                connections.push_back({Graph::cellOf(node), Graph::cellOf(edge.to), isOneWay,
                                       edge.cost,
                                       isOneWay ? std::nullopt : data.edges[twins_[i]].cost});
        }
        return connections.size() < limit;
    });
    return connections;
}

} // namespace pathscope::detail
