#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

/// The command line that checks the test program with this habit or bug.
std::string checkLine(std::string_view flags, std::string_view habit) {
    return concat("env -u PYTHONUNBUFFERED ", shellWord(PATHSCOPE_PROGRAM), " check --queries 60 ",
                  flags, " -- python3 -S ", shellWord(sourceFile("tests/app/check/program.py")),
                  ' ', habit);
}

Json firstFindingOf(const Outcome& outcome) {
    REQUIRE_MESSAGE(outcome.status == 1, outcome.out, outcome.errors);
    return outcome.json()["findings"][0];
}

} // namespace

TEST_CASE("check passes a correct program, whatever else it prints") {
    const ScratchFolder folder;
    const Outcome outcome =
        folder.run(checkLine("--json --junit out.xml", "chatters stays-with-nothing"));
    REQUIRE_MESSAGE(outcome.status == 0, outcome.out, outcome.errors);
    const Json json = outcome.json();
    CHECK(json["queries"] == 60);
    CHECK(json["failures"] == 0);
    CHECK(json["smallest"].is_null());
    CHECK_CONTAINS(json["model"]["flags"].get<std::string>(), "--moves 4");
    CHECK_CONTAINS(folder.read("out.xml"), R"(tests="1" failures="0")");
    CHECK(folder.run(checkLine("--queries 3", "leaves")).status == 0);
}

TEST_CASE("check says what its flags left unchecked, and which had no effect") {
    const ScratchFolder folder;
    const Outcome greedy = folder.run(checkLine("--algorithm greedy --tile T=2", "leaves"));
    CHECK_CONTAINS(greedy.out, "The length of the paths was not checked");
    CHECK_CONTAINS(greedy.errors, "--tile has no effect");
    CHECK_FALSE(contains(folder.run(checkLine("", "leaves")).out, "not checked"));
}

TEST_CASE("check writes its smallest case as a trace that audit fails too") {
    const ScratchFolder folder;
    const Outcome outcome =
        folder.run(checkLine("--minimize 'a b.jsonl' --junit out.xml", "row-wrap '<&>'"));
    CHECK(outcome.status == 1);
    CHECK_CONTAINS(outcome.out, "error [row-wrap]");
    CHECK_CONTAINS(outcome.out, "Open it: pathscope 'a b.jsonl'");
    CHECK(runProgram({"audit", folder.path("a b.jsonl")}).status == 1);
    CHECK_CONTAINS(folder.read("out.xml"), "&lt;&amp;");
    CHECK_CONTAINS(folder.read("out.xml"), "<failure message=");

    const Outcome kept = folder.run("XDG_STATE_HOME=$PWD " + checkLine("", "row-wrap"));
    CHECK_CONTAINS(kept.out, "pathscope/smallest-case.jsonl");
    CHECK(folder.read("pathscope/smallest-case.jsonl") == folder.read("a b.jsonl"));
}

TEST_CASE("check reports a crash, a hang, endless output and a bad line, each with its map") {
    const ScratchFolder folder;
    const Json crash = firstFindingOf(folder.run(checkLine("--json --queries 6", "no-bounds")));
    CHECK(crash["cause"] == "crashed");
    CHECK_CONTAINS(crash["error_output"].get<std::string>(), "IndexError");
    CHECK_CONTAINS(crash["fix"].get<std::string>(), "x < width");

    for (const auto& [habit, words] : {std::pair("hangs", "no path line in 0.5 s"),
                                       {"floods", "limit of 16 MiB"},
                                       {"garbles", "cannot be read"}}) {
        const bool hangs = std::string_view(habit) == "hangs";
        const Json finding = firstFindingOf(folder.run(
            checkLine(hangs ? "--json --queries 11 --timeout 0.5" : "--json --queries 11", habit)));
        CHECK_CONTAINS(finding["message"].get<std::string>(), words);
        CHECK(finding["smallest"]["map"].size() <= 6);
    }
}

TEST_CASE("check refuses a path to anywhere where there is no route") {
    CHECK(firstFindingOf(ScratchFolder().run(
              checkLine("--json --queries 400", "wanders")))["cause"] == "path-without-route");
}

TEST_CASE("check's smallest case keeps a cause that only an experiment shows") {
    const ScratchFolder folder;
    const Outcome outcome = folder.run(checkLine("--minimize case.jsonl", "row-column"));
    CHECK_CONTAINS(outcome.out, "The path is written with x and y swapped");
    CHECK_CONTAINS(outcome.out, "Its path is [[");
    const Json audited = firstFindingOf(runProgram({"audit", folder.path("case.jsonl"), "--json"}));
    CHECK(audited["cause"] == "swapped-axes");
    CHECK_CONTAINS(audited["fix"].get<std::string>(), "as [x, y]");
}

TEST_CASE("check does not blame the bounds for a limit that grows with the map") {
    const Json finding =
        firstFindingOf(ScratchFolder().run(checkLine("--json --queries 1500", "gives-up-by-size")));
    CHECK(finding["kind"] == "false-no-path");
    CHECK(!finding.contains("cause"));
}

TEST_CASE("check tells a program that throws, or takes only small maps, what to do") {
    const ScratchFolder folder;
    const Json raised = firstFindingOf(folder.run(checkLine("--json --queries 11", "raises")));
    CHECK_CONTAINS(raised["fix"].get<std::string>(), "catch");
    const Json narrow = firstFindingOf(folder.run(checkLine("--json --queries 30", "narrow")));
    CHECK(narrow["smallest"]["map"] == Json{"........"});
}

TEST_CASE("check says of a slow program that it may be slow, and nothing else") {
    const ScratchFolder folder;
    folder.write("level.txt", ".........\n");
    const Json finding = firstFindingOf(
        folder.run(checkLine("--json --map level.txt --queries 8 --timeout 1", "slow")));
    CHECK(finding["flaky"] == false);
    CHECK_CONTAINS(finding["fix"].get<std::string>(), "--timeout");
    CHECK(!contains(finding["message"].get<std::string>(), "does not flush"));
}

TEST_CASE("check calls a failure flaky that does not always come") {
    const Json finding =
        firstFindingOf(ScratchFolder().run(checkLine("--json --queries 300", "flaky")));
    CHECK(finding["flaky"] == true);
    CHECK(!finding.contains("cause"));
}

TEST_CASE("check asks about the user's level") {
    const ScratchFolder folder;
    // Its line is longer than a pipe holds.
    const std::string wall = std::string(400, '#') + '\n';
    std::string level = "S.3." + wall.substr(4);
    for (int row = 0; row < 200; ++row) level += wall;
    folder.write("level.txt", level);
    const Outcome outcome = folder.run(checkLine("--map level.txt --queries 3", "chatters"));
    CHECK(outcome.status == 0);
    CHECK_CONTAINS(outcome.errors, "--terrain sends its costs");
    CHECK_CONTAINS(folder.run(checkLine("--map level.txt --junit level.txt", "")).errors,
                   "would overwrite");
}

TEST_CASE("check says why a program never answers") {
    const auto errorOfCheck = [](const std::vector<std::string>& words) {
        const Outcome outcome = runProgram(words);
        CHECK(outcome.status == 2);
        return outcome.errors;
    };
    CHECK_CONTAINS(errorOfCheck({"check"}), "name the program after --");
    CHECK_CONTAINS(errorOfCheck({"check", "--", "./no such program"}), "cannot start ./no such");
    CHECK_CONTAINS(errorOfCheck({"check", "--", "sh", "-c", "echo $0 >&2; exit 3", "[a,b]"}),
                   "exit status 3");
    CHECK_CONTAINS(errorOfCheck({"check", "--", "sh", "-c", "echo $0 >&2", "[a,b]"}), "[a,b]");
    CHECK_CONTAINS(errorOfCheck({"check", "--", "sh", "-c", "echo [[0,0]]"}), "[[0,0]]");
    CHECK_CONTAINS(errorOfCheck({"check", "--", "python3 astar.py"}), "leave out any quotes");
    CHECK_CONTAINS(ScratchFolder().run(checkLine("--timeout 0.1", "never-flushes")).errors,
                   "it does not flush");
}

TEST_CASE("check leaves no process behind, even when it is killed") {
    const Outcome outcome = ScratchFolder().run(
        checkLine("", "silent") +
        " & for i in $(seq 600); do [ -s pids ] && break; sleep 0.05; done; kill -9 $!;"
        " runs() { for p in $(cat pids); do grep -qs '^State:.[^Z]' /proc/$p/status && return; "
        "done; };"
        " for i in $(seq 600); do runs || break; sleep 0.05; done; [ -s pids ] && ! runs");
    CHECK_MESSAGE(outcome.status == 0, outcome.errors);
}

TEST_SUITE_END();

} // namespace pathscope::test
