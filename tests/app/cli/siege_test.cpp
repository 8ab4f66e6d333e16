#include "support/program.hpp"

#include <map>
#include <string>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

/// Plays the example game once through its orders, and returns what it planted.
Json playSiege(const ScratchFolder& folder, std::string_view flags) {
    return folder.run(concat(shellWord(PATHSCOPE_SIEGE), " siege.jsonl --frames 600 ", flags))
        .json();
}

std::map<std::string, int> searchesByCause(const ScratchFolder& folder) {
    const Json profile =
        runProgram({"profile", folder.path("siege.jsonl")}, "--json --frame-budget 0.05").json();
    std::map<std::string, int> counts;
    for (const Json& finding : profile["findings"])
        counts[finding["cause"].get<std::string>()] = finding["searches"].get<int>();
    return counts;
}

} // namespace

TEST_CASE("profile finds what the example game planted, and its searches audit clean") {
    const ScratchFolder folder;
    const Json planted = playSiege(folder, "");
    auto found = searchesByCause(folder);
    for (const char* cause : {"unreachable-goal", "repeated-query", "shared-goal"}) {
        CAPTURE(cause);
        CHECK(found[cause] > 0);
        CHECK(found[cause] == planted[cause].get<int>());
    }
    // These two go by the clock, so a busy machine can add to them.
    CHECK(found["time-outside-loop"] >= planted["time-outside-loop"].get<int>());
    CHECK(found["long-search"] >= planted["long-search"].get<int>());
    CHECK(runProgram({"audit", folder.path("siege.jsonl")}).status == 0);
}

TEST_CASE("the advised fixes rid the example game of the wastes that do not go by the clock") {
    const ScratchFolder folder;
    playSiege(folder, "--fixed");
    const auto found = searchesByCause(folder);
    for (const char* cause : {"unreachable-goal", "repeated-query", "shared-goal"})
        CHECK_MESSAGE(!found.contains(cause), cause);
    CHECK(runProgram({"audit", folder.path("siege.jsonl")}).status == 0);
}

TEST_SUITE_END();

} // namespace pathscope::test
