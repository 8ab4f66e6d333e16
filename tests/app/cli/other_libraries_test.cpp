#include "app/formats/levels/map_export.hpp"
#include "pathscope/grid/detail/editing/generators.hpp"
#include "support/program.hpp"
#include <algorithm>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

/// A level, and the audits of searches that other people wrote on it, under headers that declare
/// nothing.
class ObservedLevel {
public:
    ObservedLevel() {
        const std::string level = folder_.write(
            "level.txt", valueOf(app::exportMap(valueOf(generate(Generator::Noise, 40, 30, 2)),
                                                ".txt", {}, {})));
        runProgram({"bench", level, "--csv", folder_.path("queries.csv")},
                   "--queries 12 --moves 4");
    }

    Json audit(std::string_view program, std::string_view script, std::string_view variant) const {
        const Outcome traced = folder_.run(
            concat("NODE_PATH=", shellWord(sourceFile("build/node_modules")), ' ', program, ' ',
                   shellWord(sourceFile(concat("tests/recorders/", script))),
                   " level.txt queries.csv ", variant, " >game.jsonl"));
        REQUIRE_MESSAGE(traced.status == 0, traced.errors);
        return runProgram({"audit", folder_.path("game.jsonl"), "--json"}).json();
    }

    /// Checks the model, and that its flags give each query the cost that the library found.
    void checkCorrect(const Json& audit, std::string_view model) const {
        CHECK_CONTAINS(audit["model"]["description"].get<std::string>(), model);
        for (const Json& finding : audit["findings"])
            CHECK_MESSAGE(finding["severity"] == "advice", finding.dump());
        const Json solved = runProgram({"solve", folder_.path("game.jsonl"), "--json"},
                                       audit["model"]["flags"].get<std::string>())
                                .json();
        CHECK(solved["cost"].get<double>() == Approx(audit["searches"][0]["cost"].get<double>()));
    }

private:
    ScratchFolder folder_;
};

void checkFormulaIsTheOnlyCause(const Json& audit, std::string_view evidence) {
    CHECK(audit["findings"].at(0)["cause"] == "h-formula");
    CHECK_CONTAINS(audit["findings"].at(0)["message"].get<std::string>(), evidence);
    for (const Json& item : audit["causes"])
        CHECK_MESSAGE((item["cause"] == "h-formula" || item["severity"] == "advice"), item.dump());
    CHECK(std::ranges::any_of(audit["searches"], [](const Json& search) {
        return search["cost"] > search["optimal_cost"];
    }));
}

} // namespace

TEST_CASE("PathFinding.js has its rules worked out") {
    const ObservedLevel level;
    level.checkCorrect(level.audit("node", "pathfinding-js.js", "octile"),
                       "8 directions, 1/1.4142, cuts corners past one wall; H is octile");
    checkFormulaIsTheOnlyCause(level.audit("node", "pathfinding-js.js", "manhattan"),
                               "H equals Manhattan");
}

TEST_CASE("EasyStar.js is correct with 4 directions, and overestimates with 8") {
    const ObservedLevel level;
    level.checkCorrect(level.audit("node", "easystar.js", "4"),
                       "4 directions, 1 a step; H is Manhattan");
    checkFormulaIsTheOnlyCause(level.audit("node", "easystar.js", "8"),
                               "It prices a diagonal at 2.4, and yours costs 1.4.");
}

TEST_CASE("rot-js has its hexes worked out") {
    const ObservedLevel level;
    level.checkCorrect(level.audit("node", "rot-js.js", "hex"),
                       "odd-r hexes, 1 a step; H is the hex distance");
}

TEST_CASE("Detour is correct, and libtcod stops on first seeing the goal") {
    const ScratchFolder folder;
    const auto auditOfObserved = [&](std::string_view command) {
        const Outcome traced = folder.run(
            concat(shellWord(PATHSCOPE_OBSERVERS), "/pathscope_observe_", command, " >game.jsonl"));
        REQUIRE_MESSAGE(traced.status == 0, traced.errors);
        return runProgram({"audit", folder.path("game.jsonl"), "--json"}).json();
    };
    const Json detour = auditOfObserved("detour");
    CHECK(detour["summary"] == "Audited 60 searches: no errors.");
    CHECK_CONTAINS(detour["model"]["description"].get<std::string>(),
                   "middles of the navmesh's edges");
    CHECK(auditOfObserved("libtcod")["summary"] == "Audited 60 searches: no errors.");
    const Json onTerrain = auditOfObserved("libtcod --terrain");
    CHECK(onTerrain["causes"].at(0)["cause"] == "stops-on-sight");
    CHECK_CONTAINS(onTerrain["summary"].get<std::string>(),
                   "7 searches gave a path longer than the shortest");
}

TEST_CASE("NetworkX has its rules worked out") {
    const ObservedLevel level;
    // Debian's packages are for its own Python, which need not be the first on the path.
    level.checkCorrect(level.audit("/usr/bin/python3", "networkx_astar.py", "manhattan"),
                       "4 directions, 1 a step; H is Manhattan");
    checkFormulaIsTheOnlyCause(level.audit("/usr/bin/python3", "networkx_astar.py", "squared"),
                               "H equals squared Euclidean");
}

TEST_SUITE_END();

} // namespace pathscope::test
