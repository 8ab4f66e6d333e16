#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/analysis/detail/verdict/detour.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include "pathscope/analysis/detail/verdict/step_report.hpp"
#include "support/random_world.hpp"
#include "support/recording.hpp"
#include "support/testing.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("search");

TEST_CASE(
    "in every world, each exact algorithm and heuristic finds the reference's shortest cost") {
    int found = 0;
    forEachSeed(700, [&](Dice& dice) {
        Scene scene = randomWorld(dice);
        const double shortest = worldShortestCost(scene, scene.start, scene.goal);
        const SearchOptions safe = shortestPathOptions(scene.options, scene.grid.data());
        found += shortest != kUnreachable ? 1 : 0;
        for (const std::string_view algorithm : {"astar", "bidirectional"}) {
            for (const std::string_view flags :
                 {"", "--heuristic zero", "--heuristic links --weight 1",
                  "--landmarks 3 --weight 1", "--heuristic perfect --weight 1"}) {
                CAPTURE(concat(algorithm, ' ', flags));
                scene.options = valueOf(withSettings(
                    safe, valueOf(parseFlags(concat("--algorithm ", algorithm, ' ', flags)))));
                scene.options.ties = static_cast<TieRule>(dice.below(5));
                const SearchResult result = solve(scene);
                REQUIRE(result.status ==
                        (shortest == kUnreachable ? Status::NoPath : Status::Found));
                if (!result.found()) continue;
                REQUIRE(result.cost == Approx(shortest).epsilon(1e-7));
                REQUIRE(worldPathCost(scene, result.path) == Approx(shortest).epsilon(1e-7));
                CHECK(result.path.front() == scene.start);
                CHECK(result.path.back() == scene.goal);
            }
        }
    });
    if (!kRunsEverySeed) return;
    CHECK(found > 350);
}

TEST_CASE(
    "in every world, any setting gives a legal path at the cost it reports, however it is sliced") {
    Recording sliced(sceneOf("SG"));
    forEachSeed(700, [&](Dice& dice) {
        Scene scene = randomWorld(dice);
        randomizeSearch(dice, scene.options);
        scene.options.algorithm = static_cast<Algorithm>(dice.below(5));
        const bool isTwoSided = scene.options.algorithm == Algorithm::Bidirectional;
        scene.options.turnState =
            !isTwoSided && dice.below(3) == 0 ? TurnState::Cell : TurnState::Heading;
        scene.options.partial = !isTwoSided && dice.below(3) == 0;
        sliced.start(scene, prepared(scene));
        while (sliced.search.status() == Status::Running)
            sliced.resume(static_cast<std::uint64_t>(dice.below(6)));
        REQUIRE(sliced.events() == Recording(scene).resume().events());

        const SearchResult result = sliced.search.result();
        REQUIRE(result.found() ==
                (worldShortestCost(scene, scene.start, scene.goal) != kUnreachable));
        if (!result.path.empty())
            CHECK(result.cost == Approx(worldPathCost(scene, result.path)).epsilon(1e-7));
        if (!result.found() || isTwoSided) return;
        const Trace& trace = sliced.trace;
        CHECK(trace.pathTo(scene.goal, trace.steps()) == result.path);
        for (const Cell cell : cellsOf(scene.grid)) {
            REQUIRE(trace.inspect(cell, trace.steps()).state == sliced.search.inspect(cell).state);
            REQUIRE(trace.inspect(cell, trace.steps()).g == Approx(sliced.search.inspect(cell).g));
        }
    });
}

TEST_CASE("in every world, the ground truth, the regions and the detours are the reference's") {
    forEachSeed(250, [](Dice& dice) {
        Scene scene = randomWorld(dice, 6);
        scene.options.heuristic =
            dice.pick({Heuristic::Links, Heuristic::Landmarks, Heuristic::Perfect});
        Progress progress;
        const Diagnosis diagnosis =
            valueOf(diagnose(scene.grid, scene.options, {scene.start, scene.goal}, progress));
        CHECK(diagnosis.heuristic.overestimatedCells == 0);
        CHECK(diagnosis.heuristic.inconsistentEdges == 0);
        const auto regionOf = [&](Cell cell) {
            return diagnosis.regions.labels[scene.grid.data().indexOf(cell)];
        };
        for (const Cell cell : cellsOf(scene.grid)) {
            if (!scene.grid.isFree(cell) || dice.below(3) > 0) continue;
            const double remaining = worldShortestCost(scene, cell, scene.goal);
            REQUIRE(diagnosis.remainingFrom(cell).value_or(-1) ==
                    Approx(remaining == kUnreachable ? -1 : remaining));
            CHECK((regionOf(cell) == regionOf(scene.goal)) ==
                  (remaining + worldShortestCost(scene, scene.goal, cell) != kUnreachable));
            const Detour detour = findDetour(scene.grid, diagnosis, cell, progress);
            const double apart = worldShortestCost(scene, scene.start, cell) + remaining;
            REQUIRE(detour.route.empty() == (apart == kUnreachable));
            if (detour.route.empty()) continue;
            CHECK(detour.cost == Approx(worldPathCost(scene, detour.route)));
            CHECK(detour.cost <= apart + scene.options.movement.turnCost + 1e-6);
        }
    });
}

TEST_CASE("in every world, a step's report lists the open events that it caused") {
    forEachSeed(200, [](Dice& dice) {
        Scene scene = randomWorld(dice, 6);
        scene.options.turnState = dice.pick({TurnState::Heading, TurnState::Cell});
        const PreparedMap map = prepared(scene);
        Recording recording(scene, map);
        const Trace& trace = recording.resume().trace;
        for (Step step = 1; step <= trace.steps(); ++step) {
            OpenId id = trace.opensThrough(step - 1);
            for (const NeighborReport& report : reportStep(trace, step, *map.data())) {
                if (report.fate > NeighborFate::Reopened) continue;
                REQUIRE(id < trace.opensThrough(step));
                REQUIRE(report.neighbor.cell == trace.cellOf(id));
                REQUIRE(report.offered == Approx(trace.gOf(id++)));
            }
            REQUIRE(id == trace.opensThrough(step));
        }
    });
}

TEST_CASE("edges survive being written as flags, and bad ones are named") {
    forEachSeed(100, [](Dice& dice) {
        const Scene scene = randomWorld(dice);
        CHECK(optionsOf(formatFlags(differences({}, scene.options))).edges == scene.options.edges);
    });
    CHECK(optionsOf("--edge '(3, 1) -> (4, 1) Blocked'").edges ==
          std::vector<Edge>{{{3, 1}, {4, 1}, {}}});
    const auto problem = [](std::string_view edge) {
        Scene scene = sceneOf("S.#G");
        const auto set = setOption(scene.options, "edge", edge);
        return set ? errorOf(checkEdges(scene.grid.data(), scene.options)) : errorOf(set);
    };
    CHECK(problem("0,0 3,0 0") == "no error");
    CHECK_CONTAINS(problem("0,0 3,0 -2"), "is negative");
    CHECK_CONTAINS(problem("0,0 2,0 5"), "into the wall at 2,0");
    CHECK_CONTAINS(problem("0,0 4,0 5"), "4,0 outside the map");
    CHECK_CONTAINS(problem("0,0 3,0 blocked"), "not neighbors");
    CHECK_CONTAINS(problem("0,0 gate 5"), "\"gate\" is not a cell");
}

TEST_CASE("a graph names a repeated id, a negative cost and an edge to no node") {
    CHECK_CONTAINS(errorOf(Graph::make({{"a", {}}, {"b", {}}, {"a", {}}}, {})),
                   "node 3 repeats the id \"a\" of node 1");
    CHECK_CONTAINS(errorOf(Graph::make({{"a", {}}, {"b", {}}}, {{0, 1}, {1, 0, -3}})),
                   "edge 2, from \"b\" to \"a\", has the negative cost -3");
    CHECK_CONTAINS(errorOf(Graph::make({{"a", {}}}, {{0, 1}})), "edge 1 names position 1");
    const Graph graph =
        valueOf(Graph::make({{"a", {}}, {"b", {3, 4}}}, {{0, 1, 9}, {0, 0}, {0, 1}, {0, 1, 7}}));
    REQUIRE(graph.edges().size() == 1);
    CHECK(graph.costOf(graph.edges()[0]) == 5);
}

TEST_CASE("jump point search and Theta* refuse the worlds that they cannot honor") {
    for (const std::string_view algorithm : {"jps", "theta"})
        for (const std::string_view world :
             {"--hex axial", "--turn-cost 1", "--edge '0,0 1,0 blocked'"}) {
            const Scene scene = sceneOf("S.G", concat("--algorithm ", algorithm, ' ', world));
            CHECK_CONTAINS(errorOf(PreparedMap::prepare(scene.grid, scene.options)), "A* can");
        }
}

TEST_SUITE_END();

} // namespace pathscope::test
