#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/pathfinder.hpp"
#include "support/random_scene.hpp"
#include "support/reference.hpp"
#include <cmath>

namespace pathscope::test {

TEST_SUITE_BEGIN("search");

namespace {

/// Walls at any density, under any rules that jump point search honors, with landmarks.
Scene jumpScene(Dice& dice) {
    Scene scene = randomScene(dice, dice.below(100) == 0 ? 140 : 16);
    for (const Cell cell : cellsOf(scene.grid))
        if (scene.grid.isFree(cell)) scene.grid.set(cell, Terrain());
    SearchOptions& options = scene.options;
    options.algorithm = Algorithm::JumpPoints;
    options.heuristic = Heuristic::Landmarks;
    options.landmarks = dice.pick({1, 4, 7, 24});
    options.ties = dice.pick({TieRule::Newest, TieRule::Newest, TieRule::Oldest});
    options.movement.straight = 10;
    options.movement.diagonal = dice.pick({14.0, 10 * std::sqrt(2.0), 10.0, 15.0, 20.0});
    return scene;
}

void checkIsShortest(const Scene& scene, const PreparedMap& map) {
    Search search;
    search.start(map, scene.start, scene.goal);
    search.finish();
    const SearchResult result = search.result();
    const double shortest = ReferenceDistances(scene, scene.goal).from(scene.start);
    REQUIRE(result.found() == (shortest != kUnreachable));
    if (!result.found()) return;
    CHECK(result.cost == Approx(shortest).epsilon(1e-9));
    CHECK(referencePathCost(scene, result.path) == Approx(shortest).epsilon(1e-9));
}

} // namespace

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
          Landmarks::bytesFor(options, grid.data(), map->terrain) + 8 * map->terrain.freeCells + 4);
    CHECK(map->landmarks->cellsAround({2, 2}) == std::vector<Cell>(32, {2, 2}));
}

TEST_CASE("rows at corners alone give the H of a whole table, and the shortest path") {
    forEachSeed(1500, [](Dice& dice) {
        Scene scene = jumpScene(dice);
        const auto corners = valueOf(prepare(scene.grid, scene.options));
        SearchOptions plain = scene.options;
        plain.algorithm = Algorithm::AStar;
        const auto whole = valueOf(prepare(scene.grid, plain));
        for (const Cell cell : cellsOf(scene.grid))
            REQUIRE(corners->landmarks->lowerBound(cell, scene.goal) ==
                    whole->landmarks->lowerBound(cell, scene.goal));
        checkIsShortest(scene, PreparedMap(corners));
    });
}

TEST_CASE("rows at corners stay right on a way too long for exact costs in 32 bits") {
    Scene scene = sceneOf("SG", "--algorithm jps --landmarks 3 --costs 1,sqrt2");
    scene.grid = valueOf(Grid::filled(200, 120));
    for (const Cell cell : cellsOf(scene.grid))
        if (cell.y % 4 == 3 && cell.x != (cell.y % 8 == 3 ? 0 : 199))
            scene.grid.set(cell, Terrain::wall());
    scene.start = {100, 1};
    scene.goal = {50, 117};
    const auto corners = valueOf(prepare(scene.grid, scene.options));
    checkIsShortest(scene, PreparedMap(corners));
    scene.options.algorithm = Algorithm::AStar;
    const auto whole = valueOf(prepare(scene.grid, scene.options));
    CHECK(corners->landmarks->lowerBound(scene.start, scene.goal) ==
          whole->landmarks->lowerBound(scene.start, scene.goal));
    CHECK(corners->landmarks->bytes() < whole->landmarks->bytes() / 4);
}

TEST_CASE("an updated map gives shortest paths, and keeps its landmarks while they hold") {
    forEachSeed(600, [](Dice& dice) {
        const bool jumps = dice.below(2) == 0;
        Scene scene = jumps ? jumpScene(dice) : randomScene(dice);
        scene.options.heuristic = Heuristic::Landmarks;
        PreparedMap map = valueOf(PreparedMap::prepare(scene.grid, scene.options));
        Grid whenBuilt = scene.grid;
        for (int round = 0; round < 6; ++round) {
            const Cell cell{dice.below(scene.grid.width()), dice.below(scene.grid.height())};
            if (cell == scene.start || cell == scene.goal) continue;
            scene.grid.set(cell, *Terrain::withCost(jumps ? dice.pick({0, 0, 1})
                                                          : dice.pick({0.0, 0.5, 1.0, 9.0})));
            const auto earlier = map.data()->landmarks;
            REQUIRE(map.update(scene.grid));
            const bool isCheaper = std::ranges::any_of(cellsOf(scene.grid), [&](Cell one) {
                return scene.grid.isFree(one) &&
                       (!whenBuilt.isFree(one) ||
                        scene.grid.at(one).cost() < whenBuilt.at(one).cost());
            });
            CHECK((map.data()->landmarks != earlier) == isCheaper);
            if (isCheaper) whenBuilt = scene.grid;
            checkIsShortest(scene, map);
        }
    });
}

TEST_CASE("a pathfinder shuts and opens a door, and refuses what its algorithm cannot honor") {
    const SearchOptions options =
        sceneOf("SG", "--algorithm jps --landmarks 2 --origin bottom-left").options;
    Pathfinder finder = valueOf(Pathfinder::fromText("...\n.#.\n...", options));
    const auto cost = [&] { return finder.findPath({0, 0}, {2, 0}).cost; };
    CHECK(cost() == 20);
    REQUIRE(finder.set({1, 0}, Terrain::wall()));
    CHECK(cost() == 60);
    CHECK_FALSE(finder.set({1, 0}, *Terrain::withCost(3)));
    CHECK_FALSE(finder.set({3, 0}, Terrain()));
    CHECK(cost() == 60);
    REQUIRE(finder.set({1, 1}, Terrain()));
    CHECK(cost() == 40);
}

TEST_SUITE_END();

} // namespace pathscope::test
