#include "app/cli/unused_flags.hpp"
#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

/// The flags that a run warns of, in order and separated by spaces.
std::string flagsWarnedOf(const std::vector<std::string>& words, std::string_view flags) {
    const Outcome outcome = runProgram(words, flags);
    REQUIRE_MESSAGE(outcome.status < 2, outcome.errors);
    std::vector<std::string_view> warned;
    for (const std::string_view line : split(outcome.errors, "\n"))
        if (line.starts_with("pathscope: warning:")) warned.push_back(split(line, " ").at(2));
    return join(warned, " ");
}

} // namespace

TEST_CASE("a reading flag is reported only if every file ignores it") {
    const ScratchFolder folder;
    const std::string numbers = folder.write("numbers.csv", "0,0,1\n0,0,0\n");
    const std::string symbols = folder.write("symbols.txt", "S.#\n..G\n");
    const std::string tiled = testData("levels/groups.tmx");
    const std::string image = folder.path("map.png");
    CHECK(flagsWarnedOf({"convert", numbers, image}, "--wall 1 --width 3 --flip-y").empty());
    CHECK(flagsWarnedOf({"convert", symbols, "-"}, "--wall 1 --layer a --gray-cost 3") ==
          "--gray-cost --layer --wall");
    CHECK(flagsWarnedOf({"convert", testData("levels/world.ldtk"), "-"},
                        "--level Town --layer Walls --wall 1") == "--wall");
    CHECK(flagsWarnedOf({"convert", tiled, "-"}, "--layer Collision --level a") == "--level");
    CHECK(flagsWarnedOf({"convert", image, "-"}, "--gray-cost 3 --pixels-per-cell 1 --width 2") ==
          "--width");
    CHECK(flagsWarnedOf({"bench", symbols, numbers}, "--queries 2 --wall 1").empty());
}

TEST_CASE("a search flag is reported where the other options or the command leave it idle") {
    const ScratchFolder folder;
    const std::string level = folder.write("level.txt", "S..\n..G\n");
    const std::string scenario = folder.write("q.scen", "version 1\n0 level.txt 3 2 0 0 2 0 2\n");
    const std::vector<std::string> solve = {"solve", level};
    CHECK(flagsWarnedOf(solve, "--heuristic manhattan --weight 2 --corner-cutting always --reopen")
              .empty());
    CHECK(
        flagsWarnedOf(solve, "--algorithm dijkstra --heuristic octile --weight 2 --ties oldest") ==
        "--heuristic --weight");
    CHECK(flagsWarnedOf(solve, "--algorithm bfs --ties newest") == "--ties");
    CHECK(flagsWarnedOf(solve, "--preset tutorial-4way --corner-cutting always") ==
          "--corner-cutting");
    CHECK(flagsWarnedOf(solve, "--formula dx --heuristic octile") == "--formula");
    CHECK(flagsWarnedOf({"--speed", "3", "solve", level}, "") == "--speed");
    CHECK(flagsWarnedOf({"bench", scenario}, "--queries 5 --seed 2 --every 1") ==
          "--queries --seed");
    CHECK(flagsWarnedOf({"bench", scenario, level}, "--queries 5 --seed 2").empty());
    CHECK(flagsWarnedOf({"convert", level, "-"}, "--weight 2 --start 1,0 --origin bottom-left") ==
          "--weight");
    CHECK(flagsWarnedOf({"convert", level, folder.path("m.csv")}, "--start 1,0") == "--start");
    CHECK(
        flagsWarnedOf({"convert", level, folder.path("s.json")}, "--algorithm dijkstra --weight 2")
            .empty());
    CHECK(flagsWarnedOf({"audit", testData("cases/traces/correct.jsonl")},
                        "--weight 2 --moves 8 --heuristic zero --flip-y --start 0,0") ==
          "--flip-y --heuristic --start");

    const Outcome plain = runProgram(solve);
    const Outcome warned = runProgram(solve, "--layer Walls");
    CHECK(warned.out == plain.out);
    CHECK(warned.status == plain.status);
    const std::vector<std::string> audit = {"audit", testData("cases/traces/correct.jsonl"),
                                            "--costs", "2,3"};
    CHECK(runProgram(audit, "--formula dx").out == runProgram(audit).out);
}

TEST_CASE("a command's help lists only the flags that it can use") {
    const auto lists = [](const char* command, const char* flag) {
        return contains(runProgram({command, "--help"}).out, concat("\n  ", flag, ' '));
    };
    for (const char* flag : {"--heuristic", "--start", "--ties", "--climb", "--save-unit"})
        CHECK_FALSE_MESSAGE(lists("check", flag), flag);
    for (const char* flag : {"--moves", "--algorithm", "--layer", "--map", "--timeout"})
        CHECK_MESSAGE(lists("check", flag), flag);
    CHECK_FALSE(lists("audit", "--heuristic"));
    CHECK(lists("audit", "--layer"));
    CHECK(lists("audit", "--memory-budget"));
    CHECK(lists("profile", "--tile"));
    CHECK_FALSE(lists("solve", "--save-unit"));
    CHECK(lists("convert", "--save-unit"));
}

TEST_CASE("the window's flags are reported where they do nothing") {
    app::Invocation run;
    run.inputs = {{app::FileFormat::Text, false, false, {SearchOptions{}}}};
    run.flags = {{"speed", "Window"}};
    CHECK(app::unusedFlagWarnings(run).empty());
    run.flags.insert({{"gif", "Window"}, {"search", "Window"}});
    CHECK(app::unusedFlagWarnings(run).size() == 2);
    run.inputs.front().format = app::FileFormat::Trace;
    REQUIRE(app::unusedFlagWarnings(run).size() == 1);
    CHECK_CONTAINS(app::unusedFlagWarnings(run).front(), "--speed has no effect");
}

TEST_CASE("solve and diagnose say that they do not judge a trace's search") {
    const ScratchFolder folder;
    for (const char* command : {"solve", "diagnose"}) {
        const Outcome traced =
            runProgram({command, testData("cases/traces/stops-early.jsonl"), "--json"});
        CHECK_CONTAINS(traced.errors, "pathscope audit");
        CHECK_CONTAINS(traced.json()["trace_note"].get<std::string>(), "pathscope audit");
        const Outcome plain = runProgram({command, folder.write("level.txt", "S.G\n"), "--json"});
        CHECK(plain.errors.empty());
        CHECK_FALSE(plain.json().contains("trace_note"));
    }
}

TEST_SUITE_END();

} // namespace pathscope::test
