#include "support/headless_ui.hpp"
#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

TEST_CASE("a level is reloaded when its editor saves it, under the unsaved edits") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"));
    auto editorSaves = [&, saves = 0](const char* text) mutable {
        const std::string file = folder.write("level.txt", text);
        std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now() +
                                                   std::chrono::seconds(10 * ++saves));
        for (int tick = 0; tick < 2; ++tick) ui.window().project().tick();
        ui.frames(2);
    };
    ui.window().openFile(folder.write("level.txt", "S...\n...G"));
    ui.bench().paint({CellRect::around({2, 0})}, Terrain::wall());
    editorSaves("S....\n#..G.");
    CHECK(ui.bench().scene().grid == sceneOf("..#..\n#....").grid);
    CHECK(ui.window().project().hasUnsavedEdits());
    editorSaves("..");
    CHECK_CONTAINS(ui.shown().text, "would lose your unsaved edits");
    editorSaves("..\n.");
    CHECK_CONTAINS(ui.shown().text, "level.txt: line 2");
    CHECK(ui.bench().scene().grid.width() == 5);
}

TEST_CASE("a reloaded level brings the start and the goal that have moved in it") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"));
    ui.window().openFile(
        folder.write("level.txt", "S.........\n..........\n....#.....\n..........\n.........G"));
    const auto reloadAs = [&](const char* text) {
        folder.write("level.txt", text);
        ui.window().project().reload({});
    };
    reloadAs("#.........\n..S.......\n....#.G...\n..........\n.........#");
    CHECK(ui.bench().scene().userQuery() == Query{{2, 1}, {6, 2}});
    CHECK(solve(ui.bench().scene()).cost == 44);
    ui.bench().setGoal({9, 0});
    reloadAs("#.........\n...S......\n....#.G...\n..........\n.........#");
    CHECK(ui.bench().scene().userQuery() == Query{{3, 1}, {9, 0}});
}

TEST_CASE("in a browser, a level asks for its tileset, and takes it when it is dropped") {
    const ScratchFolder first;
    const ScratchFolder second;
    HeadlessUi ui(sceneOf("SG"));
    ui.window().system.isBrowser = true;
    const auto drop = [&](const FilePath& file) {
        ui.window().openFiles({&file, 1});
        ui.settle();
    };
    drop(first.write("cave.tmx", R"(<map width="3" height="1"><tileset firstgid="1" source="a.tsx"/>
        <layer name="a"><data encoding="csv">2,1,2</data></layer></map>)"));
    CHECK_CONTAINS(ui.view().message, "Drop a.tsx here");
    drop(second.write("a.tsx", R"(<tileset><tile id="0"><properties>
        <property name="collides" value="true"/></properties></tile></tileset>)"));
    CHECK(ui.bench().scene().name == "cave.tmx");
    CHECK(ui.bench().scene().grid == sceneOf(".#.").grid);
}

TEST_CASE("a reloaded graph keeps its goal by id, and a Tiled map brings its new layout") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"));
    const auto graph = [&](const char* first, const char* second) {
        return folder.write(
            "ways.json",
            concat(
                R"({"pathscope_graph": 1, "edges": [], "goal": "b", "nodes": [{"at": [0, 0], "id": ")",
                first, R"("}, {"at": [1, 0], "id": ")", second, R"("}]})"));
    };
    ui.window().openFile(graph("a", "b"));
    graph("b", "a");
    ui.window().project().reload({});
    ui.frames(2);
    CHECK(ui.bench().scene().goal == Graph::cellOf(0));

    const auto tiled = [&](const char* index) {
        return folder.write(
            "level.tmx",
            concat(
                "<map orientation='hexagonal' width='2' height='1' staggeraxis='x' staggerindex='",
                index, "'><layer name='a'><data encoding='csv'>0,0</data></layer></map>"));
    };
    ui.window().openFile(tiled("odd"));
    REQUIRE(ui.bench().apply({{"origin", "bottom-left"}}));
    CHECK(ui.bench().scene().options.movement.hex == HexLayout::EvenQ);
    tiled("even");
    ui.window().project().reload({});
    CHECK(ui.bench().scene().options.movement.hex == HexLayout::OddQ);
}

TEST_CASE("closing with unsaved edits asks, and the saved scene opens as it was seen") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("S...\n...G"));
    ui.bench().paint({CellRect::around({2, 0})}, Terrain::wall());
    ui.click("Step");
    ui.window().quit();
    ui.frames(3);
    ui.click("Cancel");
    CHECK(!ui.window().hasQuit());

    ui.window().quit();
    ui.frames(3);
    ui.click("Save");
    // The name has the focus, and is selected.
    ui.frames(2);
    ImGui::GetIO().AddInputCharactersUTF8(folder.path("mine").c_str());
    ui.frames(2);
    ui.click("Save");
    REQUIRE(ui.window().hasQuit());

    ui.window().openBuiltIn("hook");
    ui.window().openFile(folder.path("mine.json"));
    ui.settle();
    CHECK(ui.bench().scene().grid.at({2, 0}).isWall());
    CHECK(ui.cursor() == 1);
    CHECK(ui.window().project().state().recentFiles().size() == 1);
}

TEST_CASE("an ambiguous file asks for its level and layer") {
    HeadlessUi ui(sceneOf("SG"));
    ui.window().openFile(testData("levels/world.ldtk"));
    ui.frames(3);
    ui.choose("Level", "Cave");
    ui.choose("Wall layer", "Lava");
    CHECK(ui.bench().scene().grid == sceneOf(".#").grid);
    ui.click("The map");
    ui.choose("Wall layer", "Water");
    CHECK(ui.bench().scene().grid == sceneOf("#.").grid);
}

TEST_CASE("pasted text opens as a map") {
    HeadlessUi ui(sceneOf("SG"));
    ImGui::SetClipboardText("int[,] map = { {1, 0, 1}, {1, 1, 1} };");
    ui.window().paste();
    CHECK(ui.bench().scene().grid == sceneOf(".#.\n...").grid);
}

TEST_SUITE_END();

} // namespace pathscope::test
