#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "pathscope/workbench/detail/playback/narration.hpp"
#include "support/headless_ui.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

TEST_CASE("the verdict on the wall scene names the scale, and one click makes it safe") {
    HeadlessUi ui(builtInScenes()[3].make());
    CHECK_CONTAINS(ui.shown().text, "H is on ten times the scale of G");
    CHECK_CONTAINS(ui.shown().text, "nevertheless shortest here");
    ui.click("Show");
    CHECK(ui.colorOf({0, 0}) == Palette{}.overestimate);
    ui.click("Use octile");
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "All clear");
}

TEST_CASE("a search that is bound to fail gets no all-clear while it runs") {
    HeadlessUi ui(sceneOf("S...G", "--max-expansions 2"));
    CHECK_CONTAINS(ui.shown().text, "The budget is spent");
}

TEST_CASE("the step panel, the open list and the timeline follow the cursor") {
    HeadlessUi ui(sceneOf("S...G\n..#.."));
    ui.click("Finish");
    const Box timeline = ui.box("Timeline");
    ui.drag(timeline.center(), {timeline.min.x + 0.4F * timeline.size().x, timeline.center().y});
    CHECK(ui.cursor() == 2);
    CHECK_CONTAINS(ui.shown().text,
                   "F 40 = G 10 + H 30\ntrue remaining 30\nN\noff the map\nE\nopened, G 20");
    ui.click("Back");
    CHECK_CONTAINS(ui.shown().text, "OPEN LIST: 3 CELLS");
    ui.click("1,1");
    CHECK(ui.view().selected == Cell{1, 1});
}

TEST_CASE("a cell shows its parents when hovered, and its history and detour when clicked") {
    HeadlessUi ui(sceneOf("S...G\n....."));
    ui.click("Finish");
    ui.moveTo(ui.centerOf({2, 1}));
    ui.frames(2);
    CHECK_CONTAINS(ui.shown().text, "from 1,0 < 0,0");
    ui.click(ui.centerOf({2, 1}));
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "costs 48: 8 more");
    ui.click("opened");
    CHECK(ui.cursor() == 2);
    ui.click("Opened");
    ui.click("Restart");
    ui.click("Finish");
    CHECK_CONTAINS(ui.shown().text, "Stopped at step 2: 2,1 is opened");
}

TEST_CASE("the path, work and stops panels") {
    HeadlessUi ui(sceneOf("S.#\n#.#\n#3G"));
    ui.click("Tab/Breakpoints");
    ui.type("At step", "3");
    ui.click("Add");
    ui.click("Finish");
    CHECK(ui.cursor() == 3);
    ui.click("Finish");
    ui.click("Tab/Path");
    CHECK_CONTAINS(ui.shown().text, "1,1\nturn S\n10\n20\n1,2\nS\n30\n50");
    ui.click("Tab/Work");
    CHECK_CONTAINS(ui.shown().text, "Forced by H\n3\nTies\n1");
    ui.click("Color them on the map");
    CHECK(ui.colorOf({1, 2}) == Palette{}.work[1]);
    ui.type("Budget", "1000");
    CHECK_CONTAINS(ui.shown().text, "1 frame\n");
}

TEST_CASE("heat maps run from the least value to the greatest") {
    HeadlessUi ui(sceneOf("S..G#."));
    const Palette colors;
    ui.click("Finish");
    for (const char* rising : {"G", "Order"}) {
        ui.choose("Color by", rising);
        CHECK(ui.colorOf({0, 0}) == colors.heat.at(0));
        CHECK(ui.colorOf({3, 0}) == colors.heat.at(1));
    }
    for (const char* falling : {"H", "True remaining"}) {
        ui.choose("Color by", falling);
        CHECK(ui.colorOf({0, 0}) == colors.heat.at(1));
        CHECK_CONTAINS(ui.shown().text, concat(falling, ": 0 to 30\n"));
    }
    ui.choose("Color by", "Region");
    CHECK(ui.colorOf({0, 0}) != ui.colorOf({5, 0}));
}

TEST_CASE("a comparison has options of its own, and shows where it differs") {
    HeadlessUi ui(sceneOf("..S..G"));
    ui.click("Tab/Compare");
    ui.click("Add a configuration");
    ui.choose("Heuristic", "Zero");
    ui.settle();
    CHECK(ui.bench().scene().comparisons == std::vector<Settings>{{{"heuristic", "zero"}}});
    CHECK_CONTAINS(ui.shown().text, "Expanded\n-\n-");
    ui.click("Finish");
    CHECK_CONTAINS(ui.shown().text, "Expanded\n3\n5");
    ui.click("Go to the first difference");
    CHECK(ui.cursor() == 2);
    ui.click("Cells that only one expanded");
    CHECK(ui.colorOf({3, 0}, 0) == Palette{}.onlyHere);
    CHECK(ui.colorOf({3, 0}, 1) == Palette{}.onlyThere);
    ui.click("Remove B");
    CHECK(ui.bench().runs().size() == 1);
}

TEST_CASE("the panels show a cell's headings, and what a turn adds") {
    HeadlessUi ui(sceneOf("S..\n...\n..G",
                          "--moves 4 --turn-cost 3 --algorithm dijkstra --edge '1,1 1,2 blocked'"));
    ui.click("Step");
    ui.click("Step");
    CHECK_CONTAINS(ui.shown().text, "EXPANDED 0,1 HEADING S");
    CHECK_CONTAINS(ui.shown().text, "true remaining 33");
    CHECK_CONTAINS(ui.shown().text, "opened, G 23 (turn 3)");
    CHECK_CONTAINS(ui.shown().text, "1,1 E\n23");
    ui.click("Finish");
    ui.click(ui.centerOf({1, 1}));
    ui.settle();
    CHECK_CONTAINS(ui.shown().text,
                   "E\nG 23, F 23, from 0,1, closed\nS\nG 23, F 23, from 1,0, closed");
    CHECK_CONTAINS(ui.shown().text, "to 1,2\nblocked");
}

TEST_CASE("on a graph the panels speak of nodes, by their ids") {
    HeadlessUi ui(valueOf(makeBuiltIn("waypoints")));
    ui.click("Step");
    CHECK_CONTAINS(ui.shown().text, "OPEN LIST: 3 NODES");
    ui.click("mill");
    ui.click("Tab/Node");
    CHECK_CONTAINS(ui.shown().text, "to camp\ncosts 20");
    ui.click("Expanded");
    ui.click("Finish");
    CHECK_CONTAINS(ui.shown().text, "mill is expanded");
    CHECK(!contains(ui.shown().text, "cell"));
}

TEST_CASE("a step over very many links lists the first and counts the rest") {
    Scene scene = sceneOf("SG");
    scene.grid = valueOf(Grid::filled(200, 3));
    for (int x = 2; x < 200; ++x) scene.options.edges.push_back({{0, 0}, {x, 2}, 5000});
    scene.comparisons = {{{"edges", "none"}}};
    HeadlessUi ui(scene);
    ui.click("Step");
    const Runs& runs = ui.bench().runs();
    const std::vector<StepPart> parts = partsOf(runs[0], 1, scene.world());
    CHECK(parts[9].fate == "link, opened, G 5000");
    CHECK(parts.back().fate == "158 cells opened or improved");
    CHECK(parts.back().opensDone == runs[0].trace().opensThrough(1));
    CHECK((titleOf(runs, 0) == "198 edges" && titleOf(runs, 1) == "No edges"));
}

TEST_SUITE_END();

} // namespace pathscope::test
