#include "pathscope/overlay/detail/canvas/map_pen.hpp"
#include "pathscope/overlay/detail/canvas/map_view.hpp"
#include "support/headless_ui.hpp"

#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

namespace pathscope::test {
namespace {

std::shared_ptr<const MapView> squaresOf(int width, int height, Coordinates coordinates = {}) {
    return makeMapView({valueOf(Grid::filled(width, height)), SearchOptions{}, coordinates});
}

bool covers(const Shape& cells, Cell cell) {
    return std::ranges::any_of(cells, [cell](CellRect area) { return area.contains(cell); });
}

/// Checks what the canvas expects of every kind of view.
void checkAgreesOn(const MapView& map, Cell cell) {
    CAPTURE(cell);
    const MapPoint center = map.centerOf(cell);
    CHECK(MapBox{{}, map.extent()}.contains(center));
    CHECK(map.pick(center) == cell);
    CHECK(covers(map.cellsUnderStroke(center, center, 1), cell));
    CHECK(covers(map.cellsUnderRectangle(center, center), cell));

    std::vector<MapPoint> corners;
    map.outlineOf(cell, corners);
    const MapPoint toLabelCorner = MapPoint{0.49, 0.49} * map.labelSide(cell);
    std::vector<MapPoint> inside{center, center + toLabelCorner, center - toLabelCorner};
    for (const MapPoint corner : corners) {
        inside.push_back(center + (corner - center) * 0.98);
        CHECK(map.pick(center + (corner - center) * 1.02) != cell);
    }
    for (const MapPoint point : inside) {
        CHECK(map.pick(point) == cell);
        CHECK(covers(map.cellsIn({point, point}), cell));
    }
}

/// Shows a row of cells as a column of diamonds, the first at the bottom, so that no cell's x and y
/// are its position. The first cell is only a point.
class DiamondColumn final : public MapView {
public:
    static constexpr int kCount = 4;

    MapPoint extent() const override { return {2, 2 * kCount}; }
    MapPoint toHost(MapPoint point) const override { return point; }
    MapPoint centerOf(Cell cell) const override { return {1, 2.0 * (kCount - cell.x) - 1}; }
    void outlineOf(Cell cell, std::vector<MapPoint>& corners) const override {
        const auto [x, y] = centerOf(cell);
        corners.clear();
        if (cell.x > 0) corners = {{x, y - 1}, {x + 1, y}, {x, y + 1}, {x - 1, y}};
    }
    double labelSide(Cell /*cell*/) const override { return 1; }
    std::optional<Cell> pick(MapPoint /*point*/) const override { return std::nullopt; }
    Shape cellsIn(MapBox /*box*/) const override { return {{{0, 0}, {kCount, 1}}}; }
    Shape cellsUnderStroke(MapPoint /*from*/, MapPoint /*to*/, int /*size*/) const override {
        return {};
    }
    Shape cellsUnderRectangle(MapPoint /*from*/, MapPoint /*to*/) const override { return {}; }
    Shape cellsUnderFill(const Grid& /*grid*/, Cell /*seed*/) const override { return {}; }
    std::optional<Lattice> latticeAt(double /*cellSize*/) const override { return std::nullopt; }
};

/// Whether all that was drawn in a color lies around this point, and reaches about `reach` from it.
bool isDrawnAround(const ImDrawList& list, Color color, Point center, float reach) {
    float farthest = 0;
    for (const ImDrawVert& vertex : list.VtxBuffer)
        if (vertex.col == static_cast<ImU32>(color))
            farthest = std::max(
                {farthest, std::abs(vertex.pos.x - center.x), std::abs(vertex.pos.y - center.y)});
    return std::abs(farthest - reach) < 4;
}

} // namespace

TEST_SUITE_BEGIN("overlay");

TEST_CASE("MapView: a square's center, outline and label box all pick that square") {
    const auto map = squaresOf(7, 3);
    CellRect{{0, 0}, {7, 3}}.forEach([&](Cell cell) { checkAgreesOn(*map, cell); });
    checkAgreesOn(*squaresOf(8000, 2), {7999, 1});
}

TEST_CASE("MapView: hexes lie where their layout says, from any origin and offset") {
    for (const char* layout : {"odd-r", "even-r", "odd-q", "even-q", "axial"})
        for (const Origin origin : {Origin::TopLeft, Origin::BottomLeft})
            for (const Cell offset : {Cell{0, 0}, Cell{-3, 1}, Cell{2, -5}}) {
                CAPTURE(std::string(layout));
                const SearchOptions options = optionsOf(concat("--hex ", layout));
                const HexGeometry hexes{options.movement.hex, {origin, 4, offset}};
                const auto map =
                    makeMapView({valueOf(Grid::filled(5, 4)), options, hexes.coordinates});
                const CellRect all{{0, 0}, {5, 4}};
                all.forEach([&](Cell cell) {
                    checkAgreesOn(*map, cell);
                    const Shape brush =
                        map->cellsUnderStroke(map->centerOf(cell), map->centerOf(cell), 3);
                    all.forEach([&](Cell other) {
                        const bool isNear = hexes.distance(cell, other) <= 1;
                        CHECK(((map->centerOf(cell) - map->centerOf(other)).length() < 1.001) ==
                              isNear);
                        CHECK(covers(brush, other) == isNear);
                    });
                });
                const Cell user = hexes.coordinates.toUser({2, 1});
                const MapPoint shift =
                    map->toHost(map->centerOf({2, 1})) - MapPoint{user.x + 0.5, user.y + 0.5};
                CHECK(std::min(shift.length(), std::abs(shift.length() - 0.5)) < 1e-9);
            }
}

TEST_CASE("MapView: nothing is picked or visible off the map") {
    const auto map = squaresOf(7, 3);
    for (const MapPoint point :
         {MapPoint{-0.01, 1}, MapPoint{7, 1}, MapPoint{1, 3}, MapPoint{1e30, -1e30}}) {
        CHECK(!map->pick(point));
        CHECK(map->cellsIn({point, point}).empty());
    }
    const CellRect visible = boundsOf(map->cellsIn({{-50, 1.5}, {2.1, 50}}));
    CHECK(visible.min == Cell{0, 1});
    CHECK(visible.end == Cell{3, 3});
}

TEST_CASE("MapView: a stroke that starts and ends off the map covers the cells between") {
    const Shape stroke = squaresOf(7, 3)->cellsUnderStroke({-4.2, 1.1}, {20, 1.9}, 1);
    CellRect{{0, 0}, {7, 3}}.forEach(
        [&](Cell cell) { CHECK(covers(stroke, cell) == (cell.y == 1)); });
}

TEST_CASE("MapView: the line through a path on squares keeps its ends and turns") {
    CHECK(squaresOf(7, 3)->lineThrough(Path{{0, 0}, {1, 0}, {2, 0}, {3, 1}, {4, 2}}) ==
          std::vector<MapPoint>{{0.5, 0.5}, {2.5, 0.5}, {4.5, 2.5}});
}

TEST_CASE("MapView: a host finds each cell at the user's coordinates") {
    for (const Origin origin : {Origin::TopLeft, Origin::BottomLeft}) {
        const Coordinates coordinates{origin, 3, {-10, 4}};
        const auto map = squaresOf(7, 3, coordinates);
        const Cell user = coordinates.toUser({5, 0});
        CHECK(map->toHost(map->centerOf({5, 0})) == MapPoint{user.x + 0.5, user.y + 0.5});
    }
}

TEST_CASE("MapView: a view is kept until the map's geometry changes") {
    MapViewCache cache;
    const SearchOptions options;
    Grid grid = valueOf(Grid::filled(7, 3));
    const auto first = cache.viewOf({grid, options, {}});
    grid.set({1, 1}, Terrain::wall());
    CHECK(cache.viewOf({grid, options, {}}) == first);
    CHECK(cache.viewOf({grid, options, {Origin::BottomLeft, 3}}) != first);
    CHECK(cache.viewOf({valueOf(Grid::filled(3, 7)), options, {}})->extent() == MapPoint{3, 7});
}

TEST_CASE("MapView: a slanted lattice finds the column and row of its own corners") {
    const Lattice lattice{{3, 1}, {1, 0.25}, {0.5, 0.75}};
    CHECK(lattice.columnsAndRowsIn(lattice.cornerOf({5, 9}) - lattice.origin) == MapPoint{5, 9});
}

TEST_CASE("MapView: cells and markers are drawn where a view without a lattice puts them") {
    HeadlessUi ui(sceneOf("S.#G"));
    const Theme theme;
    ValueRange range;
    const CellPainter painter(ui.bench(), 0, Coloring::State, theme.colors, range);
    CellPicture picture;
    picture.update(ui.bench(), painter);
    const CellRect tiles = CellRect::around({0, 0});
    picture.refresh(0, tiles, painter, Deadline::never());

    const Viewport viewport{std::make_shared<DiamondColumn>(), {{0, 0}, {100, 400}}, 0, 0, 50};
    ImGui::NewFrame();
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    DrawListRenderer().draw(list, {0, picture, 0, tiles, viewport, std::nullopt, painter.shading(),
                                   theme.colors.backdrop});
    CHECK(isDrawnAround(list, theme.colors.wall, {50, 150}, 50));
    CHECK(isDrawnAround(list, theme.colors.open, {50, 350}, 33));

    const MapPen pen{list, viewport, theme, 16};
    pen.endpoint({3, 0}, theme.colors.goal);
    pen.outline({1, 0}, theme.colors.detour);
    CHECK(isDrawnAround(list, theme.colors.goal, {50, 50}, 50));
    CHECK(isDrawnAround(list, theme.colors.detour, {50, 250}, 50));
    ImGui::EndFrame();
}

TEST_SUITE_END();

} // namespace pathscope::test
