#include "app/formats/levels/map_export.hpp"
#include "pathscope/grid/detail/editing/generators.hpp"
#include "support/program.hpp"

#include <set>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

std::set<std::string> kindsOf(const Json& audit) {
    std::set<std::string> kinds;
    for (const Json& finding : audit["findings"])
        if (finding["severity"] == "error") kinds.insert(finding["kind"]);
    return kinds;
}

void checkPathFindingJs(const std::string& map) {
    const ScratchFolder folder;
    runProgram({"convert", map, folder.path("level.txt")});
    runProgram({"bench", map, "--csv", folder.path("queries.csv")}, "--queries 12");
    const auto audit = [&](const char* heuristic) {
        const Outcome traced =
            folder.run(concat("NODE_PATH=", shellWord(sourceFile("build/node_modules")), " node ",
                              shellWord(sourceFile("tests/recorders/pathfinding-js.js")),
                              " level.txt queries.csv ", heuristic, " >game.jsonl"));
        REQUIRE_MESSAGE(traced.status == 0, traced.errors);
        return runProgram({"audit", folder.path("game.jsonl"), "--json"}).json();
    };
    const Json octile = audit("octile");
    CHECK(octile["searches"].size() == 12);
    CHECK(kindsOf(octile).empty());
    CHECK(kindsOf(audit("manhattan")) ==
          std::set<std::string>{"overestimate", "inconsistent", "longer-path"});
}

} // namespace

TEST_CASE("the traces of common mistakes get their findings, the cause first") {
    const std::initializer_list<std::tuple<const char*, const char*, int, int>> cases = {
        {"accumulating-h", "h-changed", 8, 6},
        {"h-in-pixels", "overestimate", 42, 34},
        {"manhattan-with-diagonals", "overestimate", 44, 38},
        {"stops-early", "early-stop", 56, 54}};
    for (const auto& [name, cause, cost, shortest] : cases) {
        const Outcome outcome =
            runProgram({"audit", testData(concat("cases/traces/", name, ".jsonl")), "--json"});
        const Json findings = outcome.json()["findings"];
        CHECK(outcome.status == 1);
        CHECK(findings.front()["kind"] == cause);
        CHECK(findings.back()["kind"] == "longer-path");
        CHECK(findings.back()["actual"] == cost);
        CHECK(findings.back()["expected"] == shortest);
    }
    const Outcome correct = runProgram({"audit", testData("cases/traces/correct.jsonl")});
    CHECK(correct.status == 0);
    CHECK(correct.out.ends_with("\nAudited 1 search: no errors.\n"));
    CHECK(runProgram({"audit", testData("cases/traces/correct.jsonl")}, "--corner-cutting always")
              .status == 1);
}

TEST_CASE("solve writes a trace that it can audit, and one for Posthoc with its map") {
    const ScratchFolder folder;
    const std::vector<std::string> solve = {
        "solve",     folder.write("level.txt", "S.3.\n.##.\n...G"),
        "--trace",   folder.path("t.jsonl"),
        "--posthoc", folder.path("p.trace.json")};
    const Json result = runProgram(solve, "--json").json();
    CHECK(runProgram({"audit", folder.path("t.jsonl"), "--json"}).json()["searches"][0]["cost"] ==
          result["cost"]);

    const Json posthoc = Json::parse(folder.read("p.trace.json"));
    CHECK(posthoc["version"] == "1.4.0");
    CHECK(posthoc["views"]["main"][0]["$"] == "rect");
    CHECK(posthoc.contains("pivot"));
    std::map<std::string, int> counts;
    for (const Json& event : posthoc["events"]) {
        ++counts[event["type"]];
        CHECK(event["id"] > 0);
        CHECK(event.value("pId", 1) > 0);
    }
    CHECK(counts["expanding"] == result["expanded"]);
    CHECK(counts["closing"] == result["expanded"]);
    CHECK(posthoc["events"].back()["type"] == "end");
    CHECK_CONTAINS(folder.read("p.map"), "....\n.@@.\n");

    std::filesystem::remove(folder.path("p.trace.json"));
    folder.write("p.map", "mine");
    CHECK_CONTAINS(runProgram(solve).errors, "in the way");
    CHECK(folder.read("p.map") == "mine");
}

TEST_CASE("a finding points at the line of the call that shows its symptom") {
    const ScratchFolder folder;
    const auto traceWith = [&](const Json& source) {
        return folder.write("game.jsonl", concat(R"(
{"pathscope_trace":3,"map":["...."],"moves":4,"costs":[1,1],"start":[1,0],"goal":[3,0]}
{"open":[1,0],"parent":null,"g":0,"h":2}
{"expand":[1,0]}
{"open":[0,0],"parent":[1,0],"g":1,"h":3}
{"open":[2,0],"parent":[1,0],"g":1,"h":9}
{"expand":[2,0]}
{"open":[3,0],"parent":[2,0],"g":2,"h":0}
{"path":null,"source":)",
                                                 source.dump(), "}\n"));
    };
    const auto sourcesFor = [&](const Json& source) {
        const Json audit = runProgram({"audit", traceWith(source), "--json"}).json();
        Json sources = Json::object();
        for (const Json& finding : audit["findings"])
            sources[finding["kind"].get<std::string>()] = finding.value("source", "");
        return sources;
    };
    const Json calls = {
        {"open", "C:\\me\\A.cs:3"}, {"expand", "/me/A.cs:2"}, {"path", "%s\n.cs:4"}};
    Json sources = sourcesFor(calls);
    CHECK(sources["overestimate"] == "A.cs:3");
    CHECK(sources["wrong-order"] == "A.cs:2");
    CHECK(sources["false-no-path"] == "%s .cs:4");
    CHECK_CONTAINS(runProgram({"audit", traceWith(calls)}).out, "\n  Near A.cs:2\n");

    const std::string tail = std::string(94, 'a') + ".cs:2";
    CHECK(sourcesFor({{"expand", "long\xC3\xA9" + tail}})["wrong-order"] == tail);
    for (const Json& other : {Json("A.cs:2"), Json{{"expand", 2}}, Json{1, 2}})
        CHECK(sourcesFor(other)["wrong-order"] == "");
}

TEST_CASE("the C# recorder is right on several threads, under decimal commas") {
    const ScratchFolder folder;
    const Outcome ran = folder.run(
        concat("mcs -warnaserror -langversion:4 -out:game.exe ",
               shellWord(sourceFile("src/recorders/PathscopeRecorder.cs")), ' ',
               shellWord(sourceFile("tests/recorders/FloatSearch.cs")), " && mono game.exe"));
    REQUIRE_MESSAGE(ran.status == 0, ran.errors);
    const Json audit = runProgram({"audit", folder.path("game.jsonl"), "--json"}).json();
    CHECK(kindsOf(audit).empty());
    CHECK(audit["searches"].size() == 9);
    CHECK(audit["searches"][0]["name"] == "\"unit\" 1,5");
    CHECK(audit["searches"][0]["cost"] > 15);
}

TEST_CASE("PathFinding.js audits clean with octile, and is caught with Manhattan") {
    const ScratchFolder folder;
    checkPathFindingJs(folder.write(
        "caves.txt",
        valueOf(app::exportMap(valueOf(generate(Generator::Noise, 60, 50, 1)), ".txt", {}, {}))));
    if (hasPublicData()) checkPathFindingJs(publicData("movingai/den520d.map"));
}

TEST_SUITE_END();

} // namespace pathscope::test
