#include "pathscope/search/detail/prepared.hpp"
#include "support/random_scene.hpp"
#include "support/recording.hpp"
#include "support/reference.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("search");

TEST_CASE("with an H that never overestimates, the path is as short as Dijkstra's") {
    forEachSeed(1500, [](Dice& dice) {
        Scene scene = randomScene(dice);
        const MovementRules& rules = scene.options.movement;
        scene.options.ties = static_cast<TieRule>(dice.below(5));
        const bool oddDiagonal =
            rules.diagonal < rules.straight || rules.diagonal > 2 * rules.straight;
        if (oddDiagonal) scene.options.heuristic = Heuristic::Zero;
        for (const Cell cell : cellsOf(scene.grid))
            if (scene.grid.isFree(cell))
                scene.options.weight = std::min(scene.options.weight, scene.grid.at(cell).cost());

        const SearchResult result = solve(scene);
        const double shortest = ReferenceDistances(scene, scene.goal).from(scene.start);
        REQUIRE(result.status == (shortest == kUnreachable ? Status::NoPath : Status::Found));
        if (result.found()) CHECK(result.cost == Approx(shortest).epsilon(1e-9));
    });
}

TEST_CASE("under any options, cells are taken in a textbook A*'s order and the path is legal") {
    forEachSeed(3000, [](Dice& dice) {
        Scene scene = randomScene(dice, 12);
        randomizeSearch(dice, scene.options);
        Recording recording(scene);
        REQUIRE(recording.resume().order() == referenceOrder(scene));
        const SearchResult result = recording.search.result();
        if (!result.found()) return;
        CHECK(result.path.front() == scene.start);
        CHECK(result.path.back() == scene.goal);
        CHECK(result.cost == Approx(referencePathCost(scene, result.path)).epsilon(1e-9));
    });
}

TEST_CASE("any slicing of a reused search gives the events of one fresh run") {
    Recording sliced(sceneOf("SG"));
    forEachSeed(800, [&](Dice& dice) {
        Scene scene = randomScene(dice, 8);
        randomizeSearch(dice, scene.options);
        sliced.start(scene, prepared(scene));
        while (sliced.search.status() == Status::Running)
            sliced.resume(static_cast<std::uint64_t>(dice.below(6)));
        REQUIRE(sliced.events() == Recording(scene).resume().events());
        CHECK(sliced.search.expanded() == solve(scene).expanded);
    });
}

TEST_CASE("the tuned open lists give exactly the events of a plain heap") {
    int withLevels = 0;
    forEachSeed(600, [&](Dice& dice) {
        Scene scene = randomScene(dice, dice.pick({10, 40, 110}));
        if (dice.below(3) > 0) randomizeSearch(dice, scene.options);
        const PreparedMap plain(valueOf(prepare(scene.grid, scene.options, {Tuning::Plain})));
        withLevels += prepared(scene).data()->levels ? 1 : 0;
        REQUIRE(Recording(scene).resume(20'000).events() ==
                Recording(scene, plain).resume(20'000).events());
    });
    if (!kRunsEverySeed) return;
    CHECK(withLevels > 60);
}

TEST_SUITE_END();

} // namespace pathscope::test
