#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/trace/detail/open_set.hpp"
#include "support/random_scene.hpp"
#include "support/recording.hpp"
#include "support/reference.hpp"

#include <cmath>

namespace pathscope::test {

TEST_SUITE_BEGIN("search");

namespace {

Scene plainGround(Dice& dice, int largestSide) {
    Scene scene = randomScene(dice, largestSide);
    for (const Cell cell : cellsOf(scene.grid))
        if (scene.grid.isFree(cell)) scene.grid.set(cell, {});
    scene.options.movement.moves = Moves::Eight;
    return scene;
}

void makeSafe(Dice& dice, Scene& scene) {
    scene.options.heuristic = dice.pick({Heuristic::Octile, Heuristic::Euclidean, Heuristic::Zero,
                                         Heuristic::Landmarks, Heuristic::Perfect});
    scene.options.landmarks = 1 + dice.below(5);
    scene.options.weight =
        std::min(1.0, roundWeightDown(provablyConsistentWeight(scene.options, scene.grid.data())));
    scene.options.ties = static_cast<TieRule>(dice.below(5));
    scene.options.reopen = dice.below(2) == 0;
}

/// Returns whether there is a path, after checking that the search agrees and that its path is
/// legal.
bool checkPath(const Scene& scene, const SearchResult& result, double shortest) {
    REQUIRE(result.status == (shortest == kUnreachable ? Status::NoPath : Status::Found));
    if (!result.found()) return false;
    CHECK(result.path.front() == scene.start);
    CHECK(result.path.back() == scene.goal);
    CHECK(result.cost == Approx(referencePathCost(scene, result.path)).epsilon(1e-9));
    return true;
}

void checkShortest(const Scene& scene) {
    const double shortest = ReferenceDistances(scene, scene.goal).from(scene.start);
    if (const SearchResult result = solve(scene); checkPath(scene, result, shortest))
        CHECK(result.cost == Approx(shortest).epsilon(1e-9));
}

/// Any algorithm that can run, under any options.
Scene anySearch(Dice& dice) {
    for (;;) {
        Scene scene = dice.below(2) == 0 ? plainGround(dice, 12) : randomScene(dice, 12);
        randomizeSearch(dice, scene.options);
        scene.options.algorithm = static_cast<Algorithm>(dice.below(7));
        if (PreparedMap::prepare(scene.grid, scene.options)) return scene;
    }
}

} // namespace

TEST_CASE("A*, Dijkstra and bidirectional A* are shortest under every safe heuristic") {
    forEachSeed(3000, [](Dice& dice) {
        Scene scene = randomScene(dice);
        scene.options.algorithm = dice.pick({Algorithm::AStar, Algorithm::Dijkstra,
                                             Algorithm::Bidirectional, Algorithm::Bidirectional});
        makeSafe(dice, scene);
        checkShortest(scene);
    });
}

TEST_CASE("jump point search is shortest under every corner rule, across word boundaries") {
    forEachSeed(4000, [](Dice& dice) {
        Scene scene = plainGround(dice, dice.below(200) == 0 ? 150 : 14);
        scene.options.algorithm = Algorithm::JumpPoints;
        scene.options.movement.straight = 10;
        scene.options.movement.diagonal = dice.pick({14, 14, 10, 20, 11, 19});
        makeSafe(dice, scene);
        checkShortest(scene);
    });
}

TEST_CASE("breadth-first search finds the fewest moves, and reports what they cost") {
    forEachSeed(500, [](Dice& dice) {
        Scene scene = randomScene(dice);
        scene.options.algorithm = Algorithm::BreadthFirst;
        Scene moves = scene;
        for (const Cell cell : cellsOf(scene.grid))
            if (scene.grid.isFree(cell)) moves.grid.set(cell, {});
        moves.options.movement.straight = moves.options.movement.diagonal = 1;
        const double fewest = ReferenceDistances(moves, scene.goal).from(scene.start);
        if (const SearchResult result = solve(scene); checkPath(scene, result, fewest))
            CHECK(std::ssize(result.path) - 1 == fewest);
    });
}

TEST_CASE("under any options, an algorithm gives a legal path whenever there is one") {
    forEachSeed(3000, [](Dice& dice) {
        const Scene scene = anySearch(dice);
        if (scene.options.algorithm != Algorithm::ThetaStar)
            checkPath(scene, solve(scene), ReferenceDistances(scene, scene.goal).from(scene.start));
    });
}

TEST_CASE("Theta*'s lines are clear, cost their length and never lose to the grid") {
    forEachSeed(800, [](Dice& dice) {
        Scene scene = plainGround(dice, 20);
        const CornerCutting corners = scene.options.movement.cornerCutting;
        scene.options = optionsOf("--algorithm theta --costs 1,sqrt2 --heuristic euclidean");
        scene.options.movement.cornerCutting = corners;
        const SearchResult result = solve(scene);
        const double shortest = ReferenceDistances(scene, scene.goal).from(scene.start);
        REQUIRE(result.found() == (shortest != kUnreachable));
        double length = 0;
        for (std::size_t i = 1; i < result.path.size(); ++i) {
            const Cell from = result.path[i - 1];
            const Cell along = result.path[i] - from;
            length += std::hypot(along.x, along.y);
            // A prime number of samples never lands on a corner.
            for (int sample = 0; sample < 211; ++sample)
                REQUIRE(scene.grid.isFree(
                    from + Cell{static_cast<int>(std::lround(along.x * sample / 211.0)),
                                static_cast<int>(std::lround(along.y * sample / 211.0))}));
        }
        CHECK(result.cost == Approx(length));
        CHECK(result.cost <= shortest + 1e-6);
    });
    CHECK(solve(sceneOf("S....\n.....\n....G", "--algorithm theta")).path == Path{{0, 0}, {4, 2}});
}

TEST_CASE("every algorithm gives the same events however it is sliced, and its trace adds up") {
    Recording sliced(sceneOf("SG"));
    forEachSeed(1500, [&](Dice& dice) {
        Scene scene = anySearch(dice);
        if (dice.below(4) == 0) scene.options.maxExpansions = dice.below(20);
        sliced.start(scene, prepared(scene));
        while (sliced.search.status() == Status::Running)
            sliced.resume(static_cast<std::uint64_t>(dice.below(6)));
        REQUIRE(sliced.events() == Recording(scene).resume().events());
        CHECK(sliced.search.expanded() <= scene.options.maxExpansions.value_or(UINT64_MAX));
        OpenSet open;
        for (Step step = 0; step < sliced.trace.steps(); ++step) {
            open.moveTo(sliced.trace, step);
            REQUIRE(open.size() == sliced.trace.openCount(step));
            if (!sliced.trace.header().isTwoSided)
                REQUIRE(open[0] == sliced.trace.takenEntry(step + 1));
        }
    });
}

TEST_CASE("a jump of any length stops at its turn, and at its dead end") {
    for (const char* flags : {"--algorithm jps", "--algorithm jps --moves 4"}) {
        for (std::size_t length = 1; length < 400; ++length) {
            CAPTURE(length);
            const std::string walls(length, '#');
            Scene scene = sceneOf(
                concat('S', std::string(length + 2, '.'), '\n', walls, ".##\n", walls, "G##"));
            scene.options = optionsOf(flags);
            CHECK(solve(scene).cost == Approx(10.0 * static_cast<double>(length + 2)));
            scene = sceneOf(concat('S', std::string(length, '.'), "#.G"));
            scene.options = optionsOf(flags);
            CHECK(solve(scene).status == Status::NoPath);
        }
    }
}

TEST_CASE("an algorithm refuses what it cannot honor") {
    const auto refusal = [](std::string_view map, std::string_view flags) {
        return errorOf(PreparedMap::prepare(sceneOf(map).grid, optionsOf(flags)));
    };
    CHECK_CONTAINS(refusal("S3G", "--algorithm jps"), "cannot honor terrain costs");
    CHECK_CONTAINS(refusal("S3G", "--algorithm theta"), "cannot honor terrain costs");

    CHECK_CONTAINS(refusal("S.G", "--algorithm jps --costs 1,3"), "diagonal cost");
    CHECK_CONTAINS(refusal("S.G", "--algorithm theta --costs 1,1"), "straight lines");
    CHECK_CONTAINS(refusal("S.G", "--algorithm bidirectional --partial"), "partial path");
}

TEST_CASE("landmarks never overestimate, wherever they stand and in every region") {
    forEachSeed(300, [](Dice& dice) {
        Scene scene = randomScene(dice, 10);
        scene.options.heuristic = Heuristic::Landmarks;
        scene.options.landmarks = 3;
        scene.options.landmarkCells = {{dice.below(12), dice.below(12)}};
        const PreparedMap map = prepared(scene);
        const Landmarks& landmarks = *map.data()->landmarks;
        for (const Cell landmark : landmarks.cellsAround(scene.goal)) {
            const ReferenceDistances toLandmark(scene, landmark);
            const ReferenceDistances toGoal(scene, scene.goal);
            REQUIRE(toLandmark.from(scene.goal) != kUnreachable);
            for (const Cell cell : cellsOf(scene.grid)) {
                if (toGoal.from(cell) == kUnreachable) continue;
                CHECK(map.data()->scale.toCost(landmarks.lowerBound(cell, scene.goal)) <=
                      toGoal.from(cell) * (1 + 1e-9));
                CHECK(map.data()->scale.toCost(landmarks.lowerBound(cell, landmark)) ==
                      Approx(toLandmark.from(cell)));
            }
        }
    });
}

TEST_CASE("a callable is a heuristic, and a value that is no cost stops the search") {
    Scene scene = sceneOf("S.#..\n..#..\n....G", "--origin bottom-left");
    const std::uint64_t octile = solve(scene).expanded;
    scene.options.customHeuristic = [](const HeuristicInput& input) {
        const auto [low, high] = std::minmax(
            {std::abs(input.cell.x - input.goal.x), std::abs(input.cell.y - input.goal.y)});
        return input.straight * (high - low) + input.diagonal * low;
    };
    CHECK(solve(scene).expanded == octile);
    scene.options.customHeuristic = [](const HeuristicInput& input) {
        return input.cell == Cell{1, 2} ? -3.0 : 0.0;
    };
    Search search;
    search.start(prepared(scene), scene.start, scene.goal);
    CHECK(search.finish() == Status::BadEstimate);
    CHECK_CONTAINS(search.problem(), "at 1,2 the heuristic gives -3, which is negative");
}

TEST_SUITE_END();

} // namespace pathscope::test
