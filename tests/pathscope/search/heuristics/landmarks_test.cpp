#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "support/random_scene.hpp"
#include "support/reference.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("search");

TEST_CASE("rows of landmarks compare the same with and without vector instructions") {
    forEachSeed(200, [](Dice& dice) {
        const std::size_t length = paddedRowLength(static_cast<std::size_t>(dice.below(128)) + 1);
        std::vector<std::int32_t> rows(2 * length);
        for (std::int32_t& cost : rows)
            cost = dice.below(3) == 0 ? INT32_MAX : dice.below(1'000'000);
        for (const bool isAbsolute : {false, true})
            CHECK(
                chooseRowComparison(length, isAbsolute)(rows.data(), &rows[length], length) ==
                chooseRowComparison(length, isAbsolute, false)(rows.data(), &rows[length], length));
    });
}

TEST_CASE("landmarks stay consistent on a map whose costs do not fit 32 bits") {
    Scene scene = sceneOf("SG", "--landmarks 5 --costs 1,sqrt2");
    scene.grid = valueOf(generate(Generator::Rooms, 40, 40, 2));
    Dice dice(1);
    for (const Cell cell : cellsOf(scene.grid))
        if (scene.grid.isFree(cell))
            scene.grid.set(cell, *Terrain::withCost(dice.pick({0.001, 1.7, 333.333, 9999.0})));
    const Query query = suggestQuery(scene.grid.data(), {});
    scene.start = query.start;
    scene.goal = query.goal;
    const auto map = valueOf(prepare(scene.grid, scene.options));
    for (const Cell cell : cellsOf(scene.grid))
        if (scene.grid.isFree(cell))
            map->forEachMove(cell, [&](Direction direction, Cell next) {
                REQUIRE(map->landmarks->lowerBound(cell, scene.goal) <=
                        map->stepCost(cell, direction) +
                            map->landmarks->lowerBound(next, scene.goal));
            });
    CHECK(solve(scene).cost ==
          Approx(ReferenceDistances(scene, scene.goal).from(scene.start)).epsilon(1e-9));
}

TEST_CASE("a checkerboard's landmarks take no more than was reckoned") {
    Grid grid = valueOf(Grid::filled(60, 60));
    for (const Cell cell : cellsOf(grid))
        if ((cell.x + cell.y) % 2 == 1) grid.set(cell, Terrain::wall());
    const SearchOptions options = sceneOf("SG", "--landmarks 32").options;
    const auto map = valueOf(prepare(grid, options));
    CHECK(map->landmarks->bytes() <=
          Landmarks::bytesFor(options, grid.data(), grid.data().summary()));
    CHECK(map->landmarks->cellsAround({2, 2}) == std::vector<Cell>(32, {2, 2}));
}

TEST_SUITE_END();

} // namespace pathscope::test
