#include "support/program.hpp"

#include <map>
#include <string>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

Json profileSiege(std::string_view flags) {
    const ScratchFolder folder;
    REQUIRE(folder.run(concat(shellWord(PATHSCOPE_SIEGE), " siege.jsonl ", flags)).status == 0);
    // No result may depend on the clock.
    REQUIRE(folder.run("sed 's/\"seconds\"/\"ignored\"/' siege.jsonl > untimed.jsonl").status == 0);
    return runProgram({"profile", folder.path("untimed.jsonl"), "--json"}).json();
}

Json findingOfSiege(const Json& findings, const char* cause) {
    for (const Json& finding : findings)
        if (finding["cause"] == cause) return finding;
    return Json::object();
}

} // namespace

TEST_CASE("profile finds what the example game planted") {
    const Json profile = profileSiege("");
    const std::map<std::string, std::string> blunders = {{"stuck", "ram 1"},
                                                         {"left-path", "knight 2"},
                                                         {"start-mismatch", "crossbowman 3"},
                                                         {"path-blocked", "trader 4"},
                                                         {"oscillates", "scout 5"},
                                                         {"inside-wall", "porter 6"},
                                                         {"false-no-path", "messenger 10"}};
    for (const auto& blunder : blunders) {
        CAPTURE(blunder.first);
        Json error = findingOfSiege(profile["errors"], blunder.first.c_str());
        CHECK(error["agents"] == 1);
        CHECK(error["agent"] == blunder.second);
    }
    // The only other error is the foragers' detour, which has the most searches.
    REQUIRE(profile["errors"].size() == blunders.size() + 1);
    CHECK(profile["errors"][0]["cause"] == "map-differs");
    CHECK_CONTAINS(profile["errors"][0].value("agent", ""), "forager");

    CHECK(findingOfSiege(profile["findings"], "unreachable-goal")["searches"] == 6);
    for (const char* cause : {"repeated-query", "repaths", "shared-goal"})
        CHECK_MESSAGE(findingOfSiege(profile["findings"], cause).contains("saving"), cause);
}

TEST_CASE(
    "the fixed example game has no error, and none of the wastes that do not go by the clock") {
    for (const char* flags : {"--fixed", "--fixed --seed 2 --units 19 --frames 4000"}) {
        const Json profile = profileSiege(flags);
        CHECK(profile["errors"] == Json::array());
        for (const char* cause : {"unreachable-goal", "repeated-query", "repaths", "shared-goal"})
            CHECK_MESSAGE(findingOfSiege(profile["findings"], cause).empty(), cause);
    }
}

TEST_SUITE_END();

} // namespace pathscope::test
