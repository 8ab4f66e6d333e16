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
        CHECK(app::cellsJson(scene.world(), solve(scene).path) == expected["path"]);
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

TEST_CASE("solve takes a road by default, and says when a named heuristic may have missed it") {
    const auto solved = [](std::string_view flags) {
        return runProgram({"solve", testData("cases/road.csv"), "--json", "--start", "0,0",
                           "--goal", "11,0"},
                          flags)
            .json();
    };
    CHECK(solved("")["cost"] == 64.2);
    CHECK(solved("--heuristic octile")["cost"] == 110);
    CHECK(solved("--formula 10*dx")["note"] == "This is not the shortest path, which costs 64.2.");
    for (const char* flags : {"", "--heuristic octile --weight 0.3", "--landmarks 2",
                              "--algorithm dijkstra", "--formula dx"})
        CHECK_MESSAGE(!solved(flags).contains("note"), flags);
    for (const char* flags :
         {"--heuristic octile", "--weight 2", "--stop opened", "--algorithm greedy"})
        CHECK_CONTAINS(solved(flags).value("note", ""), "may not be the shortest path");
}

TEST_CASE("a scene keeps the meaning of a heuristic that it does not name") {
    const ScratchFolder folder;
    const std::string saved = folder.path("saved.json");
    REQUIRE(runProgram({"convert", testData("cases/road.csv"), saved}, "--start 0,0 --goal 11,0")
                .status == 0);
    CHECK(runProgram({"solve", saved, "--json"}).json()["cost"] == 64.2);

    Json old = Json::parse(folder.read("saved.json"));
    old["pathscope_scene"] = 2;
    old["options"].erase("heuristic");
    CHECK(runProgram({"solve", folder.write("old.json", old.dump()), "--json"}).json()["cost"] ==
          110);
}

TEST_SUITE_END();

} // namespace pathscope::test
