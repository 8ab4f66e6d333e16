#include "app/formats/document.hpp"
#include "app/formats/sharing/shared_scene.hpp"
#include "support/headless_ui.hpp"
#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

namespace {

Scene sceneOfTraceText(std::string_view text) {
    app::Reading reading;
    return valueOf(app::readDocument(text, {}, {}, reading)).scene;
}

constexpr auto kTwoFloors = R"({"pathscope_trace":3,"start":[0,0,0],"goal":[1,0,1]}
{"open":[0,0,0],"parent":null,"g":0,"h":0}
{"expand":[0,0,0]}
{"open":[0,0,1],"parent":[0,0,0],"g":1,"h":0}
{"expand":[0,0,1]}
{"open":[1,0,1],"parent":[0,0,1],"g":2,"h":0}
{"expand":[1,0,1]}
{"path":[[0,0,0],[0,0,1],[1,0,1]]}
)";

/// It waits at the start, and its step costs 5.
constexpr auto kWaitingEvents = R"({"open":[0,0],"state":0,"parent":null,"g":0,"h":0}
{"expand":[0,0],"state":0}
{"open":[0,0],"state":1,"parent":[0,0],"g":2,"h":0}
{"expand":[0,0],"state":1}
{"open":[1,0],"state":2,"parent":[0,0],"g":7,"h":0}
{"expand":[1,0],"state":2}
{"path":[[0,0],[0,0],[1,0]]}
)";

Scene waitingScene(std::string_view world) {
    return sceneOfTraceText(
        concat(R"({"pathscope_trace":3,"start":[0,0],"goal":[1,0])", world, "}\n", kWaitingEvents));
}

} // namespace

TEST_CASE("stacked nodes are shown a floor at a time, which follows the steps") {
    HeadlessUi ui(sceneOfTraceText(kTwoFloors));
    ui.bench().playback().seek(1);
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "Floor 0");
    const Box slider = ui.box("Layer");
    const Point spot = ui.centerOf(ui.bench().scene().start);
    const Viewport& viewport = ui.window().view().canvas().viewport();
    CHECK(viewport.visibleCells().size() == 1);
    CHECK(viewport.pick(spot) == Graph::cellOf(0));

    ui.bench().playback().seek(2);
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "Floor 1");
    CHECK(viewport.visibleCells().size() == 2);
    CHECK(viewport.pick(spot) == Graph::cellOf(1));

    ui.click(slider.min + Point{4, 4});
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "Floor 0");
    CHECK(ui.box("Layer").min == slider.min);
}

TEST_CASE("the states of one place are shown one at a time") {
    HeadlessUi ui(waitingScene(""));
    ui.bench().playback().seek(2);
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "State 1");
}

TEST_CASE("a search whose steps are not the map's shows its logged cost and no shortest path") {
    HeadlessUi ui(waitingScene(R"(,"map":[".."],"costs":[1,1])"));
    ui.view().showShortest = true;
    ui.bench().playback().seek(kNever);
    ui.settle();
    CHECK(ui.bench().mainRun().pathTotals() == std::vector<double>{0, 2, 7});
    CHECK_CONTAINS(ui.shown().text, "cost 7");
    CHECK(ui.bench().diagnoses().diagnosis(0) == nullptr);
    CHECK(ui.shown().text.find("Shortest path") == std::string::npos);
    CHECK_FALSE(ui.shown().controls.contains("Layer"));
}

TEST_CASE("a trace that counts from 1 opens that way, and so does its saved scene") {
    const app::Document trace =
        valueOf(app::loadDocument(testData("cases/searches/habits/cells-from-one.jsonl"), {}));
    CHECK(trace.scene.offset == Cell{1, 1});
    const auto saved = valueOf(app::saveAsSceneFile(trace.scene, {}, trace.trace));
    const Scene again = sceneOfTraceText(saved.text);
    REQUIRE(again.recording);
    CHECK(again.recording->onGrid(again.recording->start) == trace.scene.start);
}

TEST_CASE("the audit's note is shown under its findings") {
    HeadlessUi ui(sceneOfTraceText(
        R"({"pathscope_trace":3,"map":["....","...."],"agent_size":2,"start":[0,0],"goal":[3,1]}
{"path":null}
)"));
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "so the search is right to find no path");
}

TEST_CASE("a long fraction is rounded in its field, and keeps its value") {
    Scene scene = sceneOf("SG");
    scene.options.movement.straight = 32;
    scene.options.movement.diagonal = 45.25483399593904;
    HeadlessUi ui(scene);
    ui.settle();
    ui.type("Diagonal", "45.25483");
    ui.settle();
    CHECK(ui.bench().scene().options.movement.diagonal == 45.25483399593904);
}

TEST_SUITE_END();

} // namespace pathscope::test
