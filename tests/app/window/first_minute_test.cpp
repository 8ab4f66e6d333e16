#include "support/headless_ui.hpp"
#include "support/program.hpp"

#include <GLFW/glfw3.h>

#include <thread>

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

TEST_CASE("the opening scene has room for F, G and H at 1280x720, and a key to them") {
    HeadlessUi ui(sceneOf("SG"), {1280, 720});
    ui.window().openBuiltIn("yard");
    ui.settle();
    CHECK(ui.view().camera.cellSize >= 2.9 * ImGui::GetIO().Fonts->Fonts[0]->FontSize);
    CHECK_CONTAINS(ui.shown().text, "the cost so far");
}

TEST_CASE("each offer of the start card has an example, and the card then goes") {
    HeadlessUi ui(sceneOf("SG"), {1280, 720});
    for (const auto& [offer, shown] : {std::pair("Learn A*", "A straight move costs 10"),
                                       {"Open my level", "The path is the shortest"},
                                       {"Check my A*", "H equals 10 x Manhattan"},
                                       {"Profile my game", "48 units"}}) {
        ui.window().showStartCard();
        ui.settle();
        ui.click(concat(offer, "/Example"));
        ui.settle();
        ui.settle();
        CHECK(!contains(ui.shown().text, "Start here"));
        CHECK_CONTAINS(ui.shown().text, shown);
    }
}

TEST_CASE("the start card gives the lines and the recorder for each language") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"), {1280, 720});
    ui.window().system.askToSave = [&](std::string_view /*title*/, const FilePath& name) {
        return FilePath(folder.path(name.string()));
    };
    ui.window().showStartCard();
    ui.settle();
    ui.click("Check my A*/Mine");
    // Like a web page, this window may not run anything.
    CHECK_CONTAINS(ui.shown().text, R"(print(json.dumps({"expand": cell})))");
    ui.window().system.runsPrograms = true;
    ui.settle();
    for (const app::RecorderFile& file : app::recorderFiles()) {
        ui.click(file.language);
        CHECK_CONTAINS(ui.shown().text, file.checkLines);
        ui.click("Save the recorder...");
        ui.settle();
        CHECK(folder.read(file.name) ==
              valueOf(app::readFile(sourceFile(concat("src/recorders/", file.name)))));
        CHECK_CONTAINS(lowercase(file.recordingLines()), "recorder");
    }
}

TEST_CASE("the window checks the program that is typed, and opens its smallest case") {
    HeadlessUi ui(sceneOf("SG"), {1280, 720});
    ui.window().system.runsPrograms = true;
    ui.window().showCheck();
    ui.settle();
    const auto check = [&](const std::string& command) {
        ui.type("Command", command.c_str());
        ui.click("Check");
    };
    check("sleep 600");
    ui.click("Cancel");
    CHECK(!ui.window().isChecking());

    ui.type("Command", "sleep 600");
    ImGui::GetIO().KeyMap[ImGuiKey_Enter] = 2;
    for (const bool isDown : {true, false}) {
        ImGui::GetIO().KeysDown[2] = isDown;
        ui.frames(1);
    }
    CHECK(ui.window().isChecking());
    ui.click("Cancel");

    check(concat("python3 \"", sourceFile("tests/app/check/program.py"), "\" row-wrap"));
    while (ui.window().isChecking()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        ui.frames(1);
    }
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "runs off one row");
    ui.click("Open the smallest case");
    ui.settle();
    CHECK(ui.bench().scene().grid.height() == 2);
    CHECK(ui.bench().searches().title == "The smallest case");
}

TEST_CASE("File > New makes an empty map of a size and a world") {
    HeadlessUi ui(sceneOf("SG"), {1280, 720});
    ui.press(GLFW_KEY_N, GLFW_MOD_CONTROL);
    ui.frames(3);
    ui.choose("World", "Hexes, flat tops");
    ui.type("Width", "9");
    ui.click("Create");
    ui.settle();
    CHECK(ui.bench().scene().grid.width() == 9);
    CHECK(ui.bench().scene().options.movement.hex == HexLayout::OddQ);
}

TEST_CASE("a scenario opens on its median query, whose row is in view") {
    const ScratchFolder folder;
    folder.write("row.map", "type octile\nheight 1\nwidth 200\nmap\n" + std::string(200, '.'));
    std::string scenario = "version 1\n";
    for (int length = 1; length < 200; ++length)
        scenario += concat("0 row.map 200 1 0 0 ", length, " 0 ", length, '\n');
    HeadlessUi ui(sceneOf("SG"), {1280, 720});
    ui.window().openFile(folder.write("row.map.scen", scenario));
    ui.settle();
    ui.frames(3);
    CHECK(ui.bench().scene().goal == Cell{100, 0});
    CHECK(ui.shown().controls.contains("99"));
}

TEST_SUITE_END();

} // namespace pathscope::test
