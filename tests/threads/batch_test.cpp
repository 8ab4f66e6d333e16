#include "pathscope/analysis/detail/tuning/query_batch.hpp"
#include "pathscope/analysis/detail/tuning/tuning.hpp"
#include "threads/threads.hpp"

#include <array>

namespace pathscope::test {

TEST_CASE("threads that share a prepared map find the same path") {
    for (const std::string flags :
         {"", "--heuristic landmarks", "--heuristic perfect", "--algorithm jps",
          "--algorithm bidirectional", "--algorithm theta", "--agent-size 2"}) {
        INFO(flags);
        const Scene scene = sceneOfRooms(flags);
        const PreparedMap map = prepared(scene);
        std::array<Path, kThreadCount> paths;
        runOnThreads([&](std::size_t thread) {
            Search search;
            search.start(map, scene.start, scene.goal);
            search.finish();
            paths[thread] = search.result().path;
        });
        for (const Path& path : paths) CHECK(path == solve(scene).path);
    }
}

TEST_CASE("threads prepare one grid at once") {
    Scene scene = sceneOfRooms();
    // The edit leaves a row's cached summary to be worked out by whichever thread comes first.
    scene.grid.set(scene.goal, *Terrain::withCost(2.5));
    std::array<double, kThreadCount> costs{};
    // No assertion runs in these threads: MinGW frees doctest's thread-local stream too early.
    runOnThreads([&](std::size_t thread) {
        const auto map = PreparedMap::prepare(scene.grid, scene.options);
        Search search;
        if (map) search.start(*map, scene.start, scene.goal);
        search.finish();
        costs[thread] = search.result().cost;
    });
    CHECK(costs[0] > 0);
    for (const double cost : costs) CHECK(cost == costs[0]);
}

TEST_CASE("a batch of queries gives the same outcomes on one thread and on several") {
    for (const std::string flags : {"--weight 2", "--heuristic landmarks", "--algorithm jps"}) {
        INFO(flags);
        const Scene scene = sceneOfRooms(flags);
        const auto queries = valueOf(randomQueries(scene.grid, scene.options, 100, 1));
        const auto runOn = [&](unsigned threads) {
            Progress progress;
            std::vector<std::array<double, 3>> figures;
            for (const QueryOutcome& outcome :
                 valueOf(runQueries(scene.grid, scene.options, queries, threads, progress)))
                figures.push_back(
                    {outcome.cost, outcome.excess, static_cast<double>(outcome.expanded)});
            REQUIRE(figures.size() == queries.size());
            return figures;
        };
        CHECK(runOn(kThreadCount) == runOn(1));
    }
}

TEST_CASE("tuning finds the same least work on one thread and on several") {
    const Scene scene = sceneOfRooms();
    const std::vector<TunedLevel> levels = {
        {scene.grid, scene.options, valueOf(randomQueries(scene.grid, scene.options, 20, 1))}};
    const auto tuneOn = [&](unsigned threads) {
        TuningRequest request;
        request.maxExcess = 2;
        request.anyAlgorithm = true;
        request.maxLandmarks = 4;
        request.threads = threads;
        Progress progress;
        const TuningReport report = valueOf(tune(levels, request, progress));
        // The winners depend on measured times, and the setting of fewest expansions does not.
        return formatFlags(report.tried[report.front.at(0)].settings);
    };
    CHECK(tuneOn(kThreadCount) == tuneOn(1));
}

} // namespace pathscope::test
