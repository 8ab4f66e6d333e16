#include "support/headless_ui.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

namespace {

struct Phone : HeadlessUi {
    explicit Phone(std::string_view builtIn) : HeadlessUi(sceneOf("SG"), {390, 720}, 1.125F) {
        window().openBuiltIn(builtIn);
        settle();
    }

    void openOwnLink() {
        window().page = app::WebPage::at("https://example.org/p.html");
        window().copyLink();
        const std::string link = ImGui::GetClipboardText();
        window().openBuiltIn("hook");
        settle();
        window().openSource({.text = link});
        settle();
    }
};

} // namespace

TEST_CASE("a finger that is off center takes the nearer of the start and the goal") {
    Phone ui("yard");
    CHECK(ui.box("Map").size().x > 370);
    ui.choose("Tool", "Wall");
    const Scene& scene = ui.bench().scene();
    const Cell goal = scene.goal;
    ui.drag(ui.centerOf(goal) + Point{-16, 16}, ui.centerOf({2, 0}));
    CHECK(scene.goal == Cell{2, 0});
    ui.drag(ui.centerOf(scene.start) + Point{0, -22}, ui.centerOf({3, 0}));
    CHECK(scene.start == Cell{3, 0});
    ui.drag(ui.centerOf({3, 0}) + Point{-6, 18}, ui.centerOf({7, 0}));
    CHECK(scene.start == Cell{7, 0});
    CHECK(!ui.window().ui().hasUnsavedEdits());
    ui.click(ui.centerOf({8, 0}));
    CHECK(!scene.grid.isFree({8, 0}));
}

TEST_CASE("a finger that is off center picks a unit of the replay") {
    Phone ui("example-session");
    ui.click("Sheet/Unit");
    SessionState& state = ui.view().session;
    const SessionSnapshot& snapshot = *ui.bench().searches().snapshot();
    const UnitAtFrame unit =
        snapshot.index.unitsAt(snapshot.profile, state.focusIn(snapshot).frame).front();
    const GraphPoint place = unit.position.value();
    state.camera = {place.x, place.y, 300, false};
    state.unit.clear();
    ui.frames(2);
    ui.click(ui.box("Replay map").min + Point{toFloat(place.x), toFloat(place.y)} * 300 +
             Point{16, 16});
    CHECK(state.unit == snapshot.profile.texts[snapshot.profile.agents[unit.agent.value()].name]);
}

TEST_CASE("on a phone the heuristic, the diagonal, the speed and a cell's numbers are at hand") {
    Phone ui("yard");
    ui.choose("Diagonal", "15");
    CHECK(ui.bench().scene().options.movement.diagonal == 15);
    ui.choose("Speed", "2 steps per second");
    CHECK(ui.bench().playback().speed() == Speed{2, true});
    ui.choose("Heuristic", "Manhattan");
    ui.click("Finish");
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "cost ");
    ui.click(ui.centerOf(ui.bench().scene().start));
    CHECK_CONTAINS(ui.shown().text, "F 110 = G 0 + H 110");
    ui.click("Verdict");
    CHECK(ui.shown().controls.contains("This query"));
}

TEST_CASE("a drag that begins on a control scrolls its sheet, and changes nothing") {
    Phone ui("yard");
    ui.click("Sheet/Options");
    const Box weight = ui.box("Weight");
    ui.drag(weight.center(), weight.center() + Point{5, -90});
    CHECK(ui.box("Weight").min.y == weight.min.y - 90);
    CHECK(ui.bench().scene().options.weight == 1);
    const Point ties = ui.box("Ties").center();
    ui.drag(ties, ties + Point{0, 30});
    CHECK(ui.box("Ties").center() == ties + Point{0, 30});
    ui.drag(ui.box("Weight").center(), ui.box("Weight").center() + Point{40, 5});
    CHECK(ui.bench().scene().options.weight > 1);
}

TEST_CASE("a link opens with the start and the goal in view, wherever its camera was") {
    for (const Camera camera : {Camera{0, 0, 300, false}, {6, 4, 90, false}, {13, 9, 25, false}}) {
        Phone ui("yard");
        ui.view().camera = camera;
        ui.openOwnLink();
        for (const Point size : {Point{390, 720}, {720, 390}}) {
            ui.resize(size, 1.125F);
            const Box pane = ui.window().view().canvas().viewport().box.grown(-10);
            CHECK(pane.contains(ui.centerOf(ui.bench().scene().start)));
            CHECK(pane.contains(ui.centerOf(ui.bench().scene().goal)));
        }
    }
}

TEST_CASE("the user's own work comes back with its camera where it was") {
    Phone ui("yard");
    ui.view().camera = {1, 1, 200, false};
    const app::SavedWork work = valueOf(ui.window().project().packView(100'000, true));
    ui.view().camera = {};
    ui.window().openSource({.text = "#scene=" + work.text});
    ui.settle();
    CHECK(ui.view().camera.cellSize == 200);
}

TEST_CASE("a link that was copied while presenting is stepped, played and left by touch") {
    for (const Point size : {Point{390, 720}, {1280, 720}}) {
        Phone ui("yard");
        ui.resize(size, 1.125F);
        ui.view().isPresenting = true;
        ui.openOwnLink();
        ui.click("Next");
        ui.click("Next");
        ui.click("Previous");
        CHECK(ui.cursor() == 1);
        ui.click("Play");
        CHECK(ui.bench().playback().isPlaying());
        ui.click("Leave");
        CHECK(!ui.view().isPresenting);
    }
}

TEST_SUITE_END();

} // namespace pathscope::test
