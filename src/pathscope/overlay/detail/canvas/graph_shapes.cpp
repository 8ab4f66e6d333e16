#include "pathscope/overlay/detail/canvas/graph_shapes.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/overlay/detail/canvas/cell_shapes.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include <algorithm>
#include <cmath>
#include <vector>

namespace pathscope::detail {

namespace {

/// How many vertices this pane may fill. With 16-bit indices the panes share them.
std::size_t vertexAllowance(const Viewport& viewport) {
    if (drawListsAreUnlimited()) return 200'000;
    const Point canvas = ImGui::GetWindowSize();
    const Point pane = viewport.box.size();
    return static_cast<std::size_t>(
        100 + 40'000 * std::min(1.0F, pane.x * pane.y / std::max(1.0F, canvas.x * canvas.y)));
}

/// A coarse picture of nodes that are too many to draw singly. Its squares keep their places on
/// the map, so that panning does not make it shimmer.
class NodeMosaic {
public:
    NodeMosaic(const Viewport& viewport, double pixels)
        : viewport_(viewport), side_(pixels / viewport.cellSize) {
        const MapBox area = viewport.visibleArea();
        corner_ = MapPoint{std::floor(area.min.x / side_), std::floor(area.min.y / side_)} * side_;
        size_ = {static_cast<int>((area.max.x - corner_.x) / side_) + 1,
                 static_cast<int>((area.max.y - corner_.y) / side_) + 1};
        squares_.resize(cellCount(size_.x, size_.y));
    }

    /// An open node wins a square over a closed one, and that over one that was not reached.
    void add(MapBox area, const Texel& texel) {
        const int rank = 1 + (texel.fixed.a > 0 ? 1 : 0) + (texel.standsOut ? 2 : 0);
        CellRect::spanning(squareAt(area.min), squareAt(area.max)).forEach([&](Cell at) {
            Square& square = squares_[indexOf(at)];
            if (rank > square.rank) square = {texel.fixed, texel.value, rank};
        });
    }

    void draw(ImDrawList& list, const Shading& shading) const {
        const auto colorAt = [&](Cell at) {
            const Square& square = squares_[indexOf(at)];
            return square.rank == 0 ? Color{} : shading.colorOf(square.fixed, square.value);
        };
        const Lattice lattice{corner_, {side_, 0}, {0, side_}};
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x && hasRoom(list, 4);) {
                const int first = x;
                const Color color = colorAt({x++, y});
                while (x < size_.x && colorAt({x, y}) == color) ++x;
                fillLatticeCells(list, viewport_, lattice, {{first, y}, {x, y + 1}}, color);
            }
        }
    }

private:
    struct Square {
        Color fixed;
        float value = 0;
        int rank = 0;
    };

    Cell squareAt(MapPoint point) const {
        return {static_cast<int>(std::clamp((point.x - corner_.x) / side_, 0.0, size_.x - 1.0)),
                static_cast<int>(std::clamp((point.y - corner_.y) / side_, 0.0, size_.y - 1.0))};
    }
    std::size_t indexOf(Cell at) const {
        return cellCount(size_.x, at.y) + static_cast<std::size_t>(at.x);
    }

    const Viewport& viewport_;
    double side_;
    MapPoint corner_;
    Cell size_;
    std::vector<Square> squares_;
};

void drawCrowdOfNodes(ImDrawList& list, const CellFrame& frame, const Path& nodes,
                      std::size_t vertices) {
    const Viewport& viewport = frame.viewport;
    const Point pane = viewport.box.size();
    const double finest = std::sqrt(5.0 * pane.x * pane.y / static_cast<double>(vertices));
    const double pixels = std::ceil(std::max({2.0, finest, std::min(viewport.cellSize, 8.0)}));
    NodeMosaic mosaic(viewport, pixels);
    CellShapes shapes(list, viewport);
    const SharpEdges sharp(list);
    std::size_t largeOnesLeft = vertices / 40;
    for (const Cell node : nodes) {
        const MapBox area = viewport.map->areaOf(node);
        const MapPoint size = (area.max - area.min) * (viewport.cellSize / pixels);
        const bool isLarge = std::max(size.x, size.y) > 4;
        if (isLarge && largeOnesLeft > 0) {
            --largeOnesLeft;
            shapes.fill(node, frame.colorOf(node));
        } else {
            mosaic.add(isLarge ? MapBox::around(viewport.map->centerOf(node)) : area,
                       frame.picture.read(0, node));
        }
    }
    mosaic.draw(list, frame.shading);
}

/// Marks where the nodes of the other layers lie, unless they are too many.
void drawOtherLayers(ImDrawList& list, const Viewport& viewport, std::size_t vertices) {
    const Shape nodes = viewport.map->cellsIn(viewport.visibleArea());
    if (nodes.size() * 24 > vertices) return;
    for (const CellRect node : nodes) {
        if (viewport.shows(node.min) || !hasRoom(list, 4)) continue;
        const Point center = viewport.centerOf(node.min);
        const Box dot = Box{center, center}.grown(1.5F);
        list.AddRectFilled(dot.min, dot.max, kGraphEdgeColor);
    }
}

void drawGraphEdges(ImDrawList& list, const Viewport& viewport, std::size_t vertices,
                    bool areFaint) {
    const MapView& map = *viewport.map;
    const std::vector<Connection> edges = viewport.visibleConnections(vertices / 4);
    const bool areFew = edges.size() * 20 < vertices;
    const SharpEdges sharp(list, !areFew);
    const float thickness = viewport.cellSize > 50 && !areFaint ? 1.5F : 1;
    const Color color = kGraphEdgeColor.withAlpha(areFaint || !areFew ? 70 : 150);
    for (const Connection& edge : edges) {
        if (!hasRoom(list, 20)) return;
        const Point from = viewport.centerOf(edge.from);
        const Point to = viewport.centerOf(edge.to);
        strokeSegment(list, from, to, color, thickness);
        const float length = std::sqrt((to - from).lengthSquared());
        if (!edge.isOneWay || !areFew || length < 12) continue;
        const float size = std::clamp(length / 12, 2.5F, 6.0F);
        const float disc = toFloat(kDiscRadius * map.labelSide(edge.to) * viewport.cellSize);
        strokeChevron(list, to + (from - to) * std::min(0.5F, (disc + size + 2) / length),
                      map.centerOf(edge.to) - map.centerOf(edge.from), size, kGraphEdgeColor,
                      thickness + 0.5F);
    }
}

/// Fills the nodes that have an outline, and returns the others.
Path drawGraphFaces(ImDrawList& list, const CellFrame& frame, const Path& nodes, bool hasBorders) {
    CellShapes shapes(list, frame.viewport);
    Path discs;
    Path faces;
    {
        const SharpEdges sharp(list);
        for (const Cell node : nodes)
            (shapes.fillOutline(node, frame.colorOf(node)) ? faces : discs).push_back(node);
    }
    if (!hasBorders) return discs;
    for (const Cell face : faces) {
        const std::span<const ImVec2> corners = shapes.cornersOf(face);
        for (std::size_t i = 0; i < corners.size() && hasRoom(list, 8); ++i)
            strokeSegment(list, corners[i], corners[(i + 1) % corners.size()], frame.backdrop, 1);
    }
    return discs;
}

} // namespace

void drawGraphCells(ImDrawList& list, const CellFrame& frame) {
    const Viewport& viewport = frame.viewport;
    list.AddRectFilled(viewport.box.min, viewport.box.max, frame.backdrop);
    Path nodes;
    for (const CellRect area : viewport.visibleCells())
        area.forEach([&](Cell cell) { nodes.push_back(cell); });
    const std::size_t vertices = vertexAllowance(viewport);
    if (nodes.size() * 24 > vertices) return drawCrowdOfNodes(list, frame, nodes, vertices);
    if (viewport.layers) drawOtherLayers(list, viewport, vertices);

    const bool isDetailed = nodes.size() * 130 < vertices;
    const Path discs = drawGraphFaces(list, frame, nodes, nodes.size() * 40 < vertices);
    const bool hasFaces = discs.size() < nodes.size();
    if (isDetailed || !hasFaces)
        drawGraphEdges(list, viewport, vertices * (isDetailed ? 4 : 7) / 10, hasFaces);
    for (const Cell node : discs) {
        if (!hasRoom(list, 200)) return;
        const Point center = viewport.centerOf(node);
        const float radius = std::max(
            1.5F, toFloat(kDiscRadius * viewport.map->labelSide(node) * viewport.cellSize));
        if (!isDetailed) {
            const Box box = Box{center, center}.grown(radius);
            list.AddRectFilled(box.min, box.max, frame.colorOf(node));
            continue;
        }
        if (radius >= 2.5F) fillDisc(list, center, radius + 1, kGraphEdgeColor.withAlpha(170));
        fillDisc(list, center, radius, frame.colorOf(node));
    }
}

} // namespace pathscope::detail
