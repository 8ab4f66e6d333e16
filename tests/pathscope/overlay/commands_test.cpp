#include "support/headless_ui.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

TEST_CASE("a command waits for the next frame, and keeps an idle window awake until then") {
    HeadlessUi ui(sceneOf("S..G"));
    REQUIRE(!ui.window().view().needsAnotherFrame());
    ui.window().ui().post([](Workbench& bench) { bench.setGoal({2, 0}); });
    ui.window().ui().post([](Workbench& bench) { bench.playback().finish(); });
    CHECK(ui.bench().scene().goal == Cell{3, 0});
    CHECK(ui.window().view().needsAnotherFrame());
    ui.frames(1);
    CHECK(ui.bench().mainRun().result().cost == 20);
}

TEST_CASE("transposing a thin map under a selected far cell drops the selection") {
    Scene scene = sceneOf("SG");
    scene.grid = valueOf(Grid::filled(5, 1900));
    HeadlessUi ui(scene);
    ui.click("The map");
    ui.window().ui().reveal({2, 1890});
    ui.click("Tab/Cell");
    REQUIRE(contains(ui.shown().text, "2,1890"));
    ui.click("Transpose");
    CHECK(ui.bench().scene().grid.width() == 1900);
    CHECK(!ui.view().selected);
}

TEST_CASE("the chosen pane is one that exists after an undo") {
    HeadlessUi ui(sceneOf("S..G"));
    ui.click("Tab/Compare");
    ui.click("Add a configuration");
    REQUIRE(ui.view().focus == 1);
    ui.window().ui().post(&Workbench::undo);
    ui.frames(1);
    CHECK(ui.view().focus == 0);
}

TEST_SUITE_END();

} // namespace pathscope::test
