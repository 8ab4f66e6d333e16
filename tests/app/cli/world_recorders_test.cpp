#include "app/formats/levels/map_export.hpp"
#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/trace/recorder.hpp"
#include "support/program.hpp"
#include "support/random_scene.hpp"
#include <set>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

std::string runRecorderScript(const ScratchFolder& folder, std::string_view script,
                              std::string_view arguments = "") {
    const Outcome traced = folder.run(
        concat("NODE_PATH=", shellWord(sourceFile("build/node_modules")), " node ",
               shellWord(sourceFile(concat("tests/recorders/", script))), ' ', arguments));
    REQUIRE_MESSAGE(traced.status == 0, traced.errors);
    return traced.out;
}

Json auditOfText(const ScratchFolder& folder, const std::string& trace) {
    return runProgram({"audit", folder.write("game.jsonl", trace), "--json"}).json();
}

std::set<std::string> errorKindsOf(const Json& audit) {
    std::set<std::string> kinds;
    for (const Json& finding : audit["findings"])
        if (finding["severity"] == "error") kinds.insert(finding["kind"]);
    return kinds;
}

/// Checks the searches of tests/recorders/worlds.js, whichever recorder wrote them.
void checkEachWorld(const ScratchFolder& folder, const std::string& trace) {
    std::vector<Json> headers;
    Json headings = Json::array();
    for (const std::string_view text : split(trace, "\n")) {
        const Json line = Json::parse(text);
        if (line.contains("pathscope_trace")) headers.push_back(line);
        if (line.contains("heading")) headings.push_back(line["heading"]);
    }
    const auto column = [&](const char* key) {
        Json values = Json::array();
        for (const Json& header : headers) values.push_back(header.value(key, Json()));
        return values;
    };
    REQUIRE(column("pathscope_trace") == Json{3, 3, 3, 3, 3, 3, 3, 3});
    CHECK(column("edges") ==
          Json::parse(
              "[null, null, [[[0,0],[1,0],null], [[0,0],[3,0],2.5]], null, [], null, null, null]"));
    CHECK(headings == Json{"E", "E"});
    CHECK(headers[1]["hex"] == "odd-r");
    CHECK(headers[1]["terrain_rule"] == "mean");
    CHECK(headers[1]["turn_cost"] == 5);
    CHECK(headers[5]["graph"]["edges"] ==
          Json::parse(R"([["gate \"A\"", 0], [0, "gate \"A\"", 12.5]])"));
    CHECK(!headers[6].contains("graph"));
    CHECK(headers[6]["start"] == 0);
    CHECK(headers[7].contains("map"));
    for (const char* rule : {"moves", "corner_cutting", "costs"})
        CHECK((!headers[0].contains(rule) && !headers[7].contains(rule)));

    const Json audit = auditOfText(folder, trace);
    CHECK(audit["searches"].size() == 8);
    CHECK_MESSAGE(errorKindsOf(audit).empty(), audit["findings"].dump());
}

} // namespace

TEST_CASE("the JavaScript recorder writes every world") {
    const ScratchFolder folder;
    checkEachWorld(folder, runRecorderScript(folder, "worlds.js"));
}

TEST_CASE("the C# recorder writes every world") {
    const ScratchFolder folder;
    const Outcome traced = folder.run(
        concat("mcs -warnaserror -langversion:4 -out:game.exe ",
               shellWord(sourceFile("tests/recorders/Worlds.cs")), ' ',
               shellWord(sourceFile("src/recorders/PathscopeRecorder.cs")), " && mono game.exe"));
    REQUIRE_MESSAGE(traced.status == 0, traced.errors, traced.out);
    checkEachWorld(folder, traced.out);
}

TEST_CASE("the C++ recorder writes every world") {
    Recorder recorder;
    const auto recordStep = [&](Cell to, double cost, std::optional<Direction> heading = {}) {
        SearchRecording search = recorder.begin({0, 0}, to);
        search.open({0, 0}, {}, 0, 0);
        search.expand({0, 0});
        search.open(to, Cell{0, 0}, cost, 0, {}, heading);
        search.expand(to, heading);
        search.path(Path{{0, 0}, to});
    };
    const auto recordEdge = [&](NodeName from, NodeName to, double cost) {
        SearchRecording search = recorder.begin(from, to);
        search.open(from, {}, 0, 0);
        search.expand(from);
        search.open(to, from, cost, 0);
        search.expand(to);
        search.path(std::array{from, to});
    };
    const Grid grid = sceneOf(".3#.").grid;
    recorder.setMap(grid);
    recordStep({1, 0}, 30);
    recorder.setMap(grid, optionsOf("--hex odd-r --terrain-rule mean --turn-cost 5"));
    recordStep({1, 0}, 20, Direction::E);
    recorder.setMap(grid, optionsOf("--edge '0,0 1,0 blocked' --edge '0,0 3,0 2.5'"));
    recordStep({3, 0}, 2.5);
    recordStep({3, 0}, 2.5);
    recorder.setEdges({});
    recordStep({1, 0}, 30);
    const std::string gate = "gate \"A\"";
    recorder.setMap(Grid::fromGraph(
        valueOf(Graph::make({{gate, {}}, {"0", {0, 3, 4}, {}, true}}, {{0, 1}, {1, 0, 12.5}}))));
    recordEdge(gate, 0, 5);
    recordEdge(0, gate, 12.5);
    recorder.setMapWithoutRules(grid);
    recordStep({1, 0}, 30);

    const ScratchFolder folder;
    REQUIRE(recorder.save(folder.path("saved.jsonl").c_str()));
    checkEachWorld(folder, folder.read("saved.jsonl"));
}

TEST_CASE("rot-js on hexes audits clean, and is caught with Manhattan on offset coordinates") {
    const ScratchFolder folder;
    const std::string level = folder.write(
        "level.txt",
        valueOf(app::exportMap(valueOf(generate(Generator::Caves, 48, 40, 3)), ".txt", {}, {})));
    runProgram({"bench", level, "--csv", folder.path("queries.csv")}, "--queries 12 --hex odd-r");
    const auto audit = [&](const char* heuristic) {
        return auditOfText(folder, runRecorderScript(folder, "rot-js.js",
                                                     concat("level.txt queries.csv ", heuristic)));
    };
    const Json clean = audit("hex");
    CHECK(clean["searches"].size() == 12);
    CHECK_MESSAGE(errorKindsOf(clean).empty(), clean["findings"].dump());
    const auto caught = errorKindsOf(audit("manhattan"));
    CHECK(caught.contains("overestimate"));
    CHECK(caught.contains("longer-path"));
}

TEST_CASE("ngraph.path on a graph audits clean, and is caught with Manhattan") {
    Dice dice(1);
    Json graph;
    std::vector<GraphPoint> points(300);
    const auto idOf = [](std::size_t node) {
        return node % 2 == 0 ? Json(node) : Json(concat("node ", node));
    };
    for (std::size_t node = 0; node < points.size(); ++node) {
        points[node] = {dice.below(10'000) / 100.0, dice.below(10'000) / 100.0};
        graph["nodes"].push_back({{"id", idOf(node)}, {"at", {points[node].x, points[node].y}}});
    }
    for (std::size_t from = 0; from < points.size(); ++from)
        for (std::size_t to = 0; to < points.size(); ++to)
            if (const double length = lengthOf(points[to] - points[from]);
                from != to && length < 11 && dice.below(8) > 0)
                graph["edges"].push_back(
                    Json::array({idOf(from), idOf(to), length * dice.pick({1.0, 1.0, 1.5})}));
    const ScratchFolder folder;
    folder.write("graph.json", graph.dump());
    const auto audit = [&](const char* heuristic) {
        return auditOfText(
            folder, runRecorderScript(folder, "ngraph-path.js", concat("graph.json ", heuristic)));
    };
    const Json clean = audit("l2");
    CHECK(clean["searches"].size() == 12);
    CHECK_MESSAGE(errorKindsOf(clean).empty(), clean["findings"].dump());
    const auto caught = errorKindsOf(audit("l1"));
    CHECK(caught.contains("overestimate"));
    CHECK(caught.contains("longer-path"));
}

TEST_SUITE_END();

} // namespace pathscope::test
