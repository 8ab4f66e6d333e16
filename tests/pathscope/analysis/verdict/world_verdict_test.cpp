#include "pathscope/analysis/detail/truth/fewest_turns.hpp"
#include "pathscope/analysis/detail/verdict/detour.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/spaces/legs.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "support/random_scene.hpp"
#include "support/random_world.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"
#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace pathscope::test {

TEST_SUITE_BEGIN("analysis");

namespace {

Diagnosis diagnoseWorld(const Scene& scene) {
    Progress progress;
    return valueOf(
        diagnose(scene.grid, scene.onMap(scene.options), {scene.start, scene.goal}, progress));
}

std::optional<Finding> findingOfKind(const Scene& scene, FindingKind kind) {
    for (const Finding& finding : diagnoseWorld(scene).findings)
        if (finding.kind == kind) return finding;
    return std::nullopt;
}

std::string verdictOn(const Scene& scene, FindingKind kind) {
    const auto finding = findingOfKind(scene, kind);
    return finding
               ? concat(nameOf(finding->severity), ": ", finding->headline, ". ", finding->message)
               : "none";
}

Scene withFix(Scene scene, const Fix& fix) {
    scene.options = valueOf(withSettings(scene.options, fix.settings));
    scene.goal = fix.goal.value_or(scene.goal);
    return scene;
}

Scene openField(std::string_view flags) {
    Scene scene = sceneOf("SG", flags);
    scene.grid = valueOf(Grid::filled(14, 10));
    scene.goal = {13, 8};
    return scene;
}

void randomizeWorldSearch(Dice& dice, Scene& scene) {
    SearchOptions& options = scene.options;
    randomizeSearch(dice, options);
    if (dice.below(4) == 0)
        options.heuristic = dice.pick({Heuristic::Links, Heuristic::Landmarks, Heuristic::Perfect});
    if (options.movement.hex != HexLayout::None && dice.below(2) == 0)
        options.heuristic = Heuristic::Hex;
    if (dice.below(5) == 0) options.weight = dice.pick({0.05, 0.1, 8.0, 30.0});
    options.turnState = dice.pick({TurnState::Heading, TurnState::Cell});
    options.algorithm = dice.pick({Algorithm::AStar, Algorithm::AStar, Algorithm::AStar,
                                   Algorithm::AStar, Algorithm::Dijkstra, Algorithm::Greedy,
                                   Algorithm::BreadthFirst, Algorithm::Bidirectional});
    if (options.algorithm == Algorithm::Bidirectional) options.turnState = TurnState::Heading;
}

void checkIsShortest(const Scene& scene) {
    const SearchResult result = solve(scene);
    const double shortest = worldShortestCost(scene, scene.start, scene.goal);
    CHECK(result.found() == (shortest != kUnreachable));
    if (result.found()) CHECK(worldPathCost(scene, result.path) == Approx(shortest));
}

} // namespace

TEST_CASE("a correct setting draws no error in any world") {
    forEachSeed(300, [](Dice& dice) {
        Scene scene = randomWorld(dice);
        scene.options = shortestPathOptions(scene.options, scene.grid.data());
        if (dice.below(2) == 0) {
            scene.options.heuristic = dice.pick(
                {Heuristic::Zero, Heuristic::Links, Heuristic::Landmarks, Heuristic::Perfect});
            scene.options.weight = 1;
        }
        const bool hasRoute = worldShortestCost(scene, scene.start, scene.goal) != kUnreachable;
        const Diagnosis diagnosis = diagnoseWorld(scene);
        CHECK(std::ranges::count(diagnosis.findings, Cause::UnreachableGoal, &Finding::cause) ==
              (hasRoute ? 0 : 1));
        for (const Finding& finding : diagnosis.findings) {
            INFO(finding.message);
            CHECK(finding.severity == Severity::Advice);
            CHECK(finding.kind != FindingKind::WrongScale);
        }
    });
}

TEST_CASE("a search too large to record gets the verdict of a small one") {
    Scene scene = openField("--ties low-g");
    scene.grid = valueOf(Grid::filled(900, 400));
    scene.goal = {899, 399};
    CHECK_CONTAINS(verdictOn(scene, FindingKind::TieFlood), "the search expands 899 instead of");
}

TEST_CASE("in any world, every fix removes its finding and keeps its promise") {
    std::set<FindingKind> seen;
    forEachSeed(400, [&](Dice& dice) {
        Scene scene = randomWorld(dice, 7);
        randomizeWorldSearch(dice, scene);
        for (const Finding& finding : diagnoseWorld(scene).findings) {
            seen.insert(finding.kind);
            CHECK(!contains(finding.message, " 0%"));
            for (const Fix& fix : finding.fixes) {
                INFO(nameOf(finding.kind), ": ", finding.message, ' ', fix.help);
                Scene fixed = withFix(scene, fix);
                CHECK(!findingOfKind(fixed, finding.kind));
                checkIsShortest(fixed);
                // The promise is for any start, and for any goal unless it says otherwise.
                const std::vector<Cell> cells = cellsOf(fixed.grid);
                const Cell other =
                    cells[static_cast<std::size_t>(dice.below(static_cast<int>(cells.size())))];
                if (!fixed.grid.isFree(other)) continue;
                (contains(fix.help, "to this goal") ? fixed.start : fixed.goal) = other;
                checkIsShortest(fixed);
            }
        }
    });
    if (!kRunsEverySeed) return;
    using enum FindingKind;
    for (const FindingKind kind : {OtherRegion, OneWay, WrongScale, LinkShortcut, CheapTerrain,
                                   OneStateACell, EarlyStop, WeakHeuristic, LongerPath})
        CHECK_MESSAGE(seen.contains(kind), nameOf(kind));
}

TEST_CASE("on larger maps of squares, no fix raises its own finding again") {
    std::set<FindingKind> seen;
    forEachSeed(2250, [&](Dice& dice) {
        Scene scene = randomScene(dice, 24);
        SearchOptions& options = scene.options;
        if (dice.below(2) == 0) randomizeSearch(dice, options);
        options.ties = static_cast<TieRule>(dice.below(5));
        options.agentSize = dice.pick({1, 1, 1, 2, 3});
        options.algorithm =
            dice.pick({Algorithm::AStar, Algorithm::JumpPoints, Algorithm::ThetaStar});
        if (dice.below(6) == 0) scene.grid.set(scene.goal, *Terrain::withCost(9));
        if (!PreparedMap::prepare(scene.grid, options)) options.algorithm = Algorithm::AStar;
        for (const Finding& finding : diagnoseWorld(scene).findings) {
            seen.insert(finding.kind);
            for (const Fix& fix : finding.fixes)
                CHECK_MESSAGE(!findingOfKind(withFix(scene, fix), finding.kind), finding.message,
                              ' ', fix.help);
        }
    });
    if (!kRunsEverySeed) return;
    CHECK((seen.contains(FindingKind::Zigzag) && seen.contains(FindingKind::TieFlood)));
}

TEST_CASE("the path of fewest turns is what a tiny turn cost finds, from any state of the truth") {
    forEachSeed(300, [](Dice& dice) {
        Scene scene = randomWorld(dice);
        scene.options.movement.turnCost = 0;
        const Diagnosis diagnosis = diagnoseWorld(scene);
        if (scene.grid.graph() != nullptr || !diagnosis.shortestCost) return;
        Scene turning = scene;
        turning.options.movement.turnCost = 1e-6;
        const double best = worldShortestCost(turning, scene.start, scene.goal);

        TrueCosts aimed;
        REQUIRE(aimed.aim(diagnosis.map->space, diagnosis.query));
        if (dice.below(4) > 0) aimed.settle(scene.start);
        for (const TrueCosts* truth : {&std::as_const(aimed), &diagnosis.truth})
            CHECK(std::abs(worldPathCost(turning,
                                         fewestTurnsPath(*diagnosis.map, *truth, diagnosis.query)) -
                           best) < 1e-7);
    });
}

TEST_CASE("in any world, a detour is a legal route through its cell at the cost that it states") {
    forEachSeed(200, [](Dice& dice) {
        Scene scene = randomWorld(dice, 7);
        randomizeWorldSearch(dice, scene);
        const Diagnosis diagnosis = diagnoseWorld(scene);
        const Cell cell{dice.below(scene.grid.width()), dice.below(scene.grid.height())};
        Progress progress;
        const Detour detour = findDetour(scene.grid, diagnosis, cell, progress);
        CHECK(!detour.reason.empty());
        if (!diagnosis.result.found() || !scene.grid.isFree(cell)) return;
        const double legs = worldShortestCost(scene, scene.start, cell) +
                            worldShortestCost(scene, cell, scene.goal);
        REQUIRE(detour.route.empty() == (legs >= kUnreachable));
        if (detour.route.empty()) return;
        CHECK(std::ranges::count(detour.route, cell) > 0);
        CHECK(worldPathCost(scene, detour.route) == Approx(detour.cost));
        CHECK(detour.cost <= legs + scene.options.movement.turnCost + 1e-6);
    });
}

TEST_CASE("the classic hex mistakes are named") {
    CHECK(!diagnoseWorld(openField("--hex odd-r")).hasErrors());
    CHECK_CONTAINS(
        verdictOn(openField("--hex odd-r --heuristic manhattan"), FindingKind::SquareFormula),
        "error: A formula for squares, on hexes. H is 10 x Manhattan.");
    Scene scene = openField("--hex odd-r");
    const auto typeDistanceFor = [&](HexLayout layout) {
        scene.options.customHeuristic = [layout](const HeuristicInput& in) {
            return in.straight * hexDistance(layout, in.cell, in.goal);
        };
        return verdictOn(scene, FindingKind::WrongHexLayout);
    };
    CHECK(typeDistanceFor(HexLayout::OddR) == "none");
    CHECK_CONTAINS(typeDistanceFor(HexLayout::EvenR), "error: H is for another hex layout");
    CHECK_CONTAINS(typeDistanceFor(HexLayout::Axial), "for axial, and this map is odd-r");
    scene.options.customHeuristic = [](const HeuristicInput& in) {
        return 10 * std::hypot(in.cell.x - in.goal.x, in.cell.y - in.goal.y);
    };
    CHECK_CONTAINS(verdictOn(scene, FindingKind::SquareFormula), "H is 10 x Euclidean.");
}

TEST_CASE("the link that H overlooks is named, and cheap ground is not blamed for it") {
    Scene scene = openField("--heuristic octile --edge '0,5 13,7 4' --edge '5,5 6,9 500'");
    scene.grid.set({13, 0}, *Terrain::withCost(0.9));
    CHECK_CONTAINS(verdictOn(scene, FindingKind::LinkShortcut),
                   "the link from 0,5 to 13,7, which costs only 4.");
    CHECK(verdictOn(scene, FindingKind::CheapTerrain) == "none");
    CHECK(withFix(scene, findingOfKind(scene, FindingKind::LinkShortcut)->fixes.at(0))
              .options.heuristic == Heuristic::Links);

    Scene graph;
    graph.grid = Grid::fromGraph(valueOf(Graph::make(
        {{"gate", {0, 0}}, {"lift", {0, 3}}, {"keep", {4, 0}}}, {{0, 2}, {0, 1}, {1, 2, 0.5}})));
    graph.goal = Graph::cellOf(2);
    graph.options.heuristic = Heuristic::Euclidean;
    CHECK_CONTAINS(verdictOn(graph, FindingKind::LinkShortcut),
                   "the edge from lift to keep, which costs only 0.5.");
    CHECK_CONTAINS(verdictOn(graph, FindingKind::Overestimate), "on 2 nodes");
}

TEST_CASE("roads are blamed for what they do, not a formula that is 1% too high") {
    const Scene scene = sceneOf("S,1,1,1,G\n0.1,0.1,0.1,0.1,0.1", "--heuristic euclidean");
    CHECK(diagnoseWorld(scene).findings.at(0).cause == Cause::CheapTerrain);
}

TEST_CASE("a goal that cannot be reached is explained by what divides it from the start") {
    CHECK_CONTAINS(verdictOn(sceneOf("S..G", "--edge '1,0 2,0 blocked'"), FindingKind::OneWay),
                   "from 2,0 on the goal's side to 1,0 on the start's, and none leads back. The "
                   "search floods the 2 cells");
    const auto region = [](std::string_view map, std::string_view flags) {
        return verdictOn(sceneOf(map, flags), FindingKind::OtherRegion);
    };
    CHECK_CONTAINS(region("S..G", "--edge '1,0 2,0 blocked' --edge '2,0 1,0 blocked'"),
                   "Only blocked edges");
    CHECK_CONTAINS(region(".S.#G", "--edge '1,0 0,0 blocked'"), "floods the 2 cells");
    CHECK_CONTAINS(region("S#\n#G", ""), "Only the corner rule divides");
    CHECK_CONTAINS(region("S#\n#G", "--moves 4"), "No route joins");
    CHECK_CONTAINS(region("S..#G..\n.......\n.......", "--agent-size 3"),
                   "Only the agent's size divides the start from the goal: an agent of size 2");
}

TEST_CASE("a staircase is advice, and a tiny turn cost straightens it") {
    const Scene scene = openField("--moves 4 --ties straight");
    CHECK_CONTAINS(verdictOn(scene, FindingKind::Zigzag), "an equally short path has 1.");
    const Path path =
        solve(withFix(scene, findingOfKind(scene, FindingKind::Zigzag)->fixes.at(0))).path;
    CHECK(countTurns(path) == 1);
    CHECK(path.size() == solve(scene).path.size());
    for (const char* calm : {"keep", "hexes", "ledges", "waypoints"})
        CHECK_MESSAGE(diagnoseWorld(valueOf(makeBuiltIn(calm))).findings.empty(),
                      std::string(calm));
}

TEST_CASE("a path that circles a costly goal is explained") {
    Scene scene = sceneOf("S..\n...\n..G");
    CHECK(verdictOn(scene, FindingKind::CostlyGoal) == "none");
    scene.grid.set(scene.goal, *Terrain::withCost(9));
    CHECK_CONTAINS(verdictOn(scene, FindingKind::CostlyGoal), "The diagonal from 1,1 costs 126");
    CHECK(solve(withFix(scene, findingOfKind(scene, FindingKind::CostlyGoal)->fixes.at(0)))
              .path.size() == 3);
}

TEST_CASE("an excess too small for two decimals is not called 0%") {
    const Scene scene = sceneOf("S,1.00004,G\n1,1,1", "--algorithm bfs --costs 10,10");
    CHECK_CONTAINS(diagnoseWorld(scene).describePath(), "0.002% more");
}

TEST_SUITE_END();

} // namespace pathscope::test
