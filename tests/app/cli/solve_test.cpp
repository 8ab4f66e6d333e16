#include "app/formats/levels/graph_json.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "support/program.hpp"

#include <algorithm>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

TEST_CASE("the tutorials' searches are reproduced exactly, also by the built-in scenes") {
    const std::string cases = valueOf(app::readFile(testData("cases/expected.jsonl")));
    const auto lines = split(cases, "\n");
    REQUIRE(lines.size() == 3);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const Json expected = Json::parse(lines[i]);
        const std::string args = expected["args"];
        const std::string file = testData("cases/" + args.substr(0, args.find(' ')));
        const Json actual =
            runProgram({"solve", file, "--json", "--details"}, args.substr(args.find(' '))).json();
        for (const char* key : {"status", "cost", "expanded", "path", "order", "cells"})
            CHECK(actual[key] == expected[key]);

        const Scene scene = builtInScenes()[i + 1].make();
        CHECK(scene.grid == sceneOf(valueOf(app::readFile(file))).grid);
        CHECK(app::cellsJson(scene.names(), solve(scene).path) == expected["path"]);
    }
}

TEST_CASE("no path is exit status 1, with a null cost and path") {
    const ScratchFolder folder;
    const Outcome outcome =
        runProgram({"solve", folder.write("split.txt", "\xEF\xBB\xBFS#G"), "--json"});
    CHECK(outcome.status == 1);
    CHECK(outcome.out ==
          "{\"status\":\"no-path\",\"cost\":null,\"path\":null,\"expanded\":1,\"turns\":0}\n");
}

TEST_CASE("bad input is one line and exit status 2") {
    const ScratchFolder folder;
    const std::string map = folder.write("map.txt", "S.G");
    const auto checkRefused = [](const Outcome& outcome, std::string_view cause) {
        CHECK(outcome.status == 2);
        CHECK(std::ranges::count(outcome.errors, '\n') == 1);
        CHECK_CONTAINS(outcome.errors, cause);
    };
    checkRefused(runProgram({"solve", folder.write("ragged.txt", "S.\n.G.")}),
                 "ragged.txt: line 2: the row has 3 cells");
    checkRefused(runProgram({"solve", folder.path("absent.txt")}), "absent.txt: cannot open it");
    checkRefused(runProgram({"solve", folder.write("bare.txt", "...")}), "--start");
    checkRefused(runProgram({"solve", map}, "--goal -1,0"), "outside the map");
    checkRefused(runProgram({"solve", map}, "--ties best"), "newest, oldest");
    checkRefused(runProgram({"solve", map}, "--weight nan"), "between 0 and 1000");
    checkRefused(runProgram({"solve", map}, "--sideways"), "--sideways");
}

TEST_CASE("--help has examples, and --version a number") {
    CHECK_CONTAINS(runProgram({"--help"}).out, "Examples:");
    CHECK_CONTAINS(runProgram({"--version"}).out, "pathscope 0.");
}

TEST_SUITE_END();

} // namespace pathscope::test
