#include "app/cli/exports/export_support.hpp"
#include "app/formats/levels/map_export.hpp"
#include "pathscope/grid/detail/editing/generators.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

Grid roomsForEngines() { return valueOf(generate(Generator::Rooms, 31, 23, 3)); }

/// A folder with map.txt, in which the program writes code.
struct CodeFolder : ScratchFolder {
    std::string map = write("map.txt", valueOf(app::exportMap(roomsForEngines(), ".txt", {}, {})));

    Outcome convert(std::string_view name, std::string_view flags) const {
        Outcome outcome = runProgram({"convert", map, path(name)}, flags);
        CHECK_MESSAGE(outcome.status == 0, outcome.errors);
        return outcome;
    }
};

std::string godotCode(std::string_view flags, const Grid& grid = roomsForEngines()) {
    return valueOf(codeFor(grid, exportOptions(flags), Language::GdScript));
}

} // namespace

TEST_CASE("the GDScript sets what AStarGrid2D does by itself, and overrides only a diagonal that "
          "it lacks") {
    for (const auto& [flags, compute, estimate] : {std::array{"", "OCTILE", "OCTILE"},
                                                   {"--preset godot", "OCTILE", "EUCLIDEAN"},
                                                   {"--moves 4", "MANHATTAN", "MANHATTAN"},
                                                   {"--costs 1,1", "CHEBYSHEV", "CHEBYSHEV"},
                                                   {"--costs 1,2", "MANHATTAN", "MANHATTAN"},
                                                   {"--costs 2,3", "OCTILE", "OCTILE"},
                                                   {"--costs 5,6", "CHEBYSHEV", "CHEBYSHEV"}}) {
        CAPTURE(std::string_view(flags));
        const std::string code = godotCode(flags);
        CHECK_CONTAINS(code, concat("default_compute_heuristic = HEURISTIC_", compute));
        CHECK_CONTAINS(code, concat("default_estimate_heuristic = HEURISTIC_", estimate));
        CHECK(!contains(code, "func _estimate_cost"));
        CHECK(contains(code, "func _compute_cost") ==
              (contains(flags, "2,3") || contains(flags, "5,6")));
        CHECK(contains(code, "up to 1.02%") == std::string_view(flags).empty());
    }
    // A weight and cheap ground are both a matter of scaling the steps.
    CHECK_CONTAINS(godotCode("--weight 1.25"), "_rescale(1.0 / 1.25)");
    CHECK_CONTAINS(godotCode("", sceneOf("1,1\n0.25,1").grid), "_rescale(1.0 / 0.25)");
    CHECK_CONTAINS(godotCode("--algorithm jps"), "jumping_enabled = true");
}

TEST_CASE("code refuses, with the reason, what its engine cannot do") {
    using enum Language;
    using enum CodeScope;
    for (const auto& [language, scope, flags, reason] :
         {std::tuple(GdScript, Pathfinder, "--landmarks 4", "costs more than it saves"),
          {GdScript, Pathfinder, "--formula dx", "costs more than it saves"},
          {GdScript, Pathfinder, "--algorithm jps --weight 1.1", "ignores weight scales"},
          {GdScript, Pathfinder, "--hex odd-r", "cannot honor hexes"},
          {Python, Pathfinder, "--algorithm bidirectional", "the algorithm bidirectional"},
          {Python, Heuristic, "--formula start_x", "only a node and the goal"},
          {Python, Heuristic, "--algorithm jps", "the algorithm jps"},
          {JavaScript, Heuristic, "--formula 'max(dx, y)'", "only dx and dy"},
          {JavaScript, Heuristic, "--costs 2,3", "the root of 2"},
          {JavaScript, Heuristic, "--algorithm jps --landmarks 2", "except in its A*"}})
        CHECK_CONTAINS(errorOf(codeFor(roomsForEngines(), exportOptions(flags), language, scope)),
                       reason);
}

TEST_CASE("the GDScript parses, as a heuristic and as a subclass of AStarGrid2D") {
    const ScratchFolder folder;
    int number = 0;
    for (const char* flags : {"", "--preset godot --algorithm jps", "--costs 2,3 --weight 2"})
        folder.write(concat(number++, ".gd"), godotCode(flags));
    for (const char* flags : {"", "--landmarks 2", "--formula 'dx > 1 ? start_x ^ 2 : dy'"})
        folder.write(concat(number++, ".gd"),
                     valueOf(codeFor(roomsForEngines(), exportOptions(flags), Language::GdScript,
                                     CodeScope::Heuristic)));
    folder.write("parse.js", R"(const parser = new (require("tree-sitter"))();
parser.setLanguage(require("tree-sitter-gdscript"));
for (const file of process.argv.slice(2))
    console.log(parser.parse(require("fs").readFileSync(file, "utf8")).rootNode.hasError ? file : "parsed");)");
    const Outcome outcome = folder.run(nodeWithPackages() + "parse.js *.gd");
    CHECK_MESSAGE(std::ranges::count(split(outcome.out, "\n"), "parsed") == number, outcome.out,
                  outcome.errors);
}

TEST_CASE(
    "PathFinding.js finds the shortest paths with the exported heuristic, and with landmarks") {
    const CodeFolder folder;
    std::string names;
    for (const auto& [name, flags] :
         {std::pair("OnlyWhenNoObstacles", "--landmarks 4"),
          {"IfAtMostOneObstacle", "--preset pathfinding-js --landmarks 4"},
          {"Never", "--moves 4 --landmarks 4"},
          {"Always", "--corner-cutting always"},
          {"Always-formula", "--corner-cutting always --formula 10*max(dx,dy)"}}) {
        folder.convert(concat(name, ".js"), flags);
        names += concat(' ', name);
    }
    const Outcome outcome =
        folder.run(nodeWithPackages() + exportHost("pathfinding_js_host.js") + names);
    CHECK_MESSAGE(outcome.status == 0, outcome.errors);
}

TEST_CASE("NetworkX finds the shortest paths with the exported heuristic, and stale landmarks are "
          "refused") {
    const CodeFolder folder;
    CHECK_CONTAINS(folder.convert("plain.py", "--moves 4").errors,
                   "a straight edge must weigh 10.");
    folder.convert("tuned.py", "--moves 4 --landmarks 4");
    const Outcome outcome = folder.run("/usr/bin/python3 " + exportHost("networkx_host.py"));
    CHECK_MESSAGE(outcome.status == 0, outcome.errors);
}

TEST_CASE("tuning for code names its runtime, and promises no time that it did not measure there") {
    const CodeFolder folder;
    const auto tuneFor = [&](const char* name, const char* flags) {
        return runProgram({"tune", folder.map, "--code", folder.path(name)},
                          concat("--complete --queries 16 --max-landmarks 4 ", flags));
    };
    const std::string text = tuneFor("grid.gd", "--preset godot").out;
    CHECK_CONTAINS(text, "For Godot: ");
    CHECK_CONTAINS(text, "Nothing was timed in Godot");
    CHECK(!contains(text, "less time"));
    CHECK_CONTAINS(folder.read("grid.gd"), "default_estimate_heuristic = HEURISTIC_OCTILE");
    CHECK(!contains(folder.read("grid.gd"), "jumping_enabled"));

    const Json json = tuneFor("finder.py", "--json").json();
    CHECK(json["runtime"] == "pathscope");
    CHECK(json["code"]["runtime"] == "CPython");
    CHECK_CONTAINS(json["code"]["flags"].get<std::string>(), "--algorithm jps");
    // The jump table takes 8 times as much in Python as in pathscope.
    const double mebibytes =
        16.0 * static_cast<double>(roomsForEngines().data().size()) / (1U << 20U);
    const Json small =
        tuneFor("small.py", concat("--json --max-table-memory ", formatExact(mebibytes)).c_str())
            .json();
    CHECK(!contains(small["code"]["flags"].get<std::string>(), "jps"));
    CHECK_CONTAINS(json["code"]["note"].get<std::string>(), "Its tables take about");
    CHECK_CONTAINS(tuneFor("hexes.gd", "--hex odd-r").errors, "cannot honor hexes");
}

TEST_SUITE_END();

} // namespace pathscope::test
