#include "pathscope/search/detail/expanders/tuned_searches.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "support/random_world.hpp"
#include "support/recording.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("search");

namespace {

/// Nodes on whole coordinates, so that F often ties, and a hub with more edges than one batch.
Scene randomHubGraph(Dice& dice) {
    const int count = 80 + dice.below(100);
    const auto anyNode = [&] { return static_cast<std::uint32_t>(dice.below(count)); };
    std::vector<GraphNode> nodes;
    std::vector<GraphEdge> edges;
    for (std::uint32_t node = 0; std::ssize(nodes) < count; ++node) {
        nodes.push_back({concat(node), {1.0 * dice.below(12), 1.0 * dice.below(12)}});
        edges.insert(edges.end(), {{0, node, 9}, {node, anyNode()}, {node, anyNode()}});
    }
    Scene scene;
    scene.grid = Grid::fromGraph(valueOf(Graph::make(std::move(nodes), std::move(edges))));
    scene.start = Graph::cellOf(anyNode());
    scene.goal = Graph::cellOf(anyNode());
    return scene;
}

} // namespace

TEST_CASE("the tuned expanders of hexes and graphs give exactly the events of the general one") {
    int withLevels = 0;
    int graphs = 0;
    Recording tuned(sceneOf("SG"));
    forEachSeed(1200, [&](Dice& dice) {
        Scene scene =
            dice.below(8) == 0 ? randomHubGraph(dice) : randomWorld(dice, dice.pick({6, 30}));
        SearchOptions& options = scene.options;
        options.edges.clear();
        options.movement.turnCost = 0;
        if (scene.grid.graph() == nullptr)
            options.movement.hex = static_cast<HexLayout>(1 + dice.below(5));
        if (dice.below(2) == 0) randomizeSearch(dice, options);
        if (dice.below(2) == 0) options.heuristic.reset();
        if (dice.below(8) == 0)
            options.heuristic =
                dice.pick({Heuristic::Landmarks, Heuristic::Links, Heuristic::Perfect});
        if (dice.below(3) == 0) options.ties = TieRule::Oldest;
        if (dice.below(8) == 0) options.algorithm = Algorithm::Dijkstra;
        if (dice.below(8) == 0) options.maxExpansions = static_cast<std::uint64_t>(dice.below(20));
        options.partial = dice.below(4) == 0;

        const PreparedMap map = prepared(scene);
        const PreparedMap plainMap(valueOf(prepare(scene.grid, options, {Tuning::Plain})));
        REQUIRE(hasTunedWorld(*map.data()));
        REQUIRE(!hasTunedWorld(*plainMap.data()));
        withLevels += map.data()->levels ? 1 : 0;
        graphs += scene.grid.graph() != nullptr ? 1 : 0;

        Recording plain(scene, plainMap);
        tuned.start(scene, map);
        while (tuned.search.status() == Status::Running)
            tuned.resume(static_cast<std::uint64_t>(dice.below(40)));
        REQUIRE(tuned.events() == plain.resume().events());
        const SearchResult unrecorded = solve(scene);
        CHECK(unrecorded.path == plain.search.result().path);
        CHECK(unrecorded.cost == plain.search.result().cost);
    });
    if (!kRunsEverySeed) return;
    CHECK(withLevels > 100);
    CHECK(graphs > 200);
}

TEST_SUITE_END();

} // namespace pathscope::test
