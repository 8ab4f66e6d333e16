#include "app/formats/traces/trace_reader.hpp"
#include "app/formats/traces/trace_stream.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include "support/program.hpp"
#include <algorithm>
#include <cmath>
#include <tuple>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

std::string searchLines(int frame, Cell start, Cell goal, double milliseconds, int expanded,
                        std::string_view more = "") {
    // The path goes along the top row, through a door that is shut in frame 3.
    std::string path = start.y == 0 ? "" : concat('[', start, "],");
    for (int x = start.x; x <= goal.x; ++x) path += concat('[', x, ",0],");
    if (goal.y != 0) path += concat('[', goal, "],");
    path.back() = ']';
    return concat(R"({"pathscope_trace":2,"moves":4,"costs":[1,1],"agent":"a\"b","frame":)", frame,
                  R"(,"start":[)", start, R"(],"goal":[)", goal, ']', more, "}\n", R"({"path":)",
                  frame == 3 ? "null" : '[' + path, R"(,"expanded":)", expanded, R"(,"seconds":)",
                  formatExact(milliseconds / 1000), "}\n");
}

/// Two rooms with a door at 9,0, and five of the wastes. An expansion takes 0.01 ms.
std::string plantedSession() {
    std::string text =
        searchLines(1, {0, 0}, {11, 0}, 0.2, 20, R"(,"map":["............",".........#.."])");
    text += searchLines(2, {0, 0}, {11, 0}, 0.2, 20);
    text += searchLines(3, {0, 0}, {11, 0}, 5, 500, R"(,"edits":[[9,0,0]])");
    text += searchLines(4, {0, 0}, {11, 0}, 0.2, 20, R"(,"edits":[[9,0,1]])");
    for (int x = 0; x < 8; ++x) text += searchLines(5, {x, 1}, {11, 1}, 0.3, 30);
    for (int x = 0; x < 7; ++x) text += searchLines(6, {x, 1}, {10, 1}, 0.1, 10);
    text += searchLines(7, {1, 0}, {2, 0}, 1.5, 2) + searchLines(7, {2, 0}, {3, 0}, 1.5, 2);
    return text + searchLines(8, {2, 0}, {9, 0}, 2.5, 250);
}

} // namespace

TEST_CASE("profile counts each search under the first cause that fits, on the map as it was then") {
    const ScratchFolder folder;
    const std::string trace = folder.write("game.jsonl", plantedSession());
    const Outcome outcome =
        runProgram({"profile", trace, "--chrome-trace", folder.path("chrome.json")},
                   "--json --frame-budget 2");
    const Json json = outcome.json();
    CHECK(outcome.status == 0);
    CHECK(json["searches"] == 22);
    CHECK(json["milliseconds"].get<double>() == Approx(14.2));
    CHECK(json["frames_over_budget"] == 4);
    CHECK(json["worst_frames"][0] ==
          Json{{"frame", 3}, {"milliseconds", 5}, {"searches", 1}, {"cause", "unreachable-goal"}});
    CHECK(json["worst_frames"][4]["cause"].is_null());
    std::string findings;
    for (const Json& finding : json["findings"])
        findings += concat(finding["cause"].get<std::string>(), ' ', finding["searches"].get<int>(),
                           ' ', finding["milliseconds"].get<double>(), ' ',
                           finding["saving"].get<double>(), "; ");
    CHECK(findings == "unreachable-goal 1 5 5; time-outside-loop 2 3 2.96; long-search 1 2.5 0.5; "
                      "shared-goal 8 2.4 2.1; repeated-query 2 0.4 0.4; ");
    const Json events = Json::parse(folder.read("chrome.json"))["traceEvents"];
    CHECK(std::ranges::count_if(events, [](const Json& event) {
              return event["ph"] == "X" && event["args"]["agent"] == "a\"b";
          }) == 22);

    CHECK(runProgram({"profile", trace}, "--max-frame 5").status == 0);
    CHECK(runProgram({"profile", trace}, "--max-frame 4.9").status == 1);
    CHECK(runProgram({"profile", trace, "--chrome-trace", trace}).status == 2);
    const std::string after =
        folder.write("after.jsonl", searchLines(1, {0, 0}, {1, 0}, 0.2, 20, R"(,"map":[".."])"));
    CHECK(runProgram({"profile", trace, "--against", after, "--json"})
              .json()["change"]["milliseconds"]
              .get<double>() == Approx(-14));
    CHECK(runProgram({"profile", trace, "--against", after}, "--max-frame 1").status == 0);
}

TEST_CASE("profile says what the audit says, and counts a missed route under no waste") {
    const auto profileOf = [](const char* name) {
        return runProgram(
                   {"profile", testData(concat("cases/sessions/", name, ".jsonl")), "--json"})
            .json();
    };
    const Json failing = profileOf("all-wrongly-fail");
    CHECK(failing["errors"].at(0)["cause"] == "false-no-path");
    CHECK(failing["errors"].at(0)["searches"] == 10);
    CHECK(failing["findings"].empty());
    CHECK(profileOf("setup-in-every-search")["findings"].at(0)["cause"] == "time-outside-loop");
    for (const auto& file :
         std::filesystem::directory_iterator(testData("cases/searches/wasteful"))) {
        const std::string said = runProgram({"profile", file.path().string(), "--json"}).out;
        const Json audit = runProgram({"audit", file.path().string(), "--json"}).json();
        for (const Json& item : audit["causes"]) CHECK_CONTAINS(said, item["cause"].dump());
    }
}

TEST_CASE("profile finds the wastes that show only across searches") {
    for (const auto& [name, cause, count] :
         {std::tuple("open-list-is-a-list", "slow-open-list", 12),
          {"repaths-every-step", "repaths", 23},
          {"shared-goal-across-frames", "shared-goal", 36}}) {
        const Json json =
            runProgram({"profile", testData(concat("cases/sessions/", name, ".jsonl")), "--json"})
                .json();
        CHECK(json["findings"].at(0)["cause"] == cause);
        CHECK(json["findings"].at(0)["searches"] == count);
    }
}

TEST_CASE("profile tells a fixed cost from a pause, and a heap from a list") {
    const ScratchFolder folder;
    const auto wastesOf = [&](const auto& timeOf, const std::string& more = "") {
        std::string text;
        for (int search = 0; search < 30; ++search) {
            const int expanded = 20 << (search % 10);
            text += searchLines(100 * search + 10, {search, 0}, {search + 1, 0},
                                timeOf(search, expanded), expanded,
                                concat(R"(,"map":[")", std::string(40, '.'), "\"]"));
        }
        std::string causes;
        const Json json = runProgram({"profile", folder.write("game.jsonl", text + more), "--json"},
                                     "--frame-budget 50")
                              .json();
        for (const Json& finding : json["findings"])
            causes += finding["cause"].get<std::string>() + ' ';
        return causes + (json["notes"].dump().find("pause") == std::string::npos ? "" : "pause");
    };
    CHECK(wastesOf([](int, int size) { return 1e-5 * size * std::log2(size); }).empty());
    CHECK(wastesOf([](int, int size) { return 1e-5 * size * std::sqrt(size); }) ==
          "slow-open-list ");
    CHECK(wastesOf([](int, int size) { return 0.6 + 1e-4 * size; }) == "time-outside-loop ");
    const auto pausedIn = [](int count) {
        return [count](int search, int size) { return search < count ? 60 : 1e-4 * size; };
    };
    CHECK(wastesOf(pausedIn(1)) == "pause");
    CHECK(wastesOf(pausedIn(2)) == "time-outside-loop ");
    CHECK(wastesOf(pausedIn(2), searchLines(9000, {0, 0}, {1, 0}, 0.002, 20) +
                                    searchLines(9001, {1, 0}, {2, 0}, 0.002, 40)) == "pause");
}

TEST_CASE("bench and tune run a trace's queries, each on the map as it was then") {
    const ScratchFolder folder;
    const std::string trace = folder.write("game.jsonl", plantedSession());
    const Json bench =
        runProgram({"bench", trace, "--json", "--csv", folder.path("rows.csv")}).json();
    CHECK(bench["queries"] == 22);
    CHECK(bench["without_path"] == 1);
    CHECK_CONTAINS(folder.read("rows.csv"), ",2,0,0,11,0,no-path,");
    CHECK_CONTAINS(folder.read("rows.csv"), ",3,0,0,11,0,found,11,");
    CHECK(runProgram({"tune", trace, "--json"}).json()["current"]["queries"] == 22);
}

TEST_CASE("a trace in gzip or zstd reads the same, and any one search of it can be read again") {
    const ScratchFolder folder;
    std::string text =
        valueOf(app::readFile(testData("cases/searches/correct/two-threads.jsonl"))) +
        plantedSession();
    text = std::string(300'000, '\n') + text + text;
    folder.write("game.jsonl", text);
    REQUIRE(folder
                .run("gzip -k game.jsonl && zstd -q game.jsonl && cat game.jsonl.gz game.jsonl.gz "
                     "> twice.gz && head -c -30 game.jsonl.gz > cut.gz")
                .status == 0);
    const std::vector<SharedRecording> searches = valueOf(app::readTrace(text)).searches();
    for (const char* name : {"game.jsonl", "game.jsonl.gz", "game.jsonl.zst"}) {
        Progress progress;
        const SessionProfile session =
            valueOf(app::loadSession({folder.path(name)}, SearchStore(), 1, progress)).profile;
        REQUIRE(session.rows.size() == searches.size());
        for (std::size_t number = 0; number < searches.size(); ++number)
            REQUIRE(traceText(*EditedMaps().apply(valueOf(
                        app::TraceStream({folder.path(name)}).load(session, number, progress)))) ==
                    traceText(*searches[number]));
    }
    CHECK(runProgram({"audit", folder.path("twice.gz"), "--json"}).json()["searches"].size() ==
          2 * searches.size());
    CHECK_CONTAINS(runProgram({"profile", folder.path("cut.gz")}).out, "cut short");
}

TEST_CASE("profile says that a trace without seconds has no times, and passes no limit") {
    const std::string trace = testData("cases/searches/habits/cells-from-one.jsonl");
    const Outcome outcome = runProgram({"profile", trace});
    CHECK_CONTAINS(outcome.out, "There are no times");
    CHECK(outcome.out.find(" ms") == std::string::npos);
    CHECK_CONTAINS(runProgram({"profile", trace}, "--json").json()["notes"].dump(), "seconds");
    CHECK_CONTAINS(runProgram({"profile", trace}, "--max-frame 1").errors, "there are no times");
}

TEST_SUITE_END();

} // namespace pathscope::test
