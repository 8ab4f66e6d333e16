#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "pathscope/workbench/detail/workbench.hpp"
#include "support/testing.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("workbench");

TEST_CASE("each frame resumes the search by the speed, and no further") {
    Workbench bench(builtInScenes().front().make());
    Step expected = 60;
    SUBCASE("by default") {}
    SUBCASE("one step a second") {
        bench.playback().setSpeed({1, true});
        expected = 1;
    }
    SUBCASE("a fraction of a step a frame") {
        bench.playback().setSpeed({0.1});
        expected = 6;
    }
    bench.play();
    for (int frame = 0; frame < 60; ++frame) bench.advance(1.0 / 60);
    CHECK(bench.playback().cursor() == expected);
    CHECK(bench.mainRun().trace().steps() == expected);
}

TEST_CASE("a lesson plays at its own pace and waits at each caption, and a user's map does not") {
    Workbench bench(valueOf(makeBuiltIn("three-searches")));
    const auto stepsAfter = [&](int frames) {
        bench.play();
        for (int frame = 0; frame < frames; ++frame) bench.advance(1.0 / 60);
        return bench.playback().cursor();
    };
    CHECK(stepsAfter(60) == 9);
    CHECK(stepsAfter(600) == 30);
    CHECK(!bench.playback().isPlaying());
    CHECK(stepsAfter(600) == 69);
    bench.open(valueOf(makeBuiltIn("yard")));
    CHECK(stepsAfter(60) == 6);
    bench.replaceMap(valueOf(Grid::filled(40, 40)), {});
    CHECK(bench.playback().speed() == Speed{1});
    bench.open(valueOf(makeBuiltIn("basics")));
    bench.open(sceneOf("S........G"));
    CHECK(stepsAfter(5) == 5);

    bench.playback().setSpeed({20});
    bench.open(valueOf(makeBuiltIn("three-searches")));
    CHECK(stepsAfter(1) == 20);
    CHECK(stepsAfter(5) == 30);
    bench.open(sceneOf("SG"));
    CHECK(bench.playback().speed() == Speed{20});
}

TEST_CASE("an edit while paused keeps the step, even past a search that ends before it") {
    Workbench bench(sceneOf("S........G"));
    const auto cursor = [&] {
        bench.endGesture();
        bench.advance(0);
        return bench.playback().cursor();
    };
    bench.playback().seek(5);
    CHECK(cursor() == 5);
    bench.paint({CellRect::around({7, 0})}, Terrain::wall());
    CHECK(cursor() == 5);
    bench.paint({CellRect::around({2, 0})}, Terrain::wall());
    CHECK(cursor() == 2);
    bench.undo();
    CHECK(cursor() == 5);
    CHECK(!bench.playback().isPlaying());
    bench.restart();
    CHECK(cursor() == 0);
}

TEST_CASE("a change restarts the search, and a finished one stays finished") {
    Workbench bench(sceneOf("S...G\n....."));
    bench.play();
    bench.advance(0);
    bench.setGoal({3, 0});
    CHECK(bench.playback().cursor() == 0);

    bench.playback().finish();
    bench.advance(0);
    CHECK(bench.mainRun().result().cost == 30);
    bench.paint({CellRect::around({2, 0})}, Terrain::wall());
    bench.advance(0);
    CHECK(bench.playback().isAtEnd());
    CHECK(bench.mainRun().result().cost == 44);

    bench.restart();
    bench.advance(0);
    CHECK(bench.mainRun().result().status == Status::Running);
}

TEST_CASE("past the memory budget the recording stops and the search goes on") {
    Scene scene = sceneOf("SG", "--heuristic zero");
    scene.grid = valueOf(Grid::filled(200, 200));
    scene.goal = {199, 199};
    Workbench bench(scene, {2'000'000});
    bench.playback().finish();
    bench.playback().pursue(Deadline::never());
    CHECK(bench.mainRun().isRecordingCut());
    CHECK(bench.mainRun().trace().bytes() < 2'000'000);
    CHECK(bench.playback().cursor() == 40'000);
    CHECK(bench.mainRun().result().cost == 199 * 14);
}

TEST_SUITE_END();

} // namespace pathscope::test
