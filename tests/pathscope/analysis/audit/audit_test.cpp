#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/analysis/detail/audit/audit.hpp"
#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include "support/faulty_search.hpp"
#include "support/random_scene.hpp"
#include "support/random_world.hpp"
#include "support/recording.hpp"
#include "support/reference.hpp"
#include <set>

namespace pathscope::test {

TEST_SUITE_BEGIN("analysis");

namespace {

RecordedSearch searchIn(const std::string& text) {
    return *valueOf(app::readTrace(text)).searches().front();
}
Audit auditOf(const RecordedSearch& search) { return valueOf(Auditor().audit(search, Progress{})); }

std::string kindsIn(const Audit& audit) {
    std::vector<std::string> kinds;
    kinds.reserve(audit.findings.size());
    for (const Finding& finding : audit.findings)
        kinds.push_back(
            concat(nameOf(finding.kind), finding.severity == Severity::Advice ? "?" : ""));
    return join(kinds, " ");
}

Scene noiseScene(std::uint32_t seed) {
    Scene scene;
    scene.grid = valueOf(generate(Generator::Noise, 22, 15, seed));
    const Query query = suggestQuery(scene.grid.data(), {});
    scene.start = query.goal;
    scene.goal = query.start;
    return scene;
}

} // namespace

TEST_CASE("a finding has its first step, its cell and both numbers") {
    const Audit audit =
        auditOf(searchIn(traceOfGameSearch(sceneOf("S..\n...\n..G"), Cause::DiagonalAsStraight)));
    const Finding& finding = audit.findings.front();
    CHECK(finding.evidence->step == 1);
    CHECK(finding.cell == Cell{1, 1});
    CHECK(finding.evidence->expected == 14);
    CHECK(finding.evidence->actual == 10);
    CHECK(finding.evidence->count > 1);
    CHECK_CONTAINS(audit.fits, "costs [10,10]");
}

TEST_CASE("what a declared weight explains is advice") {
    Scene scene = noiseScene(3);
    scene.options.weight = 3;
    RecordedSearch search = searchIn(traceOfGameSearch(scene, {}));
    CHECK(kindsIn(auditOf(search)) == "overestimate? inconsistent? longer-path?");
    search.options.weight = 1;
    CHECK(kindsIn(auditOf(search)) == "overestimate inconsistent longer-path");
}

TEST_CASE("a trace that fits other rules says which") {
    const Scene scene = noiseScene(5);
    const RecordedSearch correct = searchIn(traceOfGameSearch(scene, {}));
    const auto fitsAfter = [&](const std::function<void(RecordedSearch&)>& change) {
        RecordedSearch search = correct;
        change(search);
        return auditOf(search).fits;
    };
    CHECK_CONTAINS(
        fitsAfter([](RecordedSearch& search) { search.options.origin = Origin::BottomLeft; }),
        "flipped y");
    CHECK_CONTAINS(fitsAfter([](RecordedSearch& search) {
                       search.options.movement.cornerCutting = CornerCutting::Always;
                   }),
                   "\"never\"");
    CHECK_CONTAINS(fitsAfter([&](RecordedSearch& search) {
                       search.grid =
                           std::make_shared<Grid>(reoriented(scene.grid, Reorientation::Transpose));
                   }),
                   "swapped axes");
    CHECK_CONTAINS(fitsAfter([&](RecordedSearch& search) {
                       search.options.origin = Origin::BottomLeft;
                       search.grid = std::make_shared<Grid>(reoriented(
                           reoriented(scene.grid, Reorientation::FlipY), Reorientation::Transpose));
                   }),
                   "swapped axes (");
    CHECK(auditOf(searchIn(traceOfGameSearch(scene, Cause::MissingDirection))).fits.empty());
}

TEST_CASE("a path alone is checked, and the other checks are named as skipped") {
    const auto auditPath = [](const char* path) {
        return auditOf(searchIn(concat(
            R"({"pathscope_trace":1,"map":["...",".#.","..."],"start":[0,0],"goal":[2,0],"moves":4})",
            "\n{\"path\":", path, "}")));
    };
    CHECK(kindsIn(auditPath("[[0,0],[1,0],[2,0]]")).empty());
    CHECK(auditPath("[[0,0],[1,0],[2,0]]").skipped.size() == 10);
    CHECK(kindsIn(auditPath("[[0,0],[0,1],[0,2],[1,2],[2,2],[2,1],[2,0]]")) == "longer-path");
    CHECK(kindsIn(auditPath("[[0,0],[0,1],[1,1],[2,1],[2,0]]")) == "illegal-move");
    CHECK(kindsIn(auditPath("[[0,0],[2,0]]")).empty());
    CHECK(kindsIn(auditPath("[[0,0],[2,2],[2,0]]")) == "illegal-move");
    CHECK(kindsIn(auditPath("[[2,0],[1,0],[0,0]]")).empty());
    CHECK(kindsIn(auditPath("null")) == "false-no-path");
    CHECK(kindsIn(auditPath("null,\"status\":\"budget-spent\"")).empty());
    CHECK(kindsIn(auditPath(R"([[0,0],[0,1]],"status":"success")")) == "broken-path");
    CHECK(kindsIn(auditPath(R"(null,"status":"failed")")) == "false-no-path");
}

TEST_CASE("the edges of a trace: standing still, a goal off the map, and a goal taken on sight") {
    const auto audit = [](std::string_view header, std::string_view lines) {
        return auditOf(searchIn(concat(R"({"pathscope_trace":1,"map":["...","..."],"start":[0,0],)",
                                       header, "}\n", lines)));
    };
    CHECK(kindsIn(audit(R"("goal":[0,0])", R"({"path":null})")) == "false-no-path");
    CHECK(kindsIn(audit(R"("goal":[0,0])", R"({"path":[]})")).empty());
    CHECK_CONTAINS(audit(R"("goal":[0,2])", R"({"path":null})").findings.at(0).message,
                   "swapped axes");
    CHECK(kindsIn(audit(R"("goal":[1,0])", R"({"expand":[0,0]}
{"open":[1,0],"g":10}
{"expand":[1,0]}
{"path":[[0,0],[1,0]]})"))
              .empty());
}

TEST_CASE("a path toward a goal without a route is no error, and one cut short of a route is") {
    const auto kindsOn = [](std::string_view row) {
        return kindsIn(auditOf(searchIn(
            concat(R"({"pathscope_trace":1,"start":[0,0],"goal":[4,0],"map":[")", row, R"("]}
{"expand":[0,0]}
{"open":[1,0],"g":10,"h":30}
{"expand":[1,0]}
{"path":[[0,0],[1,0]]})"))));
    };
    CHECK(kindsOn("..#..") == "other-region?");
    CHECK(kindsOn(".....") == "broken-path");
}

TEST_CASE("a search that stops on sight is named so even if it reports taking the goal") {
    const Audit audit =
        auditOf(searchIn(R"({"pathscope_trace":1,"start":[0,0],"goal":[1,1],"map":["..",".9"]}
{"expand":[0,0]}
{"open":[1,0],"g":10,"h":10}
{"open":[0,1],"g":10,"h":10}
{"open":[1,1],"g":126,"h":0}
{"expand":[1,1]}
{"path":[[0,0],[1,1]]})"));
    CHECK(audit.findings.at(0).cause == Cause::StopsOnSight);
    CHECK(audit.findings.at(1).effectOf == Cause::StopsOnSight);
}

TEST_CASE("pathscope's own traces pass for every algorithm, and replay as they ran") {
    int audited = 0;
    forEachSeed(2500, [&](Dice& dice) {
        Scene scene = dice.below(2) == 0 ? randomScene(dice) : randomWorld(dice);
        const bool isWeighted = dice.below(4) == 0;
        scene.options = shortestPathOptions(scene.options, scene.grid.data());
        scene.options.algorithm = static_cast<Algorithm>(dice.below(7));
        if (dice.below(4) == 0) REQUIRE(setOption(scene.options, "landmarks", "2"));
        if (isWeighted && scene.options.weight == 1) scene.options.weight = 1.5;
        scene.options.ties = static_cast<TieRule>(dice.below(5));
        scene.options.reopen = dice.below(2) == 0;
        scene.options.agentSize = dice.pick({1, 1, 1, 2});
        if (scene.options.edges.empty()) {
            scene.options.origin = static_cast<Origin>(dice.below(2));
            scene.options.offset = {-3, 5};
        }
        if (dice.below(5) == 0) scene.options.maxExpansions = dice.below(12);
        if (!PreparedMap::prepare(scene.grid, scene.options)) return;

        Recording own(scene);
        own.resume();
        const RecordedSearch search = searchIn(
            traceText(recordingOf(own.trace, scene.grid, scene.options, own.search.result())));
        const Audit audit = auditOf(search);
        REQUIRE_MESSAGE(
            (!audit.hasErrors() &&
             (isWeighted || std::ranges::all_of(audit.findings,
                                                [](const Finding& finding) {
                                                    return finding.cause >= Cause::UnreachableGoal;
                                                }))),
            formatFlags(differences({}, scene.options)), ": ", audit.findings.front().message);
        Trace replayed;
        REQUIRE(replay(search, replayed));
        REQUIRE(replayed.steps() == own.trace.steps());
        for (Step step = 1; step <= replayed.steps(); ++step)
            REQUIRE(replayed.takenEntry(step) == own.trace.takenEntry(step));
        ++audited;
    });
    if (!kRunsEverySeed) return;
    CHECK(audited > 1200);
}

TEST_CASE("whatever the audit says of the trace of pathscope's own search, the verdict says too") {
    std::set<Cause> causes;
    forEachSeed(900, [&](Dice& dice) {
        Scene scene = dice.below(2) == 0 ? randomWorld(dice) : randomScene(dice, 20);
        randomizeSearch(dice, scene.options);
        if (dice.below(5) == 0)
            scene.options.heuristic = dice.pick({Heuristic::Landmarks, Heuristic::Perfect});
        if (dice.below(3) == 0) scene.options.algorithm = static_cast<Algorithm>(dice.below(7));
        scene.options.turnState = dice.pick({TurnState::Heading, TurnState::Cell});
        scene.options.ties = static_cast<TieRule>(dice.below(5));
        if (!scene.grid.isFree(scene.start) || !scene.grid.isFree(scene.goal) ||
            !PreparedMap::prepare(scene.grid, scene.options))
            return;
        Recording own(scene);
        own.resume();
        const std::string trace =
            traceText(recordingOf(own.trace, scene.grid, scene.options, own.search.result()));
        const Audit audit = valueOf(
            Auditor().audit(*valueOf(app::readTrace(trace)).searches().front(), Progress{}));
        Progress progress;
        const std::vector<Finding> verdict =
            valueOf(diagnose(scene.grid, scene.options, {scene.start, scene.goal}, progress))
                .findings;
        for (const Finding& found : audit.findings) {
            if (found.cause) causes.insert(*found.cause);
            CHECK_MESSAGE(std::ranges::any_of(verdict,
                                              [&](const Finding& said) {
                                                  return said.severity == found.severity &&
                                                         (found.cause ? said.cause == found.cause
                                                                      : said.kind == found.kind);
                                              }),
                          formatFlags(differences({}, scene.options)), ": ", found.message);
        }
    });
    if (!kRunsEverySeed) return;
    CHECK(causes.size() >= 8);
}

TEST_SUITE_END();

} // namespace pathscope::test
