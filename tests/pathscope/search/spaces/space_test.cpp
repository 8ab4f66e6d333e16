#include "pathscope/search/detail/prepared.hpp"
#include "support/random_scene.hpp"
#include "support/reference.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("search");

TEST_CASE("a space judges every step as the reference does, and lists exactly the legal ones") {
    forEachSeed(200, [](Dice& dice) {
        const Scene scene = randomScene(dice, 7);
        const PreparedMap map = prepared(scene);
        const Space& space = *map.data()->space;
        ArcBuffer buffer;
        for (const Cell from : cellsOf(scene.grid)) {
            if (!scene.grid.isFree(from)) continue;
            std::size_t legal = 0;
            for (const Cell to : cellsAround(from)) {
                const Judgment step = space.judge(space.nodeAt(from), to);
                REQUIRE(static_cast<bool>(step) ==
                        (referenceStep(scene, from, to) != kUnreachable));
                if (!step) continue;
                ++legal;
                REQUIRE(map.data()->scale.toCost(step.arc.cost) ==
                        Approx(referenceStep(scene, from, to)));
                const auto incoming = space.edgesInto(step.arc.node, buffer);
                const auto back = std::ranges::find(incoming, space.nodeAt(from), &Arc::node);
                REQUIRE(back != incoming.end());
                REQUIRE(back->cost == step.arc.cost);
            }
            REQUIRE(space.edgesFrom(space.nodeAt(from), buffer).size() == legal);
        }
    });
}

TEST_CASE("the ground truth is the reference's, whether flooded or resumed cell by cell") {
    TrueCosts resumed;
    forEachSeed(300, [&](Dice& dice) {
        const Scene scene = randomScene(dice, 9);
        const auto map = prepared(scene).data();
        const ReferenceDistances reference(scene, scene.goal);
        const auto flooded =
            TrueCosts::flood(map->space, {&scene.goal, 1}, SearchSide::Forward, {});
        REQUIRE(resumed.aim(map->space, {scene.start, scene.goal}));
        for (const Cell cell : cellsOf(scene.grid)) {
            const auto cost = resumed.settle(cell);
            REQUIRE(cost == flooded->from(cell));
            REQUIRE(cost.has_value() == (reference.from(cell) != kUnreachable));
            if (!cost) continue;
            REQUIRE(map->scale.toCost(*cost) == Approx(reference.from(cell)));
            REQUIRE(referencePathCost(scene, resumed.pathFrom(map->space->nodeAt(cell))) ==
                    Approx(reference.from(cell)));
        }
    });
}

TEST_SUITE_END();

} // namespace pathscope::test
