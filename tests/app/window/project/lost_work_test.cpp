#include "support/headless_ui.hpp"
#include "support/program.hpp"
#include <GLFW/glfw3.h>

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

namespace {

constexpr auto kSecondSearch = " #1   5,0 to 0,1";

std::string traceCase(const char* name) {
    return valueOf(app::readFile(testData(concat("cases/traces/", name, ".jsonl"))));
}

/// Paints the first cell with a cost that no test map has.
void paintAMark(HeadlessUi& ui) {
    ui.bench().paint({CellRect::around({0, 0})}, *Terrain::withCost(7));
    ui.frames(1);
}

bool showsTheMark(HeadlessUi& ui) {
    return ui.bench().scene().grid.at({0, 0}) == *Terrain::withCost(7);
}

} // namespace

TEST_CASE("picking another search asks about the edits to a trace's map") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"));
    ui.window().openFile(
        folder.write("game.jsonl", traceCase("correct") + traceCase("accumulating-h")));
    ui.view().session.isUntouched = false;
    ui.settle();
    paintAMark(ui);
    ui.click(kSecondSearch);
    ui.click("Cancel");
    CHECK(showsTheMark(ui));

    SUBCASE("discarded") {
        ui.click(kSecondSearch);
        ui.click("Discard");
    }
    SUBCASE("saved, in a file that the next search is not saved over") {
        REQUIRE(ui.window().project().save(folder.path("mine.json")));
        ui.click(kSecondSearch);
        CHECK(ui.window().project().scenePath().empty());
    }
    CHECK(ui.bench().scene().start == Cell{5, 0});
    CHECK(!ui.window().project().hasUnsavedEdits());
}

TEST_CASE("a search that arrives in a followed trace is listed, and leaves the edits") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("S.G"));
    ui.window().project().follow({folder.path("game.jsonl")});
    paintAMark(ui);
    folder.write("game.jsonl", traceCase("correct"));
    ui.settle();
    CHECK(ui.bench().searches().count() == 1);
    CHECK(showsTheMark(ui));
    CHECK(ui.window().project().hasUnsavedEdits());
    CHECK_CONTAINS(ui.shown().text, "A new search is in the list");
    ui.click("Show each new one");
    ui.click("Cancel");
    CHECK(showsTheMark(ui));
    CHECK(!ui.view().followsSearches);
}

TEST_CASE("saving asks if another window has saved the scene meanwhile") {
    const ScratchFolder folder;
    const std::string file = folder.path("shared.json");
    HeadlessUi ui(sceneOf("S.G"));
    REQUIRE(ui.window().project().save(file));
    app::MainWindow other({sceneOf("S.....G")});
    REQUIRE(other.project().save(file));
    const std::string theirs = folder.read("shared.json");

    paintAMark(ui);
    for (int tick = 0; tick < 2; ++tick) ui.window().project().tick();
    ui.window().save();
    ui.frames(3);
    ui.click("Cancel");
    CHECK(folder.read("shared.json") == theirs);
    ui.window().save();
    ui.frames(3);
    ui.click("Overwrite");
    CHECK(folder.read("shared.json") != theirs);
    CHECK(!ui.window().project().sceneFileHasChanged());
    CHECK(other.project().sceneFileHasChanged());
}

TEST_CASE("nothing is written over a file that the map was read from") {
    const ScratchFolder folder;
    const std::string map = "....\n....";
    const std::string scenario = "version 1\n0 m.txt 4 2 0 0 1 0 1\n";
    folder.write("m.txt", map);
    std::filesystem::create_symlink(folder.path("m.txt"), folder.path("link.txt"));
    HeadlessUi ui(sceneOf("SG"));
    ui.window().openFile(folder.write("m.scen", scenario));
    REQUIRE(ui.bench().apply({{"landmarks", "1"}}));
    paintAMark(ui);
    app::Project& project = ui.window().project();
    ui.settle();
    for (const char* name : {"m.scen", "m.txt", "./m.txt", "link.txt"}) {
        CHECK(!project.save(folder.path(name)));
        project.exportTo(folder.path(name));
        project.exportCode(folder.path(name), *ui.bench().mainRun().map(), CodeScope::Heuristic);
    }
    for (const auto ask :
         {&app::MainWindow::saveAs, &app::MainWindow::askToExport, &app::MainWindow::askForGif}) {
        ui.view().message.clear();
        (ui.window().*ask)();
        ui.frames(4);
        ImGui::GetIO().AddInputCharactersUTF8(folder.path("m.txt").c_str());
        ui.frames(2);
        ui.click("Save");
        CHECK_CONTAINS(ui.shown().text, "m.txt: the map was read from this file");
        ui.click("Cancel");
    }
    CHECK(folder.read("m.txt") == map);
    CHECK(folder.read("m.scen") == scenario);
    CHECK(project.save(folder.path("m.json")));
}

TEST_CASE("a typed edge counts as an edit") {
    HeadlessUi ui(sceneOf("S.G"));
    REQUIRE(ui.bench().apply({{"edges", "0,0 2,0 5"}}));
    CHECK(ui.window().project().hasUnsavedEdits());
}

TEST_CASE("opening anything can be undone, and the edits before it too") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"));
    ui.window().openFile(folder.write("level.txt", "S...\n...G"));
    REQUIRE(ui.bench().apply({{"weight", "3"}}));
    ui.bench().playback().seek(2);
    ui.settle();
    SUBCASE("a digit key") { ui.press(GLFW_KEY_1); }
    SUBCASE("a play session") { ui.window().openBuiltIn("example-session"); }
    ui.settle();
    const std::string opened = ui.bench().scene().name;
    REQUIRE(opened != "level.txt");

    ui.press(GLFW_KEY_Z, GLFW_MOD_CONTROL);
    ui.settle();
    CHECK(ui.window().project().source().path == FilePath(folder.path("level.txt")));
    CHECK(ui.bench().scene().options.weight == 3);
    CHECK(ui.cursor() == 2);
    CHECK(!ui.window().ui().offersSession());
    ui.press(GLFW_KEY_Z, GLFW_MOD_CONTROL);
    CHECK(ui.bench().scene().options.weight == 1);
    for (int step = 0; step < 2; ++step) ui.press(GLFW_KEY_Y, GLFW_MOD_CONTROL);
    CHECK(ui.bench().scene().name == opened);
}

TEST_SUITE_END();

} // namespace pathscope::test
