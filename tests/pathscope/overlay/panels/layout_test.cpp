#include "pathscope/overlay/detail/canvas/pane_layout.hpp"
#include "support/headless_ui.hpp"
#include "support/program.hpp"

#include <GLFW/glfw3.h>

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

TEST_CASE("a side panel is resized, hidden and remembered") {
    HeadlessUi ui(sceneOf("S.\n.G"), {1280, 720});
    const float width = ui.box("Heuristic").size().x;
    const Point edge = ui.box("Edge of the options").center();
    ui.drag(edge, edge + Point{100, 0});
    CHECK(ui.box("Heuristic").size().x > width + 90);
    ui.drag(ui.box("Edge of the inspector").center(), {1275, 300});
    CHECK(!ui.shown().controls.contains("This query"));

    const ScratchFolder folder;
    app::UserState(folder.path("state")).savePanels(ui.view().panels);
    CHECK(app::UserState(folder.path("state")).savedPanels() == ui.view().panels);
    ui.click("Edge of the inspector");
    CHECK(ui.shown().controls.contains("This query"));
    ui.press(GLFW_KEY_F3);
    CHECK(!ui.shown().controls.contains("Heuristic"));
}

TEST_CASE("a finding gets its room at once, and the tabs stay under the pointer when it goes") {
    HeadlessUi ui(sceneOf("S....\n.....\n....G"), {1280, 720});
    const Point usual = ui.box("Tab/Path").center();
    ui.moveTo(usual);
    REQUIRE(ui.bench().apply({{"heuristic", "manhattan"}}));
    ui.settle();
    const Point tab = ui.box("Tab/Path").center();
    CHECK(ui.box("Show").max.y < ui.box("Tab/Step").min.y);
    ui.moveTo(tab);
    ui.bench().undo();
    ui.settle();
    CHECK(ui.box("Tab/Path").center() == tab);
    ui.moveTo({500, 300});
    CHECK(ui.box("Tab/Path").center() == usual);
}

TEST_CASE("the controls that a click brings up are scrolled into view") {
    HeadlessUi ui(sceneOf("S....\n.....\n....G"), {1280, 640});
    const float before = ui.box("More rules").min.y;
    ui.click("More rules");
    CHECK(ui.box("More rules").min.y < before);
    CHECK(ui.box(findOption("partial")->label).max.y < ui.box("Play").min.y);
}

TEST_CASE("any number of panes fills the canvas") {
    const HeadlessUi ui(sceneOf("SG"));
    for (const MapPoint extent : {MapPoint{10, 10}, {100, 10}, {10, 100}}) {
        for (std::size_t count = 2; count <= kMaxPanes; ++count) {
            float area = 0;
            for (std::size_t pane = 0; pane < count; ++pane) {
                const Point size = paneBox({{}, {720, 600}}, pane, count, extent, false).size();
                area += size.x * size.y;
            }
            CHECK(area == 720 * 600);
        }
    }
}

TEST_CASE("the tree folds a chain, and shares its selection with the map") {
    HeadlessUi ui(sceneOf("S......G"));
    ui.press(GLFW_KEY_Y);
    ui.press(GLFW_KEY_END);
    ui.settle();
    CHECK(ui.shown().controls.contains("Tree/6 more"));
    ui.click(ui.centerOf({3, 0}));
    CHECK(ui.shown().controls.contains("Tree/3,0"));
    ui.click("Tree/2 more");
    ui.click("Tree/1,0");
    CHECK(ui.view().selected == Cell{1, 0});
    CHECK(ui.view().hovered == Cell{1, 0});
}

TEST_CASE("Esc closes a menu, and a breakpoint names its pane") {
    HeadlessUi ui(sceneOf("...\nS.G\n..."));
    ui.click("Menu/File");
    CHECK(ui.shown().controls.contains("New..."));
    ui.escape();
    CHECK(!ui.shown().controls.contains("New..."));

    REQUIRE(ui.bench().setComparisons({{{"algorithm", "dijkstra"}}}));
    ui.bench().toggleBreakpoint({BreakOn::Expanded, {0, 0}});
    ui.press(GLFW_KEY_END);
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "in pane B");
}

TEST_SUITE_END();

} // namespace pathscope::test
