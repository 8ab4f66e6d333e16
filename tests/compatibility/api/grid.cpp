#include "expect.hpp"

#include <pathscope/base/result.hpp>
#include <pathscope/grid/cell.hpp>
#include <pathscope/grid/grid.hpp>
#include <pathscope/grid/movement.hpp>
#include <pathscope/grid/terrain.hpp>
#include <pathscope/grid/text_map.hpp>

#include <array>
#include <type_traits>
#include <utility>
#include <vector>

namespace {

using namespace pathscope;

static_assert(kMaxGridSide >= 8192 && Terrain::kMaxDecimals >= 9);
static_assert(kMinCost <= 0.001 && kMaxCost >= 10'000);
static_assert(std::is_same_v<Path, std::vector<Cell>>);

void useResults() {
    Result<Cell> value = Cell{1, 2};
    EXPECT(value && (*value).x == 1 && value->y == 2);
    EXPECT((*std::as_const(value)).x == 1 && std::as_const(value)->y == 2);
    EXPECT(*Result<int>(3) == 3);
    const Result<Cell> failed = Error{"cause"};
    EXPECT(!failed && failed.error().message == "cause");
    EXPECT(Result<void>());
    const Result<void> failedVoid = Error{"cause"};
    EXPECT(!failedVoid && failedVoid.error().message == "cause");
}

void useCells() {
    constexpr Cell cell{3, 4};
    const auto [x, y] = cell;
    EXPECT(x == 3 && y == 4 && cell != Cell{});
    static_assert(cell + Cell{1, 2} == Cell{4, 6} && cell - Cell{1, 3} == Cell{2, 1});
    constexpr Coordinates coordinates{Origin::BottomLeft, 10, {100, 200}};
    static_assert(coordinates.origin == Origin::BottomLeft && coordinates.height == 10 &&
                  coordinates.offset == Cell{100, 200});
    static_assert(coordinates.toUser(cell) == Cell{103, 205});
    static_assert(coordinates.toGrid({103, 205}) == cell);

    const MovementRules rules{Moves::Four, CornerCutting::Always, 2, 3};
    EXPECT(rules.moves == Moves::Four && rules.cornerCutting == CornerCutting::Always);
    EXPECT(rules.straight == 2 && rules.diagonal == 3);
    EXPECT(MovementRules{} == MovementRules{Moves::Eight, CornerCutting::Never, 10, 14});
}

void useTerrain() {
    static_assert(Terrain::wall().isWall() && !Terrain().isWall());
    const Terrain mud = Terrain::withCost(2.5).value();
    EXPECT(mud.cost() == 2.5 && mud.digits() == 25 && mud.decimals() == 1);
    EXPECT(Terrain::withCost(0) == Terrain::wall() && !Terrain::withCost(-1));
}

void useGrids() {
    EXPECT(Grid() == *Grid::filled(1, 1));
    EXPECT(!Grid::filled(3, 2, Terrain::wall())->isFree({0, 0}));
    EXPECT(!Grid::filled(0, 0));
    Grid grid = *Grid::fromNumbers(2, 1, std::array{1, 0});
    EXPECT(grid == *Grid::fromTerrain(2, 1, {Terrain{}, Terrain::wall()}));
    EXPECT(grid.width() == 2 && grid.height() == 1);
    EXPECT(grid.contains({1, 0}) && !grid.contains({2, 0}) && grid.at({2, 0}).isWall());

    Grid copy(grid);
    EXPECT(copy.set({1, 0}, {}) && !copy.set({1, 0}, {}) && copy != grid);
    grid = copy;
    Grid moved(std::move(copy));
    copy = std::move(moved);
    EXPECT(copy == grid && copy.isFree({1, 0}));
}

void useTextMaps() {
    const TextMap map = *readTextMap("S#\n3G");
    EXPECT(map.start == Cell{0, 0} && map.goal == Cell{1, 1} && map.grid.at({0, 1}).cost() == 3);
    const TextMapOptions options{1, 2};
    EXPECT(options.wall == 1 && options.width == 2);
    EXPECT(readTextMap("0100", options)->grid == readTextMap(".#\n..")->grid);
    const TextMap made{Grid(), Cell{1, 2}, Cell{3, 4}};
    EXPECT(made.start == Cell{1, 2} && made.goal == Cell{3, 4});
}

} // namespace

int main() {
    useResults();
    useCells();
    useTerrain();
    useGrids();
    useTextMaps();
}
