#include "support/headless_ui.hpp"
#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

TEST_CASE("the Open dialog opens a map, and a bad one leaves a message and the scene") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"));
    const auto open = [&](const std::string& path) {
        ui.click("Menu/File");
        ui.click("Open...");
        ui.type("File name", path.c_str());
        ui.click("Open");
    };
    open(folder.write("good %s.txt", "S..G"));
    CHECK(ui.bench().scene().grid.width() == 4);
    open(folder.write("bad.txt", "..\n..."));
    CHECK_CONTAINS(ui.shown().text, "bad.txt: line 2");
    CHECK_CONTAINS(ui.shown().text, "good %s.txt");
}

TEST_CASE("the Scenes menu opens a scene with its preset") {
    HeadlessUi ui(sceneOf("SG"));
    ui.click("Menu/Scenes");
    ui.click("Hook");
    CHECK(ui.bench().scene().options.movement.moves == Moves::Four);
}

TEST_CASE("a scenario lists its queries to pick from") {
    const ScratchFolder folder;
    folder.write("m.map", "....\n....");
    HeadlessUi ui(sceneOf("SG"));
    ui.window().openFile(
        folder.write("m.scen", "version 1\n0 m.map 4 2 0 0 1 0 1\n0 m.map 4 2 3 1 0 1 3\n"));
    ui.settle();
    ui.click("1");
    ui.click("Finish");
    CHECK(ui.bench().mainRun().result().cost == 3);
}

TEST_SUITE_END();

} // namespace pathscope::test
