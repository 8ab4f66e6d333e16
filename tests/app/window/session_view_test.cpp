#include "app/window/actions/view_command.hpp"
#include "support/headless_ui.hpp"
#include "support/program.hpp"
#include <chrono>
#include <fstream>
#include <thread>

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

namespace {

/// A search along the top row, with its events, or as a summary if `expanded` is given.
std::string playedSearch(int frame, std::string_view agent, int from, double milliseconds,
                         std::optional<int> expanded, std::string_view more = "") {
    std::string text =
        concat(R"({"pathscope_trace":2,"moves":4,"costs":[1,1],"agent":")", agent, R"(","frame":)",
               frame, R"(,"start":[)", from, R"(,0],"goal":[11,0])", more, "}\n");
    if (!expanded)
        text += concat(R"({"open":[)", from, R"(,0],"g":0,"h":)", 11 - from, "}\n",
                       R"({"expand":[)", from, ",0]}\n");
    std::vector<std::string> cells;
    for (int x = from; x <= 11; ++x) cells.push_back(concat('[', x, ",0]"));
    const bool isDoorShut = frame == 30 || frame == 31;
    return concat(text, R"({"path":)", isDoorShut ? "null" : concat('[', join(cells, ","), ']'),
                  R"(,"expanded":)", expanded.value_or(1), R"(,"seconds":)",
                  formatExact(milliseconds / 1000), "}\n");
}

/// Two rooms with a door at 9,0, which is shut in frames 30 and 31.
std::string playedSession() {
    return playedSearch(1, "scout 9", 0, 0.2, 20, R"(,"map":["............",".........#.."])") +
           playedSearch(2, "scout 10", 0, 0.3, 30) +
           playedSearch(30, "ram %s##", 2, 0.4, 40, R"(,"edits":[[9,0,0]])") +
           playedSearch(30, "Knight", 3, 5, {}) + playedSearch(31, "Knight", 4, 0.5, 50) +
           playedSearch(60, "archer", 5, 0.9, 90, R"(,"edits":[[9,0,1]])");
}

struct PlayedWindow {
    explicit PlayedWindow(const std::string& trace = playedSession()) {
        ui.window().openFile(folder.write("game.jsonl", trace));
        showSession();
    }

    /// A trace without frames or agents opens in the debugger.
    void showSession() {
        ui.settle();
        ui.view().session.isShown = ui.window().ui().offersSession();
        ui.view().session.listsSearches = true;
        ui.settle();
    }

    void click(std::string_view control) {
        ui.click(control);
        ui.settle();
    }
    /// The numbers of the listed searches, in order.
    std::string listed() {
        ui.settle();
        const SessionListing* listing = ui.bench().searches().listing();
        return listing != nullptr ? join(listing->rows, " ") : "none";
    }
    /// The middle of a frame's bar, while the chart shows frames 1 to 60.
    Point barOf(int frame) const {
        const Box chart = ui.box("Chart");
        return {chart.min.x + chart.size().x * (toFloat(frame) - 0.5F) / 60, chart.center().y};
    }

    ScratchFolder folder;
    HeadlessUi ui{sceneOf("SG"), {1280, 1400}};
};

} // namespace

TEST_CASE("a session's worst frame is two clicks from its search, on the map as it was then") {
    PlayedWindow window;
    CHECK_CONTAINS(window.ui.shown().text, "60 frames · 5 units · 6 searches");
    CHECK_CONTAINS(window.ui.shown().text, "ram %s##");
    window.click("Card/over-budget");
    window.click("Step through worst");
    const Scene& scene = window.ui.bench().scene();
    REQUIRE(scene.recording);
    CHECK(scene.recording->agent == "Knight");
    CHECK(scene.recording->events.size() == 2);
    CHECK_FALSE(scene.grid.isFree({9, 0}));
    CHECK_CONTAINS(app::commandForView(window.ui.window()), "--search 3");
    window.click("Back to the replay");
    CHECK(window.ui.view().session.frame == 30);
    CHECK(window.ui.view().session.unit == "Knight");
}

TEST_CASE("a trace opens on its worst finding, whatever its packing, and lists every search") {
    const ScratchFolder folder;
    const std::string correct = valueOf(app::readFile(testData("cases/traces/correct.jsonl")));
    const std::string wrong = valueOf(app::readFile(testData("cases/traces/stops-early.jsonl")));
    folder.write("game.jsonl", concat(correct, correct, wrong, correct));
    REQUIRE(folder.run("gzip -k game.jsonl && zstd -q game.jsonl").status == 0);
    HeadlessUi ui(sceneOf("SG"));
    for (const char* name : {"game.jsonl", "game.jsonl.gz", "game.jsonl.zst"}) {
        ui.window().openFile(folder.path(name));
        ui.settle();
        CHECK(!ui.window().ui().showsSession());
        CHECK(ui.bench().scene().searchNumber == 2);
        CHECK(ui.bench().searches().count() == 4);
        ui.window().ui().pickSearch(3);
        ui.settle();
        CHECK(ui.bench().searches().rowOf(ui.bench().scene()) == 3);
    }
}

TEST_CASE("the chart scrubs, goes to a slow frame's search, selects a range, and zooms") {
    PlayedWindow window;
    window.ui.drag(window.barOf(30), window.barOf(45));
    CHECK(window.ui.view().session.frame == 45);
    window.ui.click(window.barOf(30));
    CHECK(window.ui.view().session.selected == 3);
    ImGui::GetIO().KeyShift = true;
    window.ui.drag(window.barOf(2), window.barOf(40));
    ImGui::GetIO().KeyShift = false;
    CHECK(window.listed() == "3 4 2 1");
    CHECK_CONTAINS(window.ui.shown().text, "4 SEARCHES IN FRAMES 2 TO 40");
    window.click("Show all");
    CHECK(window.listed() == "3 5 4 2 1 0");
    window.ui.moveTo(window.barOf(30));
    ImGui::GetIO().MouseWheel = 2;
    window.ui.frames(2);
    const auto [from, to] = window.ui.view().session.zoom.value_or(std::pair(0.0, 0.0));
    CHECK(to - from == Approx(60 * 0.49));
    CHECK((from + to) / 2 == Approx(30.5).epsilon(0.05));
}

TEST_CASE("the session's table sorts and filters, and the budget changes the causes") {
    PlayedWindow window;
    window.click("Sort/Unit");
    CHECK(window.listed() == "3 4 5 2 0 1");
    window.click("Sort/Expanded");
    window.click("Sort/Expanded");
    CHECK(window.listed() == "3 0 1 2 4 5");
    window.ui.type("Filter", "KNIGHT unreach");
    CHECK(window.listed() == "3 4");
    window.ui.type("Least expanded", "2");
    CHECK(window.listed() == "4");
    window.click("Card/repeated-query");
    window.click("List");
    CHECK(window.listed() == "1");
    window.ui.type("Budget", "0.8");
    window.ui.settle();
    window.click("Card/long-search");
    window.click("List");
    CHECK(window.listed() == "5");
    window.click("Card/unreachable-goal");
    window.click("Step through worst");
    CHECK(window.ui.bench().scene().start == Cell{3, 0});
}

TEST_CASE("a followed session keeps to the newest frame until it is scrubbed, and starts over with "
          "the game") {
    PlayedWindow window("SG");
    const std::string trace = window.folder.write("live.jsonl", playedSession());
    window.ui.window().project().follow({trace});
    CHECK(window.listed() == "3 5 4 2 1 0");
    const auto awaitList = [&](std::string_view wanted) {
        for (int tries = 0; tries < 3000 && window.listed() != wanted; ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        CHECK(window.listed() == wanted);
    };
    std::ofstream(trace, std::ios::app) << playedSearch(61, "late", 1, 9, 900);
    awaitList("6 3 5 4 2 1 0");
    CHECK_CONTAINS(window.ui.shown().text, "Frame 61");
    window.click("Back");
    std::ofstream(trace, std::ios::app) << playedSearch(70, "late", 2, 10, 900);
    awaitList("7 6 3 5 4 2 1 0");
    CHECK_CONTAINS(window.ui.shown().text, "Frame 60");
    window.click("Live");
    CHECK_CONTAINS(window.ui.shown().text, "Frame 70");
    window.folder.write("live.jsonl",
                        playedSearch(1, "again", 0, 1, 10, R"(,"map":["............"])"));
    awaitList("0");
}

TEST_CASE("a packed session opens in the window, and solve takes the search that is asked for") {
    PlayedWindow window;
    REQUIRE(window.folder.run("gzip game.jsonl").status == 0);
    const std::string packed = window.folder.path("game.jsonl.gz");
    window.ui.window().openFile(packed);
    window.showSession();
    CHECK(window.listed() == "3 5 4 2 1 0");
    window.click("Row/0");
    window.click("Open the search");
    CHECK(window.ui.bench().scene().recording);
    CHECK(runProgram({"solve", packed}, "--json").json()["cost"] == 11);
    app::Document document = valueOf(app::loadDocument(packed, {}));
    app::Overrides overrides;
    overrides.search = 5;
    CHECK(errorOf(app::applyOverrides(document, overrides)) == "no error");
    CHECK(document.scene.start == Cell{5, 0});
    overrides.search = 6;
    CHECK_CONTAINS(errorOf(app::applyOverrides(document, overrides)), "there is no search 6");
}

TEST_CASE("searches without frames have a way to the session too") {
    std::string trace = playedSession();
    for (std::size_t at = trace.find("\"frame\""); at != std::string::npos;
         at = trace.find("\"frame\""))
        trace.erase(at, trace.find(',', at) + 1 - at);
    PlayedWindow window(trace);
    window.click("Debugger");
    window.click("Replay");
    CHECK(window.listed() == "3 5 4 2 1 0");
    window.click("Row/0");
    window.click("Open the search");
    CHECK(window.ui.bench().scene().searchNumber == 3);
    window.ui.window().openBuiltIn("keep");
    window.ui.settle();
    CHECK_FALSE(window.ui.window().ui().offersSession());
}

TEST_SUITE_END();

} // namespace pathscope::test
