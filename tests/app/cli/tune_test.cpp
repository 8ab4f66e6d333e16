#include "app/formats/code_file.hpp"
#include "app/formats/formula.hpp"
#include "app/formats/levels/map_export.hpp"
#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "support/program.hpp"
#include "support/reference.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

std::string writeGenerated(const ScratchFolder& folder, Generator generator) {
    return folder.write("level.csv", valueOf(app::exportMap(valueOf(generate(generator, 48, 40, 3)),
                                                            ".csv", {}, {})));
}

/// Prints H for each cell, then whether each cell comes before the one beside it in a tie.
constexpr auto kCppHost = R"(#include <cstdio>
int main() {
    for (int y = 0; y < 4; ++y) for (int x = -2; x < 4; ++x)
        std::printf("%.10f %d\n", NAME::heuristic(x, y, -2, 3, 3, 0), NAME::comesFirst({1.0 * x, 1.0 * y, 1.0 * x, 5, 1}, {0, 1, 1, 5, 2}, -2, 3, 3, 0));
})";

constexpr auto kCSharpHost = R"(class Host { static void Main() { LOAD
    for (int y = 0; y < 4; ++y) for (int x = -2; x < 4; ++x)
        System.Console.WriteLine(Tuned.Heuristic(x, y, -2, 3, 3, 0).ToString("F10", System.Globalization.CultureInfo.InvariantCulture) + " " +
            (Tuned.ComesFirst(new Tuned.OpenCell {x = x, y = y, g = x, f = 5, order = 1}, new Tuned.OpenCell {x = 0, y = 1, g = 1, f = 5, order = 2}, -2, 3, 3, 0) ? 1 : 0));
} })";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

} // namespace

TEST_CASE("a typed octile searches exactly as the built-in one") {
    const ScratchFolder folder;
    const std::string level = writeGenerated(folder, Generator::Caves);
    const auto expanded = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"bench", level});
        return runProgram(words, "--queries 60 --costs 1,sqrt2 --json").json()["expanded"];
    };
    CHECK(expanded({"--formula", "Straight*MAX(dx,dy) + (diagonal-straight)*min(dx,dy)"}) ==
          expanded({}));
}

TEST_CASE("a faulty formula is named with its place or its cell") {
    const auto errorFor = [](const char* command, const char* formula) {
        const Outcome outcome = runProgram(
            {command, testData("cases/wall.txt"), "--formula", formula}, "--start 0,4 --goal 4,4");
        CHECK(outcome.status == 2);
        return outcome.errors;
    };
    CHECK_CONTAINS(errorFor("solve", "dx + dz"), "character 6");
    CHECK_CONTAINS(errorFor("solve", "dx + * dy"), "character 6");
    CHECK_CONTAINS(errorFor("solve", "dx dy"), "character 4");
    CHECK_CONTAINS(errorFor("solve", "max(dx, dy"), "not closed");
    CHECK_CONTAINS(errorFor("solve", "1,5 * dx"), "decimals with a point");
    CHECK_CONTAINS(errorFor("solve", "dx = 3"), "character 4");
    for (const char* command : {"solve", "diagnose", "bench", "tune"}) {
        CHECK_CONTAINS(errorFor(command, "sqrt(-1 - dx)"), "NaN");
        CHECK_CONTAINS(errorFor(command, "1 / dy"), "infinity");
        CHECK_CONTAINS(errorFor(command, "dx - 100"), "negative");
    }
}

TEST_CASE("the verdict works on a formula and on every algorithm") {
    const auto diagnosis = [](std::string_view flags) {
        return runProgram({"diagnose", testData("cases/wall.txt"), "--json", "--start", "0,4",
                           "--goal", "4,4"},
                          flags)
            .json();
    };
    CHECK(diagnosis("--formula straight*(dx+dy)")["overestimated_cells"] ==
          diagnosis("--heuristic manhattan")["overestimated_cells"]);
    CHECK(diagnosis("--formula 100*(dx+dy)")["findings"][0]["kind"] == "wrong-scale");
    CHECK(diagnosis("--algorithm greedy")["findings"][0]["kind"] == "inexact-algorithm");
    for (const char* flags : {"--algorithm jps", "--algorithm bidirectional", "--algorithm theta",
                              "--landmarks 4", "--heuristic perfect"}) {
        const Json json = diagnosis(flags);
        CHECK(json["findings"].empty());
        CHECK(json["profile"]["forced"].get<int>() + json["profile"]["ties"].get<int>() +
                  json["profile"]["rest"].get<int>() ==
              json["expanded"]);
    }
}

TEST_CASE("breadth-first search says when it ignores costs") {
    const auto solved = [](std::string_view flags) {
        return runProgram({"solve", testData("cases/wall.txt"), "--json", "--start", "0,4",
                           "--goal", "4,4"},
                          flags)
            .json();
    };
    CHECK(solved("--algorithm bfs").contains("note"));
    CHECK(!solved("--algorithm bfs --moves 4").contains("note"));
}

TEST_CASE("tuning keeps the limit, and every entry's flags give its figures in bench") {
    for (const Generator generator : {Generator::Rooms, Generator::Hills}) {
        const ScratchFolder folder;
        const std::string level = writeGenerated(folder, generator);
        const std::string flags = "--queries 90 --json --corner-cutting one-wall --max-excess 3";
        const Json tuned = runProgram({"tune", level}, flags).json();
        CHECK(tuned["best"]["excess"]["max"] <= 3);
        CHECK(tuned["best"]["guaranteed"] == true);
        const Json& fastest = tuned["fastest"];
        CHECK(fastest["slowest_query_seconds"].get<double>() * fastest["queries"].get<double>() >=
              0.99 * fastest["search_seconds"].get<double>());
        CHECK(tuned["best_without_tables"]["guaranteed"] == true);
        CHECK(tuned["best_without_tables"]["table_bytes"] == 0);
        for (const char* winner : {"best", "best_without_tables", "fastest"})
            CHECK(tuned[winner]["search_seconds"] <= tuned["current"]["search_seconds"]);
        CHECK(tuned["front"][0]["expanded"].get<int>() * 2 < tuned["current"]["expanded"]);
        CHECK(tuned["best"]["held_out"]["queries"] == 30);
        CHECK(runProgram({"tune", level}, flags + " --threads 1").json()["front"][0]["flags"] ==
              tuned["front"][0]["flags"]);
        for (const Json& entry : tuned["front"]) {
            const Json bench = runProgram({"bench", level}, "--queries 90 --json " +
                                                                entry["flags"].get<std::string>())
                                   .json();
            CHECK(bench["expanded"] == entry["expanded"]);
            CHECK(bench["excess"]["max"] == entry["excess"]["max"]);
            if (!entry["guaranteed_excess"].is_null())
                CHECK(entry["excess"]["max"] <= entry["guaranteed_excess"]);
        }
    }
}

TEST_CASE("tuning keeps the algorithm unless it is asked, and says when nothing fits") {
    const ScratchFolder folder;
    const std::string level = writeGenerated(folder, Generator::Caves);
    CHECK_CONTAINS(
        runProgram({"tune", level}, "--queries 40 --any-algorithm --max-landmarks 0 --json")
            .json()["front"][0]["flags"]
            .get<std::string>(),
        "jps");
    CHECK(!contains(runProgram({"tune", level}, "--queries 40 --heuristic perfect --json")
                        .json()["best"]
                        .dump(),
                    "perfect"));
    const Outcome greedy =
        runProgram({"tune", level}, "--queries 200 --algorithm greedy --max-landmarks 0 --json");
    CHECK(greedy.status == 1);
    CHECK(greedy.json()["best"].is_null());
}

TEST_CASE("the fastest setting may be any algorithm, within the limits on excess and on tables") {
    const ScratchFolder folder;
    const std::string level = writeGenerated(folder, Generator::Caves);
    const Json tuned = runProgram({"tune", level}, "--queries 60 --max-excess 2 --json").json();
    CHECK(!contains(tuned["best"]["flags"].get<std::string>(), "jps"));
    CHECK(tuned["fastest"]["excess"]["max"] <= 2);
    CHECK(tuned["fastest"]["search_seconds"] <= tuned["best"]["search_seconds"]);
    CHECK(tuned["fastest"]["slowest_query_seconds"] > 0);
    CHECK(tuned["fastest"]["held_out"]["queries"] == 20);
    CHECK(runProgram({"bench", level},
                     "--queries 60 --json " + tuned["fastest"]["flags"].get<std::string>())
              .json()["expanded"] == tuned["fastest"]["expanded"]);

    const Json small =
        runProgram({"tune", level}, "--queries 60 --max-table-memory 0.04 --json").json();
    for (const char* key : {"best", "fastest"})
        CHECK(small[key]["table_bytes"] <= 0.04 * 1024 * 1024);
    for (const Json& entry : small["front"]) CHECK(entry["table_bytes"] <= 0.04 * 1024 * 1024);
}

TEST_CASE("a winner keeps the limit on a query that the tuning did not run") {
    const std::string level = testData("cases/files/tune-longer.txt");
    const Json tuned = runProgram({"tune", level}, "--queries 40 --json").json();
    for (const char* winner : {"best", "best_without_tables", "fastest"})
        CHECK(runProgram({"solve", level}, "--start 11,21 --goal 23,28 --json " +
                                               tuned[winner]["flags"].get<std::string>())
                  .json()["cost"] == 226);
}

TEST_CASE("a session's winner holds on a road that only its last search meets") {
    std::string trace =
        R"({"pathscope_trace":2,"map":[".........",".........",".........",".........",".........",".........",".........",".........",".........","........."],)";
    for (int search = 0; search <= 70; ++search) {
        if (search > 0)
            trace += concat(R"({"pathscope_trace":2,"edits":[[)", search % 9, ',', 2 + search / 9,
                            search < 70 ? ",0]]," : ",0.5]],");
        trace += R"("start":[0,0],"goal":[8,1]})"
                 "\n"
                 R"({"path":null})"
                 "\n";
    }
    const ScratchFolder folder;
    const std::string file = folder.write("session.jsonl", trace);
    for (const std::string every : {"1", "9"}) {
        const Json tuned =
            runProgram({"tune", file, "--every", every}, "--max-landmarks 0 --json").json();
        const std::string flags = tuned["fastest"]["flags"];
        CHECK(!contains(flags, "jps"));
        CHECK(runProgram({"bench", file}, "--max-excess 0 " + flags).status == 0);
    }
}

TEST_CASE("code gets a setting that it can hold") {
    const ScratchFolder folder;
    const std::string level = writeGenerated(folder, Generator::Caves);
    const Json tuned = runProgram({"tune", level, "--code", folder.path("h.cs")},
                                  "--queries 20 --any-algorithm --max-landmarks 0 --json")
                           .json();
    CHECK_CONTAINS(tuned["code"]["flags"].get<std::string>(), "--algorithm astar");
    CHECK(tuned["code"]["expanded"] <= tuned["current"]["expanded"]);
    CHECK(!contains(folder.read("h.cs"), "jps"));
}

TEST_CASE("a limit that is only observed holds on other queries") {
    const ScratchFolder folder;
    const std::string level = writeGenerated(folder, Generator::Hills);
    const Json best = runProgram({"tune", level},
                                 "--queries 200 --max-excess 4 --max-landmarks 0 --observed --json")
                          .json()["best"];
    CHECK(runProgram({"bench", level},
                     "--queries 500 --seed 9 --max-excess 4 " + best["flags"].get<std::string>())
              .status == 0);
}

TEST_CASE("the memory budget covers every table, and an expensive query is pointed to tuning") {
    const ScratchFolder folder;
    const std::string level = folder.write(
        "maze.csv",
        valueOf(app::exportMap(valueOf(generate(Generator::Noise, 300, 300, 1)), ".csv", {}, {})));
    const Query query = suggestQuery(valueOf(generate(Generator::Noise, 300, 300, 1)).data(), {});
    const std::string ends = concat("--start ", query.start, " --goal ", query.goal);
    for (const char* command : {"solve", "diagnose", "bench", "tune"})
        for (const char* flags : {" --landmarks 8", " --algorithm jps", " --heuristic perfect"})
            CHECK_CONTAINS(
                runProgram({command, level}, concat(ends, flags, " --memory-budget 2")).errors,
                "past the memory budget");
    CHECK(runProgram({"solve", level}, ends + " --memory-budget 1").status == 0);
    CHECK_CONTAINS(runProgram({"diagnose", level}, ends + " --algorithm dijkstra").out,
                   "pathscope tune");
}

TEST_CASE("the exported C++ and C# give pathscope's own values and order") {
    for (const char* flags : {"--costs 1,sqrt2 --weight 1.25 --ties straight",
                              "--landmarks 3 --weight 1.1 --ties high-g",
                              "--formula '(dx > 1 && y != 2 ? dx^1.5 : -2^2 + 9) + min(dx, dy, 1) "
                              "/ 4 + abs(x - start_x) * 1e-1' --ties oldest"}) {
        CAPTURE(flags);
        const ScratchFolder folder;
        SearchOptions options =
            valueOf(withSettings(app::optionsWithFormulas(),
                                 valueOf(parseFlags(concat(flags, " --origin bottom-left")))));
        options.offset = {-2, 0};
        const Grid grid = sceneOf("..3.#.\n.#2.##\n.#5...\n......").grid;
        const auto map = valueOf(prepare(grid, options));
        valueOf(app::saveCode(folder.path("tuned.hpp"), *map, CodeScope::Heuristic));
        valueOf(app::saveCode(folder.path("tuned.cs"), *map, CodeScope::Heuristic));
        folder.write("host.cpp",
                     "#include \"tuned.hpp\"\n" +
                         replaced(replaced(kCppHost, "NAME", "tuned"), "main() {",
                                  map->landmarks
                                      ? "main() { tuned::loadLandmarks(\"tuned.landmarks\");"
                                      : "main() {"));
        folder.write(
            "host.cs",
            replaced(kCSharpHost, "LOAD",
                     map->landmarks
                         ? "Tuned.LoadLandmarks(System.IO.File.ReadAllBytes(\"tuned.landmarks\"));"
                         : ""));

        const Coordinates coordinates = map->coordinates();
        const TieBreaker ties{options.ties, coordinates.toGrid({-2, 3}),
                              coordinates.toGrid({3, 0})};
        Estimator estimator;
        estimator.aim(map, {ties.start, ties.goal});
        const auto entryFor = [&](Cell cell, Fixed g, std::uint32_t order) {
            return OpenEntry{5, ties.rank(cell, g), g, ties.age(order), {}};
        };
        for (const char* command :
             {"c++ -std=c++11 -Wall -Wextra -Werror host.cpp -o host && ./host",
              "mcs -warnaserror host.cs tuned.cs && mono host.exe"}) {
            const Outcome outcome = folder.run(command);
            REQUIRE_MESSAGE(outcome.status == 0, outcome.errors, outcome.out);
            const auto numbers = split(outcome.out, " \n");
            REQUIRE(numbers.size() == 48);
            for (std::size_t i = 0; i < 24; ++i) {
                const Cell user{static_cast<int>(i % 6) - 2, static_cast<int>(i / 6)};
                const Cell cell = coordinates.toGrid(user);
                CHECK(parseNumber(numbers[2 * i]).value_or(-1) ==
                      Approx(map->scale.toCost(estimator(cell))).epsilon(1e-8));
                CHECK((numbers[2 * i + 1] == "1") ==
                      entryFor(cell, user.x, 1)
                          .comesBefore(entryFor(coordinates.toGrid({0, 1}), 1, 2)));
            }
        }
    }
}

TEST_SUITE_END();

} // namespace pathscope::test
