#include "support/program.hpp"
#include <filesystem>
#include <map>
#include <tuple>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

/// Calls check(name, audit, exit status) for each trace in a folder of the cases.
template <class Check> void forEachCase(const char* folder, const Check& check) {
    int count = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(testData(concat("cases/searches/", folder)))) {
        const std::string name = file.path().stem().string();
        const Outcome outcome = runProgram({"audit", file.path().string(), "--json"});
        INFO(name, ": ", outcome.out.substr(0, 700));
        check(name, outcome.json(), outcome.status);
        ++count;
    }
    CHECK(count >= 6);
}

std::string causesIn(const Json& audit) {
    std::string causes;
    for (const Json& item : audit["causes"])
        causes += item["cause"].is_null() ? "" : item["cause"].get<std::string>() + ' ';
    return causes;
}

} // namespace

TEST_CASE("searches with everyday habits draw no error, and have a model") {
    forEachCase("correct", [](const std::string& name, const Json& audit, int status) {
        CHECK(status == 0);
        CHECK(audit["model"]["flags"].is_string());
        if (name == "turn-cost") CHECK_CONTAINS(causesIn(audit), "heading-not-in-state");
        if (name == "undeclared-hexes")
            CHECK_CONTAINS(audit["model"]["flags"].get<std::string>(), "--hex odd-r");
        if (name == "charges-the-mean")
            CHECK_CONTAINS(audit["model"]["flags"].get<std::string>(), "--terrain-rule mean");
        if (name == "bare-header")
            CHECK_CONTAINS(audit["model"]["description"].get<std::string>(),
                           "4 directions, 1 a step; H is Manhattan");
    });
}

TEST_CASE("a correct search that wastes work gets advice that names the waste") {
    forEachCase("wasteful", [](const std::string& name, const Json& audit, int status) {
        const std::map<std::string, std::string> others = {
            {"staircase", "zigzag"},
            {"zigzag", "zigzag"},
            {"time-outside-loop", "time-outside-loop"}};
        CHECK(status == 0);
        CHECK(causesIn(audit).starts_with(others.contains(name) ? others.at(name)
                                                                : "unreachable-goal"));
        if (name == "unreachable-25-times") CHECK(audit["causes"][0]["searches"] == 25);
    });
}

TEST_CASE("each faulty search has its cause first, or its symptom where no cause fits") {
    const std::map<std::string, std::string> causes = {
        {"cheap-roads", "cheap-terrain"},
        {"swapped-axes-then-crash", "swapped-axes"},
        {"swapped-axes-or-flipped-y", "swapped-axes flipped-y"},
        {"stale-closed-flags", "stale-state"},
        {"stale-g", "stale-state"},
        {"closed-set-by-identity", "closed-set-broken"},
        {"no-closed-set", "closed-set-broken"},
        {"hangs-after-the-goal", "never-ended"},
        {"path-leaves-its-parents", "parent-not-updated"}};
    const std::map<std::string, std::string> messages = {
        {"smoothed-through-wall", "from 0,0 to 5,3 crosses the wall at 2,1"},
        {"quits-at-a-cost", "quit with a route left"},
        {"broken-heap", "No G of a waiting cell had improved"},
        {"start-is-goal", "The start is the goal"}};
    forEachCase("wrong", [&](const std::string& name, const Json& audit, int status) {
        CHECK(status == (name == "hangs-after-the-goal" ? 0 : 1));
        const Json& first = audit["findings"].at(0);
        if (messages.contains(name))
            CHECK_CONTAINS(first["message"].get<std::string>(), messages.at(name));
        else
            CHECK(causesIn(audit) == (causes.contains(name) ? causes.at(name) : name) + ' ');
        for (const Json& finding : audit["findings"])
            CHECK((finding.contains("cause") || finding.contains("effect_of") ||
                   messages.contains(name)));
        if (name == "path-leaves-its-parents") CHECK(first["cell"] == Json::array({2, 4}));
        if (name == "quits-at-a-cost") CHECK(audit["findings"].size() == 1);
    });
}

TEST_CASE("a correct search that is no textbook A* draws no error, and its reading is stated") {
    const std::map<std::string, std::string> readings = {
        {"abstract-edges", "abstract edges"},
        {"cells-from-one", "Cells count from 1."},
        {"cells-from-one-at-the-edge", "Cells count from 1."},
        {"large-unit", "2x2 cells. A bounds test"},
        {"map-wraps", "wraps in x."},
        {"navmesh-edge-midpoints", "middles of the navmesh's edges"},
        {"start-keeps-old-g", "a G other than 0"},
        {"start-keeps-old-h", "an old H"},
        {"units-on-both-ends", "both ends"}};
    forEachCase("habits", [&](const std::string& name, const Json& audit, int status) {
        CHECK(status == 0);
        if (readings.contains(name))
            CHECK_CONTAINS(audit["model"]["description"].get<std::string>(), readings.at(name));
        else
            CHECK(causesIn(audit) == (name == "goal-within-range" ? "" : "grazes-wall "));
    });
}

TEST_CASE("searches shaped like bug reports get their cause, and no other") {
    const std::map<std::string, std::pair<std::string, std::string>> expected = {
        {"backward-over-one-way", {"edge-reversed ", "a step that is blocked"}},
        {"corner-rule-alone", {"cuts-corners ", "8 directions"}},
        {"empty-path-after-goal", {"", "reached the goal, and returned an empty list"}},
        {"equal-g-larger-h", {"h-accumulates ", "was 9, and is now 18"}},
        {"free-cell-taken-for-wall", {"map-differs ", "3,1 is blocked"}},
        {"g-is-a-distance", {"g-not-summed ", "Manhattan from the start"}},
        {"header-says-eight", {"", "fits 4 directions"}},
        {"navmesh-point-typo", {"", "fit neither the centers"}},
        {"no-room-at-start", {"", "The start has no room for the agent"}},
        {"octile-lacks-abs", {"h-no-abs ", "right only where dx >= dy"}},
        {"overwrites-or-stops-early", {"always-overwrites stops-on-sight ", "alike"}},
        {"path-without-a-route", {"path-without-route ", "follows no edge"}},
        {"scan-needs-both", {"order-comparison ", "its F is no larger and its H is smaller"}},
        {"searches-other-cells", {"other-query ", "both ends are off by 2,0"}},
        {"stale-state-loses-paths", {"stale-state ", "3 searches wrongly found no path"}},
        {"vertical-costs-a-diagonal", {"step-cost ", "A vertical step by (0,1) costs 1.414"}}};
    forEachCase("reports", [&](const std::string& name, const Json& audit, int status) {
        const auto& [causes, words] = expected.at(name);
        CHECK(status == (name == "no-room-at-start" ? 0 : 1));
        CHECK(causesIn(audit) == causes);
        CHECK(audit["causes"].size() == (name == "overwrites-or-stops-early" ? 2 : status));
        CHECK_CONTAINS(audit.dump(), words);
    });
}

TEST_CASE("--max-excess accepts a path that is no longer than that") {
    const std::string trace = testData("cases/traces/manhattan-with-diagonals.jsonl");
    CHECK(runProgram({"audit", trace}, "--max-excess 16").status == 0);
    CHECK(runProgram({"audit", trace}, "--max-excess 15").status == 1);
}

TEST_CASE("--minimize writes a trace that shows the first cause again, and never over its input") {
    const ScratchFolder folder;
    const auto textOf = [](const char* name) {
        return valueOf(app::readFile(testData(concat("cases/searches/", name, ".jsonl"))));
    };
    const std::string many =
        folder.write("many.jsonl", textOf("correct/backward") + textOf("wrong/h-to-start") +
                                       textOf("wrong/order-by-h") + textOf("wrong/h-to-start"));
    for (const auto& [trace, cause, searches] :
         {std::tuple(many, "h-to-start ", 1U),
          std::tuple(testData("cases/searches/wrong/stale-g.jsonl"), "stale-state ", 2U)}) {
        CHECK(runProgram({"audit", trace, "--minimize", folder.path("small.jsonl")}).status == 1);
        const Json audit = runProgram({"audit", folder.path("small.jsonl"), "--json"}).json();
        CHECK(causesIn(audit) == cause);
        CHECK(audit["searches"].size() == searches);
    }
    CHECK(runProgram({"audit", many, "--minimize", many}).status == 2);
    CHECK_CONTAINS(runProgram({"audit", many}).out, "In 2 searches of 4.");
}

TEST_SUITE_END();

} // namespace pathscope::test
