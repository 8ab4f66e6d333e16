#include "app/cli/exports/export_support.hpp"
#include "pathscope/analysis/detail/tuning/query_batch.hpp"
#include "pathscope/grid/detail/editing/generators.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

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
        folder.write(
            name + ".hpp",
            concat("// ", name, '\n', valueOf(codeFor(grid, exportOptions(flags), Language::Cpp))));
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

TEST_CASE("the heuristic's code refuses the table of another map, and takes added walls but no "
          "removed one") {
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
    tuned::landmarksFit([](int x, int y) { return x != 2 || y != 0; }) && tuned::landmarksFit([](int x, int) { return x != 2; }) &&
    !tuned::landmarksFit([](int, int) { return true; }) ? 0 : 1; })");
    folder.write("host.cs", R"(class Host { static int Main() {
    try { Tuned.LoadLandmarks(System.IO.File.ReadAllBytes("other.landmarks")); return 1; } catch (System.ArgumentException) {}
    Tuned.LoadLandmarks(System.IO.File.ReadAllBytes("tuned.landmarks"));
    return Tuned.Heuristic(900, 0, 0, 0, 0, 0) == 9000 && Tuned.LandmarksFit((x, y) => x != 2 || y != 0) &&
        Tuned.LandmarksFit((x, y) => x != 2) && !Tuned.LandmarksFit((x, y) => true) ? 0 : 1; } })");
    const Outcome outcome = folder.run(
        "c++ -std=c++11 host.cpp -o host && ./host && mcs host.cs tuned.cs && mono host.exe");
    CHECK_MESSAGE(outcome.status == 0, outcome.errors);
}

TEST_SUITE_END();

} // namespace pathscope::test
