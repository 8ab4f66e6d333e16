#include "support/headless_ui.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

TEST_CASE("cells take the color of their state") {
    HeadlessUi ui(sceneOf("S...G\n..#.."));
    const Palette colors;
    ui.click("Step");
    CHECK(ui.colorOf({1, 0}) == colors.open);
    CHECK(ui.colorOf({2, 1}) == colors.wall);
    ui.click("Step");
    CHECK(ui.colorOf({1, 0}) == colors.closed.at(1));
    ui.click("Restart");
    CHECK(ui.colorOf({1, 0}) == colors.ground);
}

TEST_CASE("zooming keeps the cell under the pointer, and Fit undoes a pan") {
    HeadlessUi ui(sceneOf("S......\n......G"));
    const Point before = ui.centerOf({5, 0});
    ui.moveTo(before);
    ImGui::GetIO().MouseWheel = 2;
    ui.frames(2);
    CHECK((ui.centerOf({5, 0}) - before).lengthSquared() < 4);
    ui.drag(before, before + Point{40, 30}, 1);
    CHECK((ui.centerOf({5, 0}) - before - Point{40, 30}).lengthSquared() < 4);
    ui.click("Fit");
    CHECK(ui.centerOf({5, 0}) == before);
}

TEST_CASE("zoomed far out, a single open cell stays visible") {
    Scene scene = sceneOf("SG");
    scene.grid = valueOf(Grid::filled(4000, 40));
    scene.start = {2001, 21};
    HeadlessUi ui(scene);
    CHECK(ui.colorOf(scene.start) == Palette{}.open);
    CHECK(ui.colorOf({3000, 21}) == Palette{}.ground);
}

TEST_CASE("in a window with no room for the map, the search goes on and then rests") {
    HeadlessUi ui(sceneOf("S..G"), {64, 64});
    ui.bench().play();
    ui.settle();
    CHECK(ui.bench().playback().isAtEnd());
}

TEST_SUITE_END();

} // namespace pathscope::test
