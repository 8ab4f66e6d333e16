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

TEST_SUITE_END();

} // namespace pathscope::test
