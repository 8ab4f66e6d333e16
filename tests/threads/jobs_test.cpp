#include "pathscope/trace/detail/recorder_log.hpp"
#include "pathscope/trace/recorder.hpp"
#include "pathscope/workbench/detail/workbench.hpp"
#include "threads/threads.hpp"

#include "pathscope/workbench/detail/session/game_searches.hpp"
#include <chrono>
#include <mutex>
#include <random>

namespace pathscope::test {

namespace {

constexpr int kQueryCount = 20;

/// Does what the window does in a frame that shows the heat map and a detour.
void runFrame(Workbench& bench) {
    bench.advance(0.016);
    bench.tuning().wantHeat(bench.scene(), bench.runs(), kQueryCount, bench.revision().map,
                            bench.memory());
    bench.diagnoses().askForDetour(0, bench.scene().goal);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

void runUntilIdle(Workbench& bench) {
    runFrame(bench);
    while (bench.isBusy()) runFrame(bench);
}

void startTuning(Workbench& bench) {
    TuningRequest request;
    request.maxLandmarks = 2;
    bench.tuning().start(bench.scene(), bench.scene().options, request, kQueryCount,
                         bench.revision().map, bench.memory());
}

void editAtRandom(Workbench& bench, std::mt19937& random) {
    const Cell cell{static_cast<int>(random() % kMapSide), static_cast<int>(random() % kMapSide)};
    switch (random() % 8) {
    case 0: bench.paint({CellRect::around(cell)}, Terrain::wall()); break;
    case 1: bench.paint({CellRect::around(cell)}, *Terrain::withCost(2.5)); break;
    case 2: bench.setGoal(bench.scene().grid.isFree(cell) ? cell : bench.scene().goal); break;
    case 3: CHECK(bench.apply({{"heuristic", cell.x % 2 == 0 ? "landmarks" : "perfect"}})); break;
    case 4: bench.reorient(Reorientation::Transpose); break;
    case 5: bench.undo(); break;
    case 6: bench.toggleBreakpoint({BreakOn::Reopening}); break;
    default: bench.restart(); break;
    }
    bench.playback().seek(kNever);
}

} // namespace

TEST_CASE("the workbench is edited while it prepares, diagnoses and tunes") {
    Workbench bench(sceneOfRooms("--heuristic landmarks"));
    REQUIRE(bench.setComparisons({{{"weight", "2"}}}));
    startTuning(bench);
    std::mt19937 random(1);
    for (int edit = 0; edit < 60; ++edit) {
        editAtRandom(bench, random);
        // Most edits come while the jobs run. The others wait for their results.
        if (edit % 10 == 9) runUntilIdle(bench);
        for (auto frames = random() % 8; frames > 0; --frames) runFrame(bench);
    }
    runUntilIdle(bench);

    REQUIRE(bench.diagnoses().diagnosis(0) != nullptr);
    CHECK(bench.diagnoses().diagnosis(0)->result.path == solve(bench.scene()).path);
    CHECK(bench.tuning().heat(0) != nullptr);
    REQUIRE(bench.tuning().report() != nullptr);
    CHECK(errorOf(*bench.tuning().report()) == "no error");
}

TEST_CASE("opening a scene or closing the workbench cancels its jobs") {
    for (int frames = 0; frames < 6; ++frames) {
        Workbench bench(sceneOfRooms("--heuristic landmarks"));
        startTuning(bench);
        for (int frame = 0; frame < frames; ++frame) runFrame(bench);
        bench.open(sceneOfRooms());
        CHECK(!bench.tuning().isTuning());
        startTuning(bench);
        runFrame(bench);
    }
}

TEST_CASE("the workbench shows and audits searches while other threads record more") {
    constexpr std::size_t kKept = 8;
    const Scene scene = sceneOf("S.G");
    Recorder recorder(kKept);
    recorder.setMap(scene.grid);
    Workbench bench(scene);
    RecordedSearches& searches = bench.searches();
    searches.open(std::make_unique<GameSearches>(recorder.log()));
    // This is what an overlay that watches the recorder does in each frame.
    const auto showNewest = [&] {
        if (const auto newest = searches.takeNews().newest) bench.showRecording(*newest);
        searches.update({}, bench.scene());
        bench.advance(0.016);
    };
    runOnThreads([&](std::size_t thread) {
        for (int i = 0; i < 50; ++i) {
            if (thread == 0) {
                showNewest();
            } else {
                SearchRecording search = recorder.begin({0, 0}, {1, 0});
                search.open({0, 0}, {}, 0, 10);
                search.expand({0, 0});
                search.open({1, 0}, Cell{0, 0}, 10, 0);
                search.path(Path{{0, 0}, {1, 0}});
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    });
    for (showNewest(); bench.isBusy(); showNewest()) std::this_thread::yield();

    REQUIRE(searches.count() >= kKept);
    CHECK(searches.count() <= 2 * kKept);
    CHECK(searches.snapshot()->profile.audit.searchCount() == searches.count());
    CHECK(searches.snapshot()->profile.audit.faultyCount() == 0);
    CHECK(searches.auditOf(bench.scene().recording) != nullptr);
}

} // namespace pathscope::test
