#include "pathscope/search/smoothing.hpp"
#include "support/random_scene.hpp"
#include "support/recording.hpp"
#include "support/reference.hpp"

#include <cmath>

namespace pathscope::test {

TEST_SUITE_BEGIN("search");

namespace {

bool squareIsFree(const Grid& grid, double x, double y, int size) {
    const CellRect covered{
        {static_cast<int>(std::floor(x + 1e-6)), static_cast<int>(std::floor(y + 1e-6))},
        {static_cast<int>(std::ceil(x + size - 1e-6)),
         static_cast<int>(std::ceil(y + size - 1e-6))}};
    bool free = true;
    covered.forEach([&](Cell cell) { free = free && grid.isFree(cell); });
    return free;
}

} // namespace

TEST_CASE("a large agent's path is the shortest on which its square fits, also when smoothed") {
    int shortcuts = 0;
    forEachSeed(1500, [&](Dice& dice) {
        Scene scene = randomScene(dice, 18);
        scene.options.heuristic = Heuristic::Zero;
        scene.options.movement.cornerCutting = CornerCutting::Never;
        const int size = scene.options.agentSize = 1 + dice.below(3);
        Scene shrunk = scene;
        for (const Cell cell : cellsOf(scene.grid))
            if (!squareIsFree(scene.grid, cell.x, cell.y, size))
                shrunk.grid.set(cell, Terrain::wall());
        const SearchResult result = solve(scene);
        const double shortest = ReferenceDistances(shrunk, scene.goal).from(scene.start);
        REQUIRE(result.found() == (shortest != kUnreachable && shrunk.grid.isFree(scene.start)));
        if (!result.found()) return;
        CHECK(result.cost == Approx(shortest));

        const Path corners = smoothPath(prepared(scene), result.path);
        CHECK(corners.front() == scene.start);
        CHECK(corners.back() == scene.goal);
        for (std::size_t i = 1; i < corners.size(); ++i) {
            const Cell along = corners[i] - corners[i - 1];
            shortcuts +=
                along.x != 0 && along.y != 0 && std::abs(along.x) != std::abs(along.y) ? 1 : 0;
            for (int part = 0; part <= 200; ++part)
                REQUIRE(squareIsFree(scene.grid, corners[i - 1].x + along.x * part / 200.0,
                                     corners[i - 1].y + along.y * part / 200.0, size));
        }
    });
    if (!kRunsEverySeed) return;
    CHECK(shortcuts > 20);
}

TEST_CASE("a budget ends the search, and a partial path leads to the nearest cell expanded") {
    forEachSeed(600, [](Dice& dice) {
        Scene scene = randomScene(dice);
        randomizeSearch(dice, scene.options);
        const SearchResult unlimited = solve(scene);
        const auto budget = static_cast<std::uint64_t>(dice.below(12));
        scene.options.maxExpansions = budget;
        scene.options.partial = true;
        Recording recording(scene);
        while (recording.search.status() == Status::Running)
            recording.resume(1 + static_cast<std::uint64_t>(dice.below(4)));
        const SearchResult result = recording.search.result();
        CHECK(result.status ==
              (unlimited.expanded > budget ? Status::BudgetSpent : unlimited.status));
        CHECK(result.expanded == std::min(budget, unlimited.expanded));
        scene.options.heuristic = Heuristic::Octile;
        REQUIRE(!result.path.empty());
        CHECK(result.cost == Approx(referencePathCost(scene, result.path)));
        for (const Cell cell : recording.order())
            CHECK(referenceEstimate(scene, result.path.back()) <=
                  referenceEstimate(scene, cell) + 1e-9);
    });
}

TEST_CASE("a partial path goes up to a goal that is a wall") {
    Scene scene = sceneOf("S..#", "--partial");
    scene.goal = {3, 0};
    CHECK(solve(scene).status == Status::GoalBlocked);
    CHECK(solve(scene).path.back() == Cell{2, 0});
}

TEST_SUITE_END();

} // namespace pathscope::test
