#include "support/headless_ui.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

TEST_CASE("each stroke paints its shape, and is one step to undo") {
    HeadlessUi ui(sceneOf("S....\n.....\n....G"));
    const auto shows = [&](const char* map) {
        return ui.bench().scene().grid == sceneOf(map).grid;
    };
    ui.click("Wall");
    ui.drag(ui.centerOf({1, 0}), ui.centerOf({1, 2}));
    CHECK(shows(".#...\n.#...\n.#..."));
    ui.choose("Stroke", "Rectangle");
    ui.drag(ui.centerOf({3, 0}), ui.centerOf({4, 1}));
    CHECK(shows(".#.##\n.#.##\n.#..."));
    ui.click("Terrain");
    ui.type("Cost", "7");
    ui.choose("Stroke", "Fill");
    ui.click(ui.centerOf({2, 0}));
    CHECK(shows(".#7##\n.#7##\n.#777"));
    ui.click("Erase");
    ui.choose("Stroke", "Line");
    ui.drag(ui.centerOf({0, 1}), ui.centerOf({4, 1}));
    CHECK(shows(".#7##\n.....\n.#777"));
    for (int step = 0; step < 3; ++step) {
        ui.click("Menu/Edit");
        ui.click("Undo");
    }
    CHECK(shows(".#...\n.#...\n.#..."));
}

TEST_CASE("the map can be generated, resized, and turned to free a blocked start") {
    Scene scene = sceneOf("#.\n.G");
    scene.goal = {1, 0};
    HeadlessUi ui(scene);
    ui.click("Flip y to mend it");
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "All clear");
    for (const char* action : {"Generate", "Resize"}) {
        ui.click("Menu/Edit");
        ui.click(concat(action, "..."));
        ui.type(action[0] == 'G' ? "Width" : "Height", "30");
        ui.click(action);
    }
    CHECK(ui.bench().scene().grid.data().size() == 900);
}

TEST_CASE("the map stays under the pointer when a click makes a note go") {
    HeadlessUi ui(sceneOf("S..\n...\n...\n...\n...\n...\n...\n...\n...\n...\n...\n..G"),
                  {1440, 800});
    ui.view().tool = Tool::Wall;
    ui.view().showNote(std::string(300, 'x'));
    ui.frames(3);
    const Point pointer = ui.centerOf({1, 1});
    ui.moveTo(pointer);
    ImGui::GetIO().MouseDown[0] = true;
    ui.frames(5);
    ImGui::GetIO().MouseDown[0] = false;
    ui.frames(3);
    CHECK(ui.view().message.empty());
    CHECK(ui.bench().scene().grid.data().summary().freeCells == 35);
    CHECK(ui.centerOf({1, 1}) == pointer);

    ui.moveTo({5, 300});
    ui.frames(3);
    CHECK(ui.centerOf({1, 1}).y < pointer.y);
}

TEST_SUITE_END();

} // namespace pathscope::test
