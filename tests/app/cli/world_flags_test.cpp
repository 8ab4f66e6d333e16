#include "app/formats/scene_file.hpp"
#include "support/program.hpp"
#include "support/random_scene.hpp"
#include "support/random_world.hpp"
#include "support/reference.hpp"
#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace pathscope::test {

namespace {

TEST_SUITE_BEGIN("cli");

constexpr std::string_view kWaypoints = R"({"pathscope_graph": 1,
 "nodes": [{"id": "north gate", "at": [0, 0]}, {"id": 7, "at": [3, 4]}, {"id": "=keep", "at": [3, 4, 12]}, {"id": -2, "at": [9, 9]}],
 "edges": [["north gate", 7], [7, "north gate"], [7, "=keep"], ["=keep", 7], ["=keep", -2, 50], [-2, 7]]})";

struct WaypointFolder : ScratchFolder {
    std::string graph = write("ways.json", kWaypoints);

    Outcome ask(const char* command, std::vector<std::string> words) const {
        words.insert(words.begin(), {command, graph, "--start", "north gate", "--goal", "=keep"});
        return runProgram(std::move(words));
    }
};

TEST_CASE("solve finds the independent shortest cost in a saved scene of any world") {
    const ScratchFolder folder;
    forEachSeed(40, [&](Dice& dice) {
        const Scene scene = randomWorld(dice, 6);
        const std::string file =
            folder.write("world.json", valueOf(app::writeSceneFile(scene, {})));
        const Json json =
            runProgram({"solve", file}, "--algorithm dijkstra --details --json").json();
        const double shortest = worldShortestCost(scene, scene.start, scene.goal);
        if (shortest == kUnreachable)
            CHECK(json["cost"].is_null());
        else
            CHECK(json["cost"].get<double>() == Approx(shortest));
        std::set<std::string> seen;
        for (const Json& cell : json["cells"]) CHECK(seen.insert(cell["cell"].dump()).second);
    });
}

TEST_CASE("ids stand for cells in the flags and the output of every command") {
    const WaypointFolder folder;
    const Json solved =
        folder.ask("solve", {"--json", "--details", "--landmark-cells", "'north gate' 7"}).json();
    CHECK(solved["path"].dump() == R"(["north gate",7,"=keep"])");
    CHECK(solved["cost"] == 17);
    CHECK(solved["turns"] == 1);
    CHECK(solved["cells"][1]["parent"] == "north gate");
    CHECK(solved["landmarks"]["cells"][1] == 7);
    CHECK_CONTAINS(folder.ask("solve", {}).out, "Path: \"north gate\" 7 =keep\n");

    const Json diagnosed =
        folder.ask("diagnose", {"--json", "--through", "7", "--weight", "3"}).json();
    CHECK(diagnosed["shortest_path"] == solved["path"]);
    CHECK(diagnosed["through"]["path"] == solved["path"]);

    CHECK(folder.ask("bench", {"--queries", "2", "--csv", folder.path("rows.csv")}).status == 0);
    CHECK_CONTAINS(folder.read("rows.csv"), "query,start,goal,status");
    CHECK_CONTAINS(folder.read("rows.csv"), "ways.json,1,north gate,'=keep,found,17,");
    CHECK(folder.ask("tune", {"--queries", "4", "--json"}).json()["worst_queries"][0]["start"] ==
          "north gate");

    CHECK(folder.ask("solve", {"--posthoc", folder.path("a.trace.json")}).status == 0);
    CHECK(Json::parse(folder.read("a.trace.json"))["events"].back()["node"] == "=keep");
    CHECK(!std::filesystem::exists(folder.path("a.map")));
}

TEST_CASE("with a turn cost, the parents in a Posthoc trace lead back along the path") {
    const ScratchFolder folder;
    const std::string map = folder.write("map.txt", "S.3..\n.#.9.\n..2.#\n#...G");
    const Json path = runProgram({"solve", map, "--posthoc", folder.path("a.trace.json")},
                                 "--turn-cost 9 --hex odd-r --json")
                          .json()["path"];
    const Json events = Json::parse(folder.read("a.trace.json"))["events"];
    std::map<Json, Json> latest;
    for (const Json& event : events) latest[event["id"]] = event;
    Json event = events.back();
    for (auto cell = path.rbegin(); cell != path.rend(); ++cell) {
        REQUIRE(event["cell"] == *cell);
        if (event.contains("pId")) event = latest[event["pId"]];
    }
}

TEST_CASE("a formula knows a node's point and the distance between hexes") {
    const WaypointFolder folder;
    const auto firstH = [](const Outcome& outcome) { return outcome.json()["cells"][0]["h"]; };
    CHECK(firstH(folder.ask(
              "solve", {"--json", "--details", "--formula", "sqrt(dx^2 + dy^2 + dz^2)"})) == 13);
    CHECK(firstH(folder.ask("solve",
                            {"--json", "--details", "--formula", "goal_z - z + goal_x"})) == 15);
    const std::string map = folder.write("open.txt", ".....\n.#...\n.S...\n.....\n....G");
    for (std::string layout : {"odd-r", "even-r", "odd-q", "even-q", "axial"}) {
        const std::string flags = "--json --details --hex " + layout;
        std::ranges::replace(layout, '-', '_');
        CHECK(runProgram({"solve", map, "--formula",
                          concat("straight * hex_", layout, "(x, y, goal_x, goal_y)")},
                         flags)
                  .json() == runProgram({"solve", map}, flags).json());
    }
}

TEST_CASE("each --edge adds to the scene's edges, and --edges replaces them first") {
    const ScratchFolder folder;
    const std::string scene = folder.path("scene.json");
    REQUIRE(runProgram({"convert", "--edge", "0,0 2,0 1", "--edge", "2,0 4,0 2",
                        folder.write("row.txt", "S.....G"), scene})
                .status == 0);
    const auto cost = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"solve", scene});
        return runProgram(std::move(words), "--algorithm dijkstra --json").json()["cost"];
    };
    CHECK(cost({}) == 23);
    CHECK(cost({"--edge", "4,0 6,0 4"}) == 7);
    CHECK(cost({"--edge", "0,0 2,0 5"}) == 27);
    CHECK(cost({"--edge", "4,0 6,0 4", "--edges", "none"}) == 44);
    CHECK(cost({"--edge", "4,0 5,0 blocked"}).is_null());
    CHECK_CONTAINS(runProgram({"convert", scene, "-"}).errors, "loses 2 edges");
}

TEST_CASE("what a world cannot have is refused with the reason") {
    const WaypointFolder folder;
    const std::string map = folder.write("map.txt", "S.#\n..G");
    for (const auto& [outcome, reason] : std::vector<std::pair<Outcome, const char*>>{
             {runProgram({"solve", map, "--edge", "0,0 2,0 1"}), "into the wall at 2,0"},
             {runProgram({"solve", map, "--edge", "0,0 9,0 1"}), "9,0 outside the map"},
             {runProgram({"solve", map, "--edge", "0,0 1,1 -1"}), "is negative"},
             {runProgram({"solve", map, "--start", "gate"}), "--start: \"gate\" is not a cell"},
             {runProgram({"solve", map}, "--hex axial --smooth"), "these are hexes"},
             {runProgram({"solve", map, "--edge", "0,0 2,1 1", "--smooth"}), "cannot honor edges"},
             {runProgram({"convert", map, folder.path("a.graph.json")}), "is a grid"},
             {runProgram({"convert", folder.graph, folder.path("a.txt")}), ".graph.json"},
             {runProgram({"solve", folder.graph}), "--start ID"},
             {folder.ask("solve", {"--goal", "0,0"}),
              "--goal: no node of the graph has the id \"0,0\""},
             {folder.ask("solve", {"--edge", "7 moat 1"}), "\"moat\""},
             {folder.ask("solve", {"--landmark-cells", "1,0"}), "\"1,0\""},
             {folder.ask("solve", {"--hex", "odd-r"}), "cannot be hexes"},
             {folder.ask("solve", {"--flip-y"}), "--flip-y is for grids"}}) {
        CHECK(outcome.status == 2);
        CHECK_CONTAINS(outcome.errors, reason);
    }
    const std::string painted = folder.write(
        "painted.json", R"({"pathscope_scene": 2, "map": ["..#", "..."], "start": [0, 0],
        "goal": [2, 1], "options": {"edges": [[[0, 0], [2, 0], 1]]}})");
    CHECK(runProgram({"solve", painted, "--edge", "0,0 2,1 3", "--json"}).json()["cost"] == 3);
}

TEST_CASE("a flag that a world does not use gets a warning") {
    const WaypointFolder folder;
    const std::string map = folder.write("map.txt", "S3\n.G");
    CHECK_CONTAINS(folder.ask("solve", {"--costs", "1,2"}).errors, "--costs has no effect");
    CHECK_CONTAINS(runProgram({"solve", map}, "--hex odd-r --moves 4").errors,
                   "--moves has no effect");
    CHECK_CONTAINS(runProgram({"solve", map}, "--turn-state cell").errors, "no turn cost");
    CHECK_CONTAINS(runProgram({"solve", map}, "--up y").errors, "--up has no effect");
    CHECK(runProgram({"solve", map},
                     "--hex odd-r --costs 1,1 --terrain-rule mean --turn-cost 2 --turn-state cell")
              .errors.empty());
}

TEST_CASE("convert writes a graph as a graph file, with its start, goal and up axis") {
    const WaypointFolder folder;
    const std::string copy = folder.path("copy.graph.json");
    CHECK(folder.ask("convert", {copy, "--up", "y", "--json"}).json()["edges"] == 6);
    CHECK(Json::parse(folder.read("copy.graph.json"))["up"] == "y");
    CHECK(runProgram({"convert", copy, "-"}).out == folder.read("copy.graph.json"));
    CHECK(runProgram({"solve", copy, "--json"}).json()["cost"] == 17);
}

TEST_SUITE_END();

} // namespace

} // namespace pathscope::test
