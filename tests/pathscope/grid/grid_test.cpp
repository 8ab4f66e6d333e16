#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/grid/detail/editing/line.hpp"
#include "pathscope/grid/detail/regions.hpp"
#include "support/random_scene.hpp"
#include "support/reference.hpp"

#include <algorithm>

namespace pathscope::test {

TEST_SUITE_BEGIN("grid");

TEST_CASE("an edited grid knows its neighbors as a fresh one does") {
    forEachSeed(50, [](Dice& dice) {
        const Scene scene = randomScene(dice);
        const GridData& edited = scene.grid.data();
        const GridData fresh(edited.width(), edited.height(),
                             {edited.cells().begin(), edited.cells().end()});
        CHECK(std::ranges::equal(edited.freeNeighbors(), fresh.freeNeighbors()));
    });
}

TEST_CASE("two cells share a region exactly when one reaches the other") {
    forEachSeed(200, [](Dice& dice) {
        const Scene scene = randomScene(dice);
        const GridData& grid = scene.grid.data();
        const Regions regions = findRegions(grid, scene.options.movement);
        const ReferenceDistances distances(scene, scene.goal);
        for (const Cell cell : cellsOf(scene.grid))
            REQUIRE(
                (regions.labels[grid.indexOf(cell)] == regions.labels[grid.indexOf(scene.goal)]) ==
                (distances.from(cell) != kUnreachable));
    });
}

TEST_CASE("a line joins its ends by straight steps") {
    for (const Cell to : {Cell{0, 0}, Cell{0, -5}, Cell{7, 0}, Cell{-3, 9}, Cell{6, 6}}) {
        Path cells;
        forEachOnLine({0, 0}, to, [&](Cell cell) { cells.push_back(cell); });
        CHECK(cells.back() == to);
        CHECK(std::ssize(cells) == std::abs(to.x) + std::abs(to.y) + 1);
    }
}

TEST_CASE("generators repeat for a seed at any size, and mazes and rooms are connected") {
    forEachSeed(60, [](Dice& dice) {
        const auto kind = static_cast<Generator>(dice.below(5));
        const Cell size{1 + dice.below(50), 1 + dice.below(50)};
        const Grid grid = valueOf(generate(kind, size.x, size.y, 3));
        CHECK(grid == valueOf(generate(kind, size.x, size.y, 3)));
        CHECK(valueOf(generate(kind, 40, 40, 3)) != valueOf(generate(kind, 40, 40, 4)));
        if (kind == Generator::Maze || kind == Generator::Rooms)
            CHECK(findRegions(grid.data(), {}).count() == 1);
    });
}

TEST_SUITE_END();

} // namespace pathscope::test
