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

TEST_CASE("a change restarts the search, and a finished one stays finished") {
    Workbench bench(sceneOf("S...G\n....."));
    bench.playback().step();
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
