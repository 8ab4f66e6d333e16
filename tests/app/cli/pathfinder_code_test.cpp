#include "app/formats/formula.hpp"
#include "app/formats/levels/scenario.hpp"
#include "pathscope/analysis/detail/tuning/query_batch.hpp"
#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"
#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

constexpr auto kPathfinderHost =
    R"(using System; using System.Collections.Generic; using System.Globalization; using System.IO;
class Host {
static float[] Numbers(string file) { return Array.ConvertAll(File.ReadAllText(file).Split(' '), word => float.Parse(word, CultureInfo.InvariantCulture)); }
static void Run(string name, Func<int[], double[]> find) {
    float[] ends = Numbers(name + ".queries");
    for (int i = 0; i < ends.Length; i += 4) {
        double[] found = find(new[] { (int)ends[i], (int)ends[i + 1], (int)ends[i + 2], (int)ends[i + 3] });
        Console.WriteLine(string.Join(" ", Array.ConvertAll(found, value => value.ToString("R", CultureInfo.InvariantCulture))));
    }
}
static void Main() {
)";

SearchOptions exportOptions(std::string_view flags) {
    return valueOf(withSettings(app::optionsWithFormulas(), valueOf(parseFlags(flags))));
}

std::string codeFor(const Grid& grid, const SearchOptions& options, Language language) {
    return valueOf(exportCode(*valueOf(prepare(grid, options)), language, CodeScope::Pathfinder,
                              app::translateFormula));
}

/// One C# program that runs many exported pathfinders, each on queries whose answers are known.
class CSharpPathfinders {
public:
    void add(const Grid& grid, const SearchOptions& options, const std::string& label) {
        const std::string name = concat("Case", count_++);
        const PreparedMap map = valueOf(PreparedMap::prepare(grid, options));
        const Coordinates coordinates = map.data()->coordinates();
        std::vector<double> costs;
        grid.data().bounds().forEach([&](Cell cell) {
            costs.push_back(grid.at(coordinates.toGrid(cell + options.offset)).cost());
        });
        std::vector<int> ends;
        Search search;
        for (const Query query : valueOf(randomQueries(grid, options, 12, 1))) {
            const Cell start = coordinates.toUser(query.start);
            const Cell goal = coordinates.toUser(query.goal);
            ends.insert(ends.end(), {start.x, start.y, goal.x, goal.y});
            expected_.emplace_back(timeQuery(search, map, query), label);
        }
        folder_.write(name + ".costs", join(costs, " "));
        folder_.write(name + ".queries", join(ends, " "));
        folder_.write(name + ".cs", concat("namespace ", name, " {\n",
                                           codeFor(grid, options, Language::CSharp), "}\n"));
        calls_ += concat("{ var finder = new ", name, ".TunedPathfinder(", grid.width(), ", ",
                         grid.height(), ", Numbers(\"", name, ".costs\")); var path = new List<",
                         name, ".TunedPathfinder.Point>(100000); Run(\"", name, R"(", q => {
    finder.FindPath(q[0], q[1], q[2], q[3], path);
    long before = GC.GetAllocatedBytesForCurrentThread();
    bool found = finder.FindPath(q[0], q[1], q[2], q[3], path);
    long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
    bool hasEnds = !found || (path[0].x == q[0] && path[0].y == q[1] && path[path.Count - 1].x == q[2] && path[path.Count - 1].y == q[3]);
    return new[] { found ? finder.Cost : 0, finder.Expanded, allocated, hasEnds ? 1 : 0 }; }); }
)");
    }

    void check() const {
        folder_.write("Host.cs", concat(kPathfinderHost, calls_, "} }\n"));
        const Outcome outcome = folder_.run("mcs -warnaserror -out:host.exe *.cs && mono host.exe");
        REQUIRE_MESSAGE(outcome.status == 0, outcome.errors, outcome.out);
        const auto lines = split(outcome.out, "\n");
        REQUIRE(lines.size() == expected_.size());
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const auto words = split(lines[i], " ");
            INFO(expected_[i].second);
            CHECK(parseNumber(words.at(0)).value_or(-1) ==
                  Approx(expected_[i].first.cost).epsilon(1e-9));
            CHECK(concat(words.at(1), ' ', words.at(2), ' ', words.at(3)) ==
                  concat(expected_[i].first.expanded, " 0 1"));
        }
    }

private:
    ScratchFolder folder_;
    int count_ = 0;
    std::string calls_;
    std::vector<std::pair<QueryOutcome, std::string>> expected_;
};

constexpr std::array kPlainSettings = {"",
                                       "--algorithm jps --costs 1,sqrt2",
                                       "--algorithm jps --moves 4",
                                       "--algorithm jps --corner-cutting always --ties oldest",
                                       "--algorithm jps --corner-cutting one-wall --landmarks 4",
                                       "--landmarks 8 --weight 1.05 --costs 1,sqrt2 --ties high-g"};

} // namespace

TEST_CASE("the whole C# pathfinder has pathscope's costs and expansions, and allocates nothing") {
    const Grid caves = valueOf(generate(Generator::Caves, 70, 45, 3));
    const Grid hills = valueOf(generate(Generator::Hills, 50, 40, 3));
    CSharpPathfinders hosts;
    for (const char* flags : kPlainSettings) hosts.add(caves, exportOptions(flags), flags);
    for (const char* flags :
         {"--landmarks 4", "--landmarks 3 --landmark-cells '5,5 20,9' --terrain-rule mean",
          "--weight 2.5 --reopen --ties straight", "--algorithm greedy --ties oldest",
          "--algorithm bfs", "--algorithm dijkstra --ties low-g --max-expansions 300",
          "--heuristic euclidean --stop opened", "--agent-size 2 --origin bottom-left",
          "--hex odd-r", "--hex even-q --origin bottom-left --landmarks 4",
          "--terrain-rule added --moves 4",
          "--formula 'straight * dx + abs(y - start_y)' --neighbors W,S,E,N,NE,SE,NW,SW"}) {
        SearchOptions options = exportOptions(flags);
        options.offset = {-3, 1};
        hosts.add(hills, options, flags);
    }
    hosts.check();
}

TEST_CASE("with no heuristic named, the C# finds the road, even one that its level did not have") {
    const Grid road = sceneOf("1,1,1,1,1,1,1,1,1,1,1,1\n"
                              "1,1,1,1,1,1,1,1,1,1,1,1\n"
                              "0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3\n")
                          .grid;
    std::vector<std::string> costs;
    for (const Terrain terrain : road.data().cells()) costs.push_back(concat(terrain.cost(), 'f'));
    const ScratchFolder folder;
    folder.write("Road.cs", "namespace Road {\n" + codeFor(road, {}, Language::CSharp) + "}\n");
    folder.write("Plain.cs", "namespace Plain {\n" +
                                 codeFor(sceneOf("..\n..").grid, {}, Language::CSharp) + "}\n");
    std::string calls;
    for (const char* name : {"Road", "Plain"})
        calls +=
            concat("{ var finder = new ", name, ".TunedPathfinder(", road.width(), ", ",
                   road.height(), ", new[] { ", join(costs, ", "),
                   " }); finder.FindPath(0, 0, 11, 0, new System.Collections.Generic.List<", name,
                   ".TunedPathfinder.Point>()); System.Console.WriteLine((int)(10 * finder.Cost + "
                   "0.5)); }\n");
    folder.write("Host.cs", "class Host { static void Main() {\n" + calls + "} }\n");
    const Outcome outcome = folder.run("mcs -warnaserror -out:host.exe *.cs && mono host.exe");
    CHECK_MESSAGE(outcome.out == "642\n642\n", outcome.errors);
}

TEST_CASE("the C++ lines set up the library with the same costs and expansions") {
    const ScratchFolder folder;
    const Grid grid = valueOf(generate(Generator::Rooms, 40, 30, 3));
    const Query query = suggestQuery(grid.data(), {});
    std::vector<double> costs;
    for (const Terrain terrain : grid.data().cells()) costs.push_back(terrain.cost());
    std::string includes;
    std::string calls;
    std::string expected;
    int number = 0;
    for (const char* flags : {"", "--algorithm jps --landmarks 4", "--turn-cost 2 --ties low-g",
                              "--formula 'straight * max(dx, dy)' --weight 1.5"}) {
        const std::string name = concat("case", number++);
        folder.write(name + ".hpp",
                     concat("// ", name, '\n', codeFor(grid, exportOptions(flags), Language::Cpp)));
        includes += concat("#define tuned ", name, "\n#include \"", name, ".hpp\"\n#undef tuned\n");
        calls += concat("print(", name, "::makePathfinder(grid)->findPath({", query.start, "}, {",
                        query.goal, "}));\n");
        Search search;
        const QueryOutcome outcome =
            timeQuery(search, valueOf(PreparedMap::prepare(grid, exportOptions(flags))), query);
        expected += concat(outcome.cost, ' ', outcome.expanded, '\n');
    }
    folder.write(
        "host.cpp",
        concat(includes, "#include <iostream>\n",
               "void print(const pathscope::SearchResult& result) { std::cout << result.cost << ' "
               "' << result.expanded << '\\n'; }\n",
               "int main() { const int costs[] = {", join(costs, ","),
               "};\nconst pathscope::Grid grid = *pathscope::Grid::fromNumbers(40, 30, costs);\n",
               calls, "}\n"));
    const Outcome outcome = folder.run(PATHSCOPE_COMPILE_HOST " && ./host");
    CHECK_MESSAGE(outcome.out == expected, outcome.errors);
}

TEST_CASE("the GDScript parses, as a heuristic and as a subclass of AStarGrid2D") {
    const ScratchFolder folder;
    const Grid grid = valueOf(generate(Generator::Rooms, 20, 20, 3));
    int number = 0;
    for (const char* flags :
         {"", "--preset godot --algorithm jps", "--landmarks 4 --landmark-cells 3,3",
          "--landmarks 2 --moves 4", "--formula 'dx > 1 ? start_x ^ 2 : dy'"}) {
        const std::string code = codeFor(grid, exportOptions(flags), Language::GdScript);
        CHECK_CONTAINS(code, "extends AStarGrid2D");
        folder.write(concat(number++, ".gd"), code);
        folder.write(
            concat(number++, ".gd"),
            valueOf(exportCode(*valueOf(prepare(grid, exportOptions(flags))), Language::GdScript,
                               CodeScope::Heuristic, app::translateFormula)));
    }
    folder.write("parse.js", R"(const parser = new (require("tree-sitter"))();
parser.setLanguage(require("tree-sitter-gdscript"));
for (const file of process.argv.slice(2))
    console.log(parser.parse(require("fs").readFileSync(file, "utf8")).rootNode.hasError ? file : "parsed");)");
    const Outcome outcome =
        folder.run(concat("NODE_PATH=", shellWord(PATHSCOPE_SOURCE_DIR "/build/node_modules"),
                          " node parse.js *.gd"));
    CHECK_MESSAGE(std::ranges::count(split(outcome.out, "\n"), "parsed") == number, outcome.out,
                  outcome.errors);
    CHECK_CONTAINS(errorOf(exportCode(*valueOf(prepare(grid, exportOptions("--hex odd-r"))),
                                      Language::GdScript, CodeScope::Pathfinder)),
                   "cannot honor hexes");
}

TEST_CASE("the heuristic's code refuses the table of another map, and is safe outside its own") {
    const ScratchFolder folder;
    for (const auto& [name, map] : {std::pair("tuned", "..#.\n...."), {"other", ".#..\n...."}})
        for (const char* extension : {".hpp", ".cs"})
            REQUIRE(runProgram({"convert", folder.write("map.txt", map),
                                folder.path(concat(name, extension))},
                               "--landmarks 2")
                        .status == 0);
    folder.write("host.cpp", R"(#include "tuned.hpp"
int main() { return !tuned::loadLandmarks("other.landmarks") && tuned::heuristic(0, 0, 0, 0, 3, 0) == 30 &&
    tuned::loadLandmarks("tuned.landmarks") && tuned::heuristic(900, 0, 0, 0, 0, 0) == 9000 &&
    tuned::landmarksFit([](int x, int y) { return x != 2 || y != 0; }) && !tuned::landmarksFit([](int, int) { return true; }) ? 0 : 1; })");
    folder.write("host.cs", R"(class Host { static int Main() {
    try { Tuned.LoadLandmarks(System.IO.File.ReadAllBytes("other.landmarks")); return 1; } catch (System.ArgumentException) {}
    Tuned.LoadLandmarks(System.IO.File.ReadAllBytes("tuned.landmarks"));
    return Tuned.Heuristic(900, 0, 0, 0, 0, 0) == 9000 && Tuned.LandmarksFit((x, y) => x != 2 || y != 0) ? 0 : 1; } })");
    const Outcome outcome = folder.run(
        "c++ -std=c++11 host.cpp -o host && ./host && mcs host.cs tuned.cs && mono host.exe");
    CHECK_MESSAGE(outcome.status == 0, outcome.errors);
}

TEST_SUITE_END();

TEST_CASE("the whole C# pathfinder agrees on Moving AI's maps" *
          doctest::test_suite("public-data") * doctest::skip(!hasPublicData())) {
    CSharpPathfinders hosts;
    for (const char* name : {"den520d.map", "Berlin_0_256.map"}) {
        const Grid grid =
            valueOf(app::loadDocument(publicData(concat("movingai/", name)), {})).scene.grid;
        for (const char* flags : kPlainSettings)
            hosts.add(grid, exportOptions(flags), concat(name, ' ', flags));
    }
    hosts.check();
}

} // namespace pathscope::test
