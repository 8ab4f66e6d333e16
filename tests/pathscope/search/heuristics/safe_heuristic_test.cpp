#include "pathscope/search/detail/heuristics/safe_heuristic.hpp"

#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/pathfinder.hpp"
#include "support/random_world.hpp"
#include "support/testing.hpp"
#include <cmath>

namespace pathscope::test {

TEST_SUITE_BEGIN("search");

TEST_CASE("with no heuristic named, every path is the shortest, whatever the roads and links") {
    int fooledFormulas = 0;
    forEachSeed(600, [&](Dice& dice) {
        Scene scene = randomWorld(dice);
        for (int road = dice.below(12); road > 0; --road) {
            const Cell cell{dice.below(scene.grid.width()), dice.below(scene.grid.height())};
            if (scene.grid.isFree(cell) && scene.options.movement.terrainRule != TerrainRule::Added)
                scene.grid.set(cell, *Terrain::withCost(0.1 * (1 + dice.below(9))));
        }
        const double shortest = worldShortestCost(scene, scene.start, scene.goal);
        if (shortest == kUnreachable) return;
        scene.options = worldOf(scene.options);
        for (const Algorithm algorithm : {Algorithm::Bidirectional, Algorithm::AStar}) {
            scene.options.algorithm = algorithm;
            REQUIRE(solve(scene).cost == Approx(shortest).epsilon(1e-7));
        }
        scene.options.heuristic = usualFormula(scene.options.movement, scene.grid.data());
        fooledFormulas += solve(scene).cost > shortest * 1.001 ? 1 : 0;
    });
    if (!kRunsEverySeed) return;
    CHECK(fooledFormulas > 10);
}

TEST_CASE("the default stays the usual formula wherever that is safe") {
    const auto defaultOn = [](std::string_view map, std::string_view flags) {
        return prepared(sceneOf(map, flags)).options().chosenHeuristic();
    };
    CHECK(defaultOn("S5.\n..G", "--costs 1,sqrt2") == Heuristic::Octile);
    CHECK(defaultOn("S5.\n..G", "--moves 4") == Heuristic::Manhattan);
    CHECK(defaultOn("S5.\n..G", "--hex odd-r") == Heuristic::Hex);
    CHECK(defaultOn("S..\n..G", "--edges '0,0 1,0 blocked; 0,0 2,1 24'") == Heuristic::Octile);
    CHECK(defaultOn("S..\n..G", "--edge '0,0 2,1 23'") == Heuristic::Links);
    CHECK(defaultOn("S..\n..G", "--costs 10,25") == Heuristic::Links);
    CHECK(defaultOn("S..\n..G", "--edge '0,0 2,1 23' --heuristic octile") == Heuristic::Octile);
    CHECK(defaultOn("S..\n..G", "--heuristic zero --heuristic auto") == Heuristic::Octile);
}

TEST_CASE("a graph with too many cheap edges to list is still searched safely") {
    forEachSeed(10, [](Dice& dice) {
        std::vector<GraphNode> nodes;
        std::vector<GraphEdge> edges;
        nodes.reserve(40);
        for (std::uint32_t node = 0; node < 40; ++node)
            nodes.push_back({concat(node), {1.0 * dice.below(100), 1.0 * dice.below(100)}});
        for (std::uint32_t from = 0; from < 40; ++from)
            for (std::uint32_t to = 0; to < 40; ++to) {
                const GraphPoint offset = nodes[to].at - nodes[from].at;
                if (dice.below(3) == 0)
                    edges.push_back(
                        {from, to,
                         std::hypot(offset.x, offset.y) * (0.5 + 0.001 * dice.below(50))});
            }
        Scene scene;
        scene.grid = Grid::fromGraph(valueOf(Graph::make(nodes, edges)));
        scene.goal = Graph::cellOf(39);
        CHECK(solve(scene).cost == Approx(worldShortestCost(scene, scene.start, scene.goal)));
    });
}

TEST_CASE("the library's pathfinder takes a road") {
    Pathfinder pathfinder = valueOf(Pathfinder::fromText("1,1,1,1,1,1\n0.1,0.1,0.1,0.1,0.1,0.1"));
    CHECK(pathfinder.findPath({0, 0}, {5, 0}).cost == Approx(15.4));
}

TEST_SUITE_END();

} // namespace pathscope::test
