// docs/embedding.md quotes these lines.

#include "pathscope/trace/recorder.hpp"
#include "recorders/pathscope_recorder.hpp"
#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

struct GuideUnit {
    int id = 7;
    GraphPoint position{0.5, 0.5};
};

std::string summaryOfTrace(const std::string& tracePath) {
    return runProgram({"audit", tracePath, "--json"}).json()["summary"];
}

} // namespace

TEST_CASE("the guide's lines record a game, with the library and with the one header") {
    const ScratchFolder folder;
    const auto findPath = [](Cell from, Cell to) { return Path{from, to}; };
    const Cell start{0, 0};
    const Cell goal{1, 0};
    const Cell door{2, 0};
    const GuideUnit unit;
    const std::string tracePath = folder.path("game.jsonl");
    SUBCASE("library") {
        const Grid grid = valueOf(Grid::filled(3, 1));
        pathscope::Recorder recorder;
        recorder.setMap(grid);
        REQUIRE(recorder.streamTo(tracePath.c_str()));
        auto recordedFindPath = recorder.wrap(findPath);
        auto path = recordedFindPath.forAgent(unit.id)(start, goal);
        recorder.position(unit.id, unit.position);
        recorder.idle(unit.id);
        recorder.setCell(door, pathscope::Terrain::wall());
        CHECK(path.size() == 2);
    }
    SUBCASE("header") {
        const int width = 3;
        const int height = 1;
        const auto isWall = [&](int x, int y) { return Cell{x, y} == door; };
        pathscope::PathRecorder recorder(tracePath);
        recorder.setMap(width, height, [&](int x, int y) { return isWall(x, y) ? 0 : 1; });
        auto recordedFindPath = recorder.wrap(findPath);
        CHECK(recordedFindPath.forAgent(unit.id)(start, goal).size() == 2);
        recorder.position(unit.id, unit.position);
    }
    CHECK(summaryOfTrace(tracePath) == "Audited 1 search: no errors. Followed 1 agent: no errors.");
}

TEST_SUITE_END();

} // namespace pathscope::test
