#include "pathscope/overlay/detail/canvas/map_view.hpp"
#include "pathscope/overlay/detail/session/session_panels.hpp"
#include "pathscope/workbench/detail/session/replayed_map.hpp"
#include "support/headless_ui.hpp"
#include "support/program.hpp"
#include <GLFW/glfw3.h>
#include <algorithm>

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

namespace {

/// For 300 frames, unit 5 walks the top row, unit 55 has a detour, and the cart does not move. A
/// door at 6,4 shuts in frame 100 and opens in frame 200.
std::string walkedSession() {
    std::string text =
        R"({"pathscope_trace":3,"moves":4,"costs":[1,1],"frame":0,"agent":5,"start":[0,0],"goal":[7,0],"map":["........","........","........","........","........"]}
{"path":[[0,0],[1,0],[2,0],[3,0],[4,0],[5,0],[6,0],[7,0]],"seconds":0.0001}
{"pathscope_trace":3,"moves":4,"costs":[1,1],"frame":0,"agent":"cart","start":[0,4],"goal":[4,4]}
{"path":[[0,4],[1,4],[2,4],[3,4],[4,4]],"seconds":0.004}
)";
    for (int frame = 0; frame <= 300; frame += 10) {
        if (frame == 50)
            text +=
                R"({"pathscope_trace":3,"moves":4,"costs":[1,1],"frame":50,"agent":55,"start":[2,2],"goal":[4,2]}
{"path":[[2,2],[2,3],[3,3],[4,3],[4,2]],"seconds":0.0001}
)";
        if (frame == 100 || frame == 200)
            text += concat(R"({"frame":)", frame, R"(,"edits":[[6,4,)", frame / 200, "]]}\n");
        text +=
            concat(R"({"frame":)", frame, R"(,"agent":5,"at":[)", 0.5 + frame * 7 / 300.0,
                   ",0.5]}\n", R"({"frame":)", frame, R"(,"agent":"cart","at":[0.5,4.5]})", '\n');
    }
    return text;
}

/// The header of an open map of this size.
std::string openField(std::size_t side) {
    const std::vector<std::string> rows(side, '"' + std::string(side, '.') + '"');
    return concat(R"({"pathscope_trace":3,"moves":4,"costs":[1,1],"frame":0,"map":[)",
                  join(rows, ","), "]}\n");
}

/// A search that goes two cells to the right, by a unit that is named after the frame.
std::string shortWalk(int frame, Cell from, double milliseconds = 0.01, bool takesDetour = false) {
    const auto at = [&](int right, int down) {
        return concat('[', from.x + right, ',', from.y + down, ']');
    };
    return concat(
        R"({"pathscope_trace":3,"moves":4,"costs":[1,1],"frame":)", frame, R"(,"agent":)", frame,
        R"(,"start":)", at(0, 0), R"(,"goal":)", at(2, 0), "}\n", R"({"path":[)", at(0, 0), ',',
        takesDetour ? concat(at(0, 1), ',', at(1, 1), ',', at(2, 1)) : at(1, 0), ',', at(2, 0),
        R"(],"expanded":50,"seconds":)", formatExact(milliseconds / 1000), "}\n");
}

struct ReplayWindow {
    explicit ReplayWindow(const std::string& trace = walkedSession()) {
        ui.window().openFile(folder.write("game.jsonl", trace));
        ui.settle();
        REQUIRE_MESSAGE(ui.window().ui().showsSession(), ui.view().message);
    }

    void click(std::string_view control) {
        ui.click(control);
        ui.settle();
    }
    SessionState& state() { return ui.view().session; }
    const SessionSnapshot& snapshot() { return *ui.bench().searches().snapshot(); }
    void seek(std::int64_t frame) {
        state().seek(snapshot(), frame);
        ui.settle();
    }
    void openCard(const std::string& cause) {
        if (state().openCard != cause) click("Card/" + cause);
    }

    ScratchFolder folder;
    HeadlessUi ui{sceneOf("SG"), {1280, 900}};
};

} // namespace

TEST_CASE("a hitch, a detour and a stuck unit are each two clicks from opening the trace") {
    ReplayWindow window;
    SUBCASE("the hitch") {
        window.openCard("over-budget");
        window.click("Show worst");
        CHECK(window.state().frame == 0);
        CHECK(window.state().unit == "cart");
        CHECK_CONTAINS(window.ui.shown().text, "From 0,4 to 4,4: 4 ms.");
    }
    SUBCASE("the detour") {
        window.openCard("longer-path");
        window.click("Show worst");
        CHECK(window.state().frame == 50);
        CHECK(window.state().unit == "55");
        CHECK_CONTAINS(window.ui.shown().text, "path costs 4. The shortest costs 2.");
        CHECK(window.ui.bench().searches().shortestRouteOf(2).size() == 3);
    }
    SUBCASE("the stuck unit") {
        window.openCard("stuck");
        window.click("Show worst");
        CHECK(window.state().unit == "cart");
        CHECK(Replay(*window.ui.bench().searches().listing(), window.state()).picked.incident);
    }
    CHECK(window.ui.shown().text.find("0 expansions") == std::string::npos);
}

TEST_CASE("units move and doors open as they did, and a click picks a unit") {
    ReplayWindow window;
    const Palette& colors = window.ui.window().ui().colors();
    for (const int frame : {150, 250, 120, 30}) {
        window.seek(frame);
        const Box map = window.ui.box("Replay map");
        CHECK(8 * (window.ui.box("Unit/unit 5").center().x - map.min.x) / map.size().x ==
              Approx(0.5 + frame * 7 / 300.0).epsilon(0.02));
        CHECK(window.ui.colorOf({6, 4}) ==
              (frame >= 100 && frame < 200 ? colors.wall : colors.ground));
    }
    window.click("Unit/unit 5");
    CHECK(window.state().unit == "5");
    CHECK(window.state().frame == 30);
    CHECK_CONTAINS(window.ui.shown().text, "From 0,0 to 7,0");
    window.click("Lane/cart");
    CHECK(window.state().unit == "cart");
    CHECK(window.state().frame > 100);
    window.click("Heat");
    CHECK(window.ui.colorOf({3, 3}) != colors.ground);
    CHECK(window.ui.colorOf({3, 2}) == colors.ground);
}

TEST_CASE("scrubbing edits the replay's map in place") {
    ReplayWindow window;
    const SharedSnapshot snapshot = window.ui.bench().searches().listing()->snapshot;
    const std::shared_ptr<const MapHistory> maps(snapshot, &snapshot->profile.maps);
    REQUIRE(maps->size() == 3);
    ReplayedMap map;
    map.moveTo(maps, 0);
    const ChangeLog::Position start = map.changes().end();
    for (const MapVersion version : {1U, 2U, 1U, 0U}) {
        map.moveTo(maps, version);
        CHECK(map.grid() == maps->gridAt(version));
    }
    CHECK(map.changes().since(start).value_or(std::span<const CellRect>()).size() == 4);
}

TEST_CASE("the replay plays, steps and goes from finding to finding by the debugger's keys") {
    ReplayWindow window;
    window.ui.press(GLFW_KEY_HOME);
    window.ui.press(GLFW_KEY_RIGHT);
    window.ui.press(GLFW_KEY_RIGHT);
    window.ui.press(GLFW_KEY_LEFT);
    CHECK(window.state().frame == 1);
    window.ui.press(GLFW_KEY_UP);
    window.ui.press(GLFW_KEY_SPACE);
    window.ui.settle();
    CHECK(window.state().frame == 300);

    const SessionProfile& profile = window.snapshot().profile;
    REQUIRE(profile.incidents.size() == 2);
    for (const std::size_t number : {0U, 1U, 0U}) {
        window.ui.press(GLFW_KEY_N);
        const Incident& incident = profile.incidents[number];
        CHECK(window.state().frame == incident.frame);
        CHECK(window.state().focusIn(window.snapshot()).agent == incident.agent);
    }
    window.ui.press(GLFW_KEY_N, GLFW_MOD_SHIFT);
    CHECK(window.state().frame == profile.incidents[1].frame);
}

TEST_CASE("a filter picks exactly one unit") {
    for (const std::string words : {"5", "agent 5", "Unit 5", "5 found"}) {
        ReplayWindow window;
        window.ui.type("Filter", words.c_str());
        window.ui.settle();
        const SessionListing& listing = *window.ui.bench().searches().listing();
        CHECK(join(listing.rows, " ") == "0");
        CHECK(listing.lanes.size() == 1);
        if (words != "5 found") CHECK(window.state().unit == "5");
    }
}

TEST_CASE("a search without events shows the game's path beside the shortest, and steps through a "
          "rerun") {
    ReplayWindow window(
        valueOf(app::readFile(testData("cases/traces/summary-with-a-detour.jsonl"))));
    CHECK_CONTAINS(window.ui.shown().text, "The game's path costs 7.243. The shortest costs 5.");
    CHECK(window.ui.bench().searches().shortestRouteOf(0).size() == 6);

    window.click("Step through");
    Workbench& bench = window.ui.bench();
    REQUIRE(bench.mainRun().isRecorded());
    CHECK(bench.mainRun().result().cost == Approx(7.24263));
    CHECK(bench.diagnoses().diagnosis(0)->shortestCost == 5);
    CHECK(window.ui.cursor() == 1);
    CHECK_FALSE(bench.runs().at(1).isRecorded());
    CHECK_CONTAINS(window.ui.shown().text, "B is pathscope's own search");
    CHECK(window.ui.shown().text.find("All clear") == std::string::npos);

    window.click("Tune on the session");
    const TuningReport& report = valueOf(*bench.tuning().report());
    CHECK(report.tried.front().tally.queries <= 2);
    window.click("Back to the replay");
    CHECK(window.state().frame == 1);
    CHECK(window.state().unit == "55");
}

TEST_CASE("on a navmesh the replay shows the shortest line between the query's own points") {
    ReplayWindow window(
        R"({"pathscope_trace":3,"frame":0,"agent":1,"start":[1,1],"goal":[19,1],"graph":{"nodes":[{"id":0,"at":[5,5],"polygon":[[0,0],[10,0],[10,10],[0,10]]},{"id":1,"at":[15,5],"polygon":[[10,0],[20,0],[20,10],[10,10]]}],"edges":[[0,1],[1,0]]}}
{"path":[[1,1],[10,9],[19,1]]}
{"frame":0,"agent":1,"at":[1,1]}
)");
    window.click("Unit/unit 1");
    const std::span<const GraphPoint> line = window.ui.bench().searches().shortestRouteOf(0);
    REQUIRE(line.size() == 2);
    CHECK(line.front() == GraphPoint{1, 1});
    CHECK(line.back() == GraphPoint{19, 1});
}

TEST_CASE("a saved scene keeps the replay's frame, unit and layers") {
    ReplayWindow window;
    window.seek(77);
    window.click("Unit/unit 5");
    window.click("Trails");
    const SessionChoices saved = window.state();
    window.ui.window().project().exportTo(window.folder.path("saved.json"));
    window.ui.window().openBuiltIn("jps");
    window.ui.window().openFile(window.folder.path("saved.json"));
    window.ui.settle();
    CHECK(static_cast<const SessionChoices&>(window.state()) == saved);
    CHECK_CONTAINS(window.ui.shown().text, "Frame 77");
}

TEST_CASE("the built-in example opens in the replay, with each fault of a unit") {
    HeadlessUi ui(sceneOf("SG"));
    ui.window().openBuiltIn("example-session");
    ui.settle();
    REQUIRE(ui.window().ui().showsSession());
    const std::vector<Finding>& errors = ui.bench().searches().snapshot()->profile.errors;
    for (const Cause cause : {Cause::StartMismatch, Cause::PathBlocked, Cause::InsideWall,
                              Cause::Oscillates, Cause::LeftPath, Cause::Stuck})
        CHECK_MESSAGE(std::ranges::count(errors, cause, &Finding::cause) == 1, nameOf(cause));
}

TEST_CASE("tuning on the session holds for the maps that come after the one on show") {
    ReplayWindow window(openField(8) + shortWalk(1, {0, 0}) + shortWalk(2, {0, 2}) +
                        R"({"frame":3,"edits":[[4,5,0.25],[5,5,0.25]]})"
                        "\n" +
                        shortWalk(4, {3, 5}));
    window.state().showSearch(window.snapshot(), 0);
    window.ui.press(GLFW_KEY_ENTER);
    window.ui.settle();
    window.click("Tune on the session");
    const TuningJobs& tuning = window.ui.bench().tuning();
    REQUIRE(tuning.session() != nullptr);
    CHECK(tuning.session()->levels.size() == 2);
    const TuningReport& report = valueOf(*tuning.report());
    CHECK(report.tried.front().tally.queries == 3);
    // Jump point search cannot honor the roads.
    CHECK(std::ranges::count(report.tried, Algorithm::JumpPoints, &TriedSetting::algorithm) == 0);

    // The map on show has no roads, so code for it would overestimate on them. A winner's is for
    // them.
    CHECK(report.tried[*report.fastest].map->terrain.cheapest == 0.25);
    CHECK(!window.ui.shown().controls.contains("In use/Code"));
    CHECK(!contains(window.ui.shown().text, "left out"));
    window.click("Go to that map");
    CHECK(window.ui.bench().scene().grid.data().summary().cheapest == 0.25);
}

TEST_CASE("tuning on a session says how many queries its limit on map states leaves out") {
    std::string trace = openField(12);
    for (int frame = 0; frame < 70; ++frame)
        trace += concat(R"({"frame":)", frame, R"(,"edits":[[)", frame % 12, ',', 2 + frame / 12,
                        ",0]]}\n", shortWalk(frame, {0, 0}));
    ReplayWindow window(trace);
    window.state().showSearch(window.snapshot(), 0);
    window.ui.press(GLFW_KEY_ENTER);
    window.ui.settle();
    window.ui.view().tuningRequest.maxLandmarks = 0;
    window.click("Tune on the session");
    CHECK_CONTAINS(window.ui.shown().text, "6 of the trace's queries are left out: only 64 states");
}

TEST_CASE("a session that is still being audited gets no all-clear") {
    std::string trace = openField(30);
    for (int frame = 0; frame < 600; ++frame) trace += shortWalk(frame, {frame % 27, frame / 27});
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"));
    ui.window().openFile(folder.write("game.jsonl", trace));
    bool clearsEarly = false;
    for (ui.frames(1); ui.window().view().needsAnotherFrame(); ui.frames(1))
        for (const char* words : {"no errors", "no known waste", "100% read"})
            clearsEarly = clearsEarly || (ui.bench().searches().isLoading() &&
                                          ui.shown().text.find(words) != std::string::npos);
    CHECK_FALSE(clearsEarly);
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "Audited 600 searches: no errors");
}

TEST_CASE("the replay frames where the session happens, and a finding at a readable size") {
    const std::string detour = openField(200) + shortWalk(1, {5, 5}, 0.01, true);
    SUBCASE("in a corner of the map") {
        ReplayWindow window(detour + shortWalk(2, {15, 18}));
        const Camera& camera = window.state().camera;
        CHECK(camera.fitted);
        CHECK(camera.cellSize > 20);
        CHECK(std::max(camera.x, camera.y) < 20);
    }
    SUBCASE("all over it") {
        ReplayWindow window(detour + shortWalk(2, {190, 190}));
        const Camera& camera = window.state().camera;
        CHECK(camera.x == 100);
        window.click("Next finding");
        CHECK(camera.cellSize > 20);
        CHECK(std::max(camera.x, camera.y) < 12);
        window.click("Fit");
        CHECK(camera.x == 100);
    }
}

TEST_CASE("S opens the picked unit's search, with its whole verdict under the pointer") {
    ReplayWindow window;
    window.state().showSearch(window.snapshot(), 2);
    window.ui.moveTo({1200, 600});
    window.ui.press(GLFW_KEY_S);
    window.ui.settle();
    CHECK(window.ui.bench().scene().searchNumber == 2);
    const float tabs = window.ui.box("Tab/Path").min.y;
    window.ui.moveTo({500, 300});
    CHECK(window.ui.box("Tab/Path").min.y == tabs);
    window.ui.press(GLFW_KEY_S);
    CHECK(window.state().isShown);
}

TEST_CASE("the table shows the picked search, stands still at a click, and names a pause") {
    std::string trace = openField(30);
    for (int frame = 0; frame < 100; ++frame)
        trace += shortWalk(frame, {frame % 27, frame / 27}, frame == 0 ? 40 : 0.01);
    ReplayWindow window(trace);
    window.click("Searches");
    window.state().showSearch(window.snapshot(), 50);
    window.ui.settle();
    const Point next = window.ui.box("Row/51").center();
    window.click("Row/51");
    CHECK(window.state().selected == 51);
    CHECK(window.ui.box("Row/51").center() == next);

    window.state().showSearch(window.snapshot(), 0);
    window.ui.settle();
    CHECK_CONTAINS(window.ui.shown().text, "looks like a pause");
    window.click("Step through");
    CHECK(window.ui.shown().text.find("The time goes outside") == std::string::npos);
}

TEST_CASE("a filter finds the searches that an error's incidents name") {
    ReplayWindow window;
    const auto listed = [&](const char* words) {
        ListRequest request;
        request.words = words;
        return join(listSearches(window.snapshot().profile, request), " ");
    };
    CHECK(listed("stuck") == "1");
    CHECK(listed("longer") == "2");
    CHECK(listed("no path").empty());
}

TEST_CASE("in a small window the example's hitch is two clicks away") {
    HeadlessUi ui(sceneOf("SG"), {1280, 720});
    ui.window().openBuiltIn("example-session");
    ui.settle();
    for (const char* control : {"Slow cards", "Show worst"}) {
        ui.click(control);
        ui.settle();
    }
    const SessionSnapshot& snapshot = *ui.bench().searches().snapshot();
    CHECK(ui.view().session.frame == snapshot.profile.frames[snapshot.worstFrame].frame);
}

TEST_CASE("the middle of a hex's column and row is drawn at its center") {
    const Grid grid = valueOf(Grid::filled(4, 5));
    for (const char* layout : {"odd-r", "even-r", "odd-q", "even-q", "axial"}) {
        const SearchOptions options = optionsOf(concat("--hex ", layout));
        const auto view = makeMapView({grid, options, {}});
        grid.data().bounds().forEach([&](Cell cell) {
            CHECK((view->toMap({cell.x + 0.5, cell.y + 0.5}) - view->centerOf(cell)).length() <
                  1e-9);
        });
    }
}

TEST_CASE("a span index finds exactly the spans that hold a frame") {
    std::vector<SpanIndex::Span> spans;
    for (std::uint32_t number = 0; number < 37; ++number) {
        const std::int64_t first = number * 17 % 41;
        spans.push_back({first, first + number * 5 % 13, number});
    }
    const SpanIndex index(spans);
    for (std::int64_t frame = -1; frame < 60; ++frame) {
        std::vector<std::uint32_t> expected;
        for (const SpanIndex::Span& span : spans)
            if (span.first <= frame && frame <= span.last) expected.push_back(span.number);
        CHECK(std::ranges::is_permutation(index.at(frame), expected));
    }
    CHECK(SpanIndex().at(0).empty());
}

TEST_SUITE_END();

} // namespace pathscope::test
