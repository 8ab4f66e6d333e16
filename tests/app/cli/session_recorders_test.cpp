#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

TEST_CASE("profile and audit read a play session from the recorder of each language") {
    const ScratchFolder folder;
    for (const char* language : {"csharp", "javascript", "python", "gdscript"}) {
        const Outcome checked = folder.run(
            concat("python3 -B ", shellWord(sourceFile("tests/recorders/sessions/check.py")), ' ',
                   shellWord(PATHSCOPE_PROGRAM), ' ', language));
        REQUIRE_MESSAGE(checked.status == 0, checked.errors);
        CHECK_CONTAINS(checked.out, "summary: 120 searches");
    }
}

TEST_CASE("no recorder loses a search that throws or hangs, or writes what cannot be read") {
    const ScratchFolder folder;
    for (const char* language : {"csharp", "javascript", "python", "gdscript"}) {
        const Outcome checked = folder.run(concat(
            "python3 -B ", shellWord(sourceFile("tests/recorders/sessions/mishaps_check.py")), ' ',
            shellWord(PATHSCOPE_PROGRAM), ' ', language));
        REQUIRE_MESSAGE(checked.status == 0, checked.errors);
        CHECK_CONTAINS(checked.out, "stalls: never-ended");
    }
}

TEST_CASE("one call records a game in each scripting language, and changes nothing in it") {
    const ScratchFolder folder;
    const Outcome checked = folder.run(
        concat("python3 -B ", shellWord(sourceFile("tests/recorders/calls/calls_check.py")), ' ',
               shellWord(PATHSCOPE_PROGRAM)));
    REQUIRE_MESSAGE(checked.status == 0, checked.errors);
    CHECK(checked.out == "node\npython\nlua5.1\nlua5.4\nlove\n");
}

TEST_CASE("the adapters accuse no library that is used well, and find a planted fault") {
    const ScratchFolder folder;
    const Outcome checked = folder.run(
        concat("python3 -B ", shellWord(sourceFile("tests/recorders/adapters/adapters_check.py")),
               ' ', shellWord(PATHSCOPE_PROGRAM)));
    REQUIRE_MESSAGE(checked.status == 0, checked.errors);
    CHECK_CONTAINS(checked.out, "networkx squared: longer-path");
}

TEST_SUITE_END();

} // namespace pathscope::test
