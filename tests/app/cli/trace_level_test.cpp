#include "app/formats/document.hpp"
#include "app/formats/traces/trace_follower.hpp"
#include "app/formats/traces/trace_level.hpp"
#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

/// Four columns and three rows of 16 pixels, with walls at 1,0 and 1,1.
constexpr auto kTiledLevel = R"(<map orientation="orthogonal" width="4" height="3" tilewidth="16"
tileheight="16"><layer name="Walls" width="4" height="3"><data encoding="csv">
0,1,0,0,0,1,0,0,0,0,0,0</data></layer></map>)";

constexpr auto kTraceInCells = R"({"pathscope_trace":3,"moves":4,"start":[0,0],"goal":[2,0]}
{"path":[[0,0],[0,2],[2,2],[2,0]]}
)";

constexpr auto kTraceInPixels = R"({"pathscope_trace":3,"moves":4,"start":[8,8],"goal":[40,8]}
{"path":[[8,8],[8,40],[40,40],[40,8]]}
)";

Outcome auditOnLevel(const std::string& trace, std::string_view level = kTiledLevel,
                     std::string_view flags = "") {
    const ScratchFolder folder;
    return runProgram({"audit", folder.write("game.jsonl", trace), "--json", "--map",
                       folder.write("level", level)},
                      flags);
}

} // namespace

TEST_CASE("a level gives a trace its map, in every run of the game") {
    const std::string secondRun =
        R"({"pathscope_trace":3,"new_run":true,"start":[0,0],"goal":[2,0]}
{"path":[[0,0],[1,0],[2,0]]})";
    const Json audit = auditOnLevel(kTraceInCells + secondRun).json();
    CHECK(audit["searches"][0]["optimal_cost"] == 60);
    CHECK(audit["findings"][0]["kind"] == "illegal-move");
    CHECK(audit["findings"][0]["search"] == 1);
}

TEST_CASE("the flags for tiles and for reading go to the level") {
    const Outcome outcome = auditOnLevel(kTraceInCells, ".T..\n.T..\n....\n", "--tile T=2");
    CHECK(outcome.json()["searches"][0]["optimal_cost"] == 30);
    CHECK(outcome.errors.find("no effect") == std::string::npos);
    CHECK(auditOnLevel(kTraceInCells, kTiledLevel, "--climb 2").errors.find(".obj navmeshes") !=
          std::string::npos);
}

TEST_CASE("a trace's own map is used in place of the level's, with a note") {
    const Json audit = auditOnLevel(R"({"pathscope_trace":3,"map":["....",".#..","...."],)"
                                    R"("start":[0,0],"goal":[2,0]})"
                                    "\n{\"path\":[[0,0],[1,0],[2,0]]}")
                           .json();
    CHECK(audit["findings"].empty());
    CHECK(audit["notes"][0] == "The trace has its own map, which is used. level gives it "
                               "nothing, and differs in 1 cell, first at 1,0.");
}

TEST_CASE("a trace is in the level's pixels only if its queries and its paths say so") {
    const Json audit = auditOnLevel(kTraceInPixels).json();
    CHECK(audit["searches"][0]["cost"] == 60);
    CHECK(audit["notes"][0].get<std::string>().find("16x16") != std::string::npos);

    const std::string clickOffTheMap = R"({"pathscope_trace":3,"start":[0,0],"goal":[40,8]}
{"path":null}
)";
    CHECK(auditOnLevel(clickOffTheMap + kTraceInCells).json()["searches"][0]["cost"] == 60);
    CHECK(auditOnLevel(clickOffTheMap).status == 2);
}

TEST_CASE("a followed trace is on its level, and takes its units once it has searches") {
    const ScratchFolder folder;
    app::Reading reading;
    Scene scene = valueOf(app::loadMap(folder.write("level", kTiledLevel), {}, &reading)).scene;
    app::TraceFollower follower(
        {folder.write("game.jsonl", "starting\n"),
         {},
         {},
         std::make_shared<app::TraceLevel>(app::TraceLevel{std::move(scene), reading.cellSize})});
    Progress progress;
    CHECK(follower.read(progress).ended.empty());
    folder.write("game.jsonl", concat("starting\n", kTraceInPixels));
    const SearchBatch batch = follower.read(progress);
    REQUIRE(batch.ended.size() == 1);
    CHECK(batch.ended.front()->goal == Cell{2, 0});
}

TEST_CASE("every command takes a trace's level, and saved work keeps it") {
    const ScratchFolder folder;
    const std::string trace = folder.write("game.jsonl", kTraceInPixels);
    const std::string level = folder.write("level.tmx", kTiledLevel);
    for (const char* command : {"profile", "bench", "tune"})
        CHECK(runProgram({command, trace, "--map", level}).status == 0);
    CHECK(runProgram({"bench", level, "--map", level}).status == 2);
    CHECK(runProgram({"audit", trace, "--map", level, "--minimize", level}).status == 2);

    REQUIRE(runProgram({"convert", trace, folder.path("saved.json"), "--map", level}).status == 0);
    const app::Document saved = valueOf(app::loadMap(folder.path("saved.json"), {}));
    REQUIRE(saved.scene.recording);
    CHECK(saved.scene.recording->goal == Cell{2, 0});
    CHECK(valueOf(app::readSearch(*saved.trace, 0))->grid->width() == 4);
}

TEST_SUITE_END();

} // namespace pathscope::test
