#include "../../pathscope/workbench/lessons/played_lesson.hpp"
#include "app/formats/scene_file.hpp"
#include "app/formats/sharing/packed_text.hpp"
#include "app/window/project/examples.hpp"
#include "support/headless_ui.hpp"
#include "support/program.hpp"

#include <GLFW/glfw3.h>

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

TEST_CASE("a clicker goes through every caption and experiment, and on to the next lesson") {
    HeadlessUi ui(sceneOf("SG"), {1280, 720});
    ui.window().openSource({.text = "https://example.org/p.html#lesson=basics"});
    ui.press(GLFW_KEY_P);
    const std::array keys{GLFW_KEY_RIGHT, GLFW_KEY_PAGE_DOWN, GLFW_KEY_DOWN};
    std::size_t presses = 0;
    const auto goOn = [&] {
        ui.press(keys[++presses % keys.size()]);
        // A second press skips the rest of the way.
        if (ui.bench().playback().isPlaying()) ui.press(keys[presses % keys.size()]);
        ui.settle();
    };
    for (const Lesson& lesson : lessons()) {
        REQUIRE(ui.bench().scene().lesson == &lesson);
        ui.view().showNote("A note.");
        ui.frames(1);
        CHECK_CONTAINS(ui.shown().text, "A note.");
        const std::span<const Caption> captions = captionsOf(ui.bench().scene());
        for (const Caption& caption : captions) {
            CHECK_CONTAINS(ui.shown().text, caption.text);
            goOn();
        }
        CHECK_CONTAINS(ui.shown().text, lesson.experiment.captions[1].text);
        ui.press(GLFW_KEY_LEFT);
        ui.settle();
        CHECK_CONTAINS(ui.shown().text, lesson.experiment.captions[0].text);
        ui.press(GLFW_KEY_PAGE_UP);
        CHECK(ui.cursor() == captions[captions.size() - 2].step);
        for (int press = 0; press < 3; ++press) goOn();
    }
    CHECK(ui.view().isPresenting);
    CHECK_CONTAINS(ui.shown().text, "That was the last lesson.");
    ui.press(GLFW_KEY_P);
    ui.click("Next lesson");
    CHECK(ui.window().ui().showsTour());
}

TEST_CASE("a clicker goes back into the lesson before, and on from one that was changed") {
    HeadlessUi ui(lessons()[1].make(), {1280, 720});
    ui.press(GLFW_KEY_P);
    ui.press(GLFW_KEY_PAGE_UP);
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, captionsOf(lessons()[0].make()).back().text);
    ui.press(GLFW_KEY_PERIOD);
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "Weight: 1.1.");
    REQUIRE(ui.bench().playback().isAtEnd());
    ui.press(GLFW_KEY_PAGE_DOWN);
    ui.settle();
    CHECK(ui.bench().scene().lesson == &lessons()[1]);
}

TEST_CASE("an experiment that is made by hand gets its answer") {
    for (const Lesson& lesson : lessons()) {
        CAPTURE(std::string(lesson.name));
        const Workbench wanted(lesson.make(LessonStage::Experiment));
        Workbench bench(lesson.make());
        bench.setGoal(wanted.scene().goal);
        for (std::size_t run = 0; run < bench.runs().size(); ++run)
            REQUIRE(bench.apply(
                differences(bench.runs()[run].options(), wanted.runs()[run].options()), run));
        CHECK(bench.scene().lessonStage == LessonStage::Experiment);
    }
}

TEST_CASE("a link keeps the chosen speed and a changed lesson, and may name an example") {
    HeadlessUi ui(lessons()[0].make(), {1280, 720});
    ui.bench().setGoal({6, 0});
    for (const Speed speed : {Speed{10, true}, Speed{Speed::kAtOnce}}) {
        ui.bench().playback().setSpeed(speed);
        HeadlessUi reader(sceneOf("SG"), {1280, 720});
        reader.window().openSource(
            {.text = "#scene=" + valueOf(ui.window().project().packView(9999, false)).text});
        reader.settle();
        CHECK(reader.bench().playback().speed() == speed);
        CHECK(reader.shown().controls.contains("Start over"));
        reader.window().openSource({.text = "#lesson=example-session"});
        reader.settle();
        CHECK(reader.window().ui().showsTour());
    }
}

TEST_CASE("a lesson that the user has changed puts its captions away, and still leads on") {
    HeadlessUi ui(lessons()[0].make(), {1280, 720});
    ui.bench().playback().finish();
    ui.settle();
    CHECK((ui.shown().controls.contains("Try it") && ui.shown().controls.contains("Next lesson")));
    ui.bench().paint({CellRect::around({3, 4})}, Terrain::wall());
    ui.settle();
    CHECK(!contains(ui.shown().text, "13 expansions"));
    ui.click("Start over");
    CHECK(ui.bench().scene().grid == lessons()[0].make().grid);
    CHECK_CONTAINS(ui.shown().text, lessons()[0].captions[0].text);
    ui.window().undo();
    ui.settle();
    ui.click("Close");
    CHECK(ui.bench().playback().speed() == Speed{1});
    CHECK(!ui.shown().controls.contains("Start over"));
}

TEST_CASE("a comparison keeps its results until it has been played") {
    HeadlessUi ui(sceneOf("SG"), {1280, 720});
    ui.window().openBuiltIn("wrong-units");
    ui.settle();
    CHECK(ui.shown().controls.contains("A:  H in cells"));
    for (const char* tab : {"Tab/Work", "Tab/Path", "Tab/Compare"}) {
        ui.click(tab);
        for (const char* result : {"344", "683", "Shortest path", "other units"})
            CHECK_MESSAGE(!contains(ui.shown().text, result), std::string(result));
    }
    ui.click("Finish");
    for (const char* result : {"344", "683", "Shortest path", "other units"})
        CHECK_CONTAINS(ui.shown().text, result);
}

TEST_CASE("a saved scene and a link keep a lesson's captions, but only on its own scene") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"), {1280, 720});
    for (const Lesson& lesson : lessons()) {
        for (const LessonStage stage : {LessonStage::Captions, LessonStage::Experiment}) {
            const Scene scene = lesson.make(stage);
            ui.window().openFile(
                folder.write("a.scene.json", valueOf(app::writeSceneFile(scene, {}))));
            CHECK(captionsOf(ui.bench().scene()).data() == captionsOf(scene).data());
        }
    }
    Scene scene = lessons()[0].make();
    scene.lesson = nullptr;
    const auto openOldLink = [&] {
        const std::string header = R"({"pathscope_shared":1,"lesson":"basics"})";
        ui.window().openSource(
            {.text = "#scene=" + valueOf(app::packText(concat(
                                     header, '\n', valueOf(app::writeSceneFile(scene, {})))))});
    };
    openOldLink();
    CHECK(ui.bench().scene().lesson == lessons().data());
    scene.goal = {6, 0};
    openOldLink();
    CHECK((ui.bench().scene().goal == scene.goal && ui.bench().scene().lesson == nullptr));
}

TEST_CASE("the example session's captions are true of its findings, and lead to the gallery") {
    HeadlessUi ui(sceneOf("SG"), {1280, 720});
    ui.window().openBuiltIn(app::kExampleSession);
    ui.settle();
    const SessionSnapshot& snapshot = *ui.bench().searches().snapshot();
    const SessionProfile& profile = snapshot.profile;
    const SessionState& state = ui.view().session;
    const auto search = [&] { return profile.rows[*state.focusIn(snapshot).search]; };
    const auto frame = [&] { return static_cast<double>(*state.frame); };
    std::size_t checked = 0;
    const auto says = [&](const std::string& words, const std::vector<double>& numbers) {
        const Tour::Stop& stop = app::siegeTour().stops[checked++];
        CHECK_CONTAINS(ui.shown().text, stop.caption);
        CHECK_CONTAINS(stop.caption, words);
        checkNumbers(stop.caption, numbers);
        ui.press(GLFW_KEY_PAGE_DOWN);
    };
    says("the route of " + state.unit,
         {static_cast<double>(profile.agents.size()), 14, *search().cost / *search().shortestCost});
    says(concat(state.unit, " is ", state.openCard), {frame(), 1});
    CHECK((search().milliseconds > 3 * profile.frameBudget &&
           search().waste == Cause::TimeOutsideLoop));
    says("several times the budget", {});
    CHECK(checked == app::siegeTour().stops.size());
    CHECK((state.isPlaying && frame() < 10));
    ui.click("All lessons");
    CHECK(ui.shown().controls.contains("Lesson/G, H and F"));
}

TEST_CASE("the start card and the gallery work by keyboard") {
    HeadlessUi ui(sceneOf("SG"), {1280, 720});
    const auto press = [&](std::initializer_list<int> keys) {
        for (const int key : keys) {
            ui.press(key);
            ui.settle();
        }
    };
    ui.window().showStartCard();
    ui.settle();
    press({GLFW_KEY_TAB, GLFW_KEY_ENTER, GLFW_KEY_DOWN, GLFW_KEY_RIGHT, GLFW_KEY_ENTER});
    CHECK(ui.bench().scene().lesson == &lessons()[6]);
    ui.window().showStartCard();
    ui.settle();
    press({GLFW_KEY_DOWN, GLFW_KEY_ENTER});
    CHECK(ui.bench().scene().name == "River crossing");
}

TEST_SUITE_END();

} // namespace pathscope::test
