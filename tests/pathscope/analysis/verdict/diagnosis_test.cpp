#include "pathscope/analysis/detail/verdict/detour.hpp"
#include "pathscope/analysis/detail/verdict/step_report.hpp"
#include "support/random_scene.hpp"
#include "support/random_world.hpp"
#include "support/recording.hpp"
#include "support/reference.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("analysis");

namespace {

Diagnosis diagnosisOf(const Scene& scene) {
    Progress progress;
    return valueOf(diagnose(scene.grid, scene.options, {scene.start, scene.goal}, progress));
}

std::string kindsFor(std::string_view map, std::string_view flags) {
    std::vector<std::string> kinds;
    const Diagnosis diagnosis = diagnosisOf(sceneOf(map, flags));
    kinds.reserve(diagnosis.findings.size());
    for (const Finding& finding : diagnosis.findings)
        kinds.push_back(
            concat(nameOf(finding.kind), finding.severity == Severity::Error ? "!" : ""));
    return join(kinds, " ");
}

std::string openGround() {
    std::string map;
    for (int row = 0; row < 12; ++row) map += "....................\n";
    map.front() = 'S';
    map[map.size() - 2] = 'G';
    return map;
}

} // namespace

TEST_CASE("the verdict's numbers equal a brute-force check") {
    forEachSeed(500, [](Dice& dice) {
        Scene scene = randomScene(dice, 11);
        randomizeSearch(dice, scene.options);
        const ReferenceDistances truth(scene, scene.goal);
        const double weight = scene.options.weight;
        std::uint64_t overestimated = 0;
        std::uint64_t inconsistent = 0;
        double safe = kUnreachable;
        double consistent = kUnreachable;
        for (const Cell cell : cellsOf(scene.grid)) {
            const double h = referenceEstimate(scene, cell);
            overestimated += weight * h > truth.from(cell) * (1 + 1e-6) ? 1U : 0U;
            if (h > 0) safe = std::min(safe, truth.from(cell) / h);
            for (const Cell next : cellsAround(cell)) {
                const double step = referenceStep(scene, cell, next);
                const double nextH = referenceEstimate(scene, next);
                inconsistent += weight * h > (step + weight * nextH) * (1 + 1e-6) ? 1U : 0U;
                if (h > nextH + 1e-9) consistent = std::min(consistent, step / (h - nextH));
            }
        }

        const Diagnosis diagnosis = diagnosisOf(scene);
        const auto same = [](std::optional<double> actual, double expected) {
            return actual ? *actual == Approx(expected) : expected == kUnreachable;
        };
        CHECK(same(diagnosis.shortestCost, truth.from(scene.start)));
        CHECK(diagnosis.heuristic.overestimatedCells == overestimated);
        CHECK(diagnosis.heuristic.inconsistentEdges == inconsistent);
        CHECK(same(diagnosis.heuristic.largestSafeWeight, safe));
        CHECK(same(diagnosis.heuristic.largestConsistentWeight, consistent));
        if (diagnosis.shortestCost)
            CHECK(referencePathCost(scene, diagnosis.shortestPath) ==
                  Approx(truth.from(scene.start)));

        Recording recording(scene);
        const Trace& trace = recording.resume().trace;
        const Profile& profile = diagnosis.profile;
        CHECK(profile.count(Work::Forced) + profile.count(Work::Tie) + profile.count(Work::Rest) ==
              recording.search.expanded());
        CHECK(profile.pushes == trace.opensThrough(trace.steps()));
        CHECK(profile.improvements == trace.improvements());
        CHECK(profile.reopenings == trace.reopenings().size());
        CHECK(profile.peakOpen == trace.peakOpenCount());
    });
}

TEST_CASE("every fix gives a shortest path") {
    int fixes = 0;
    forEachSeed(700, [&](Dice& dice) {
        Scene scene = randomScene(dice);
        randomizeSearch(dice, scene.options);
        const Diagnosis diagnosis = diagnosisOf(scene);
        for (const Finding& finding : diagnosis.findings) {
            for (const Fix& fix : finding.fixes) {
                INFO(fix.help);
                Scene fixed = scene;
                fixed.options = valueOf(withSettings(scene.options, fix.settings));
                fixed.goal = fix.goal.value_or(scene.goal);
                const SearchResult result = solve(fixed);
                const double shortest =
                    fixed.options.movement.turnCost > 0
                        ? worldShortestCost(fixed, fixed.start, fixed.goal)
                        : ReferenceDistances(fixed, fixed.goal).from(fixed.start);
                CHECK((result.found() ? result.cost == Approx(shortest)
                                      : shortest == kUnreachable && !fix.goal));
                ++fixes;
            }
        }
    });
    if (!kRunsEverySeed) return;
    CHECK(fixes > 500);
}

TEST_CASE("each cause is named, errors marked here with !") {
    CHECK(kindsFor(openGround(), "").empty());
    CHECK(kindsFor(openGround(), "--moves 4").empty());
    CHECK(kindsFor(openGround(), "--heuristic manhattan") == "overestimate! inconsistent!");
    CHECK(kindsFor(openGround(), "--heuristic euclidean").starts_with("overestimate!"));
    CHECK(kindsFor(openGround(), "--heuristic euclidean-squared").starts_with("overestimate!"));
    CHECK(kindsFor(openGround(), "--weight 1.5") == "overestimate inconsistent");
    CHECK(kindsFor(openGround(), "--weight 100").starts_with("wrong-scale"));
    CHECK(kindsFor(openGround(), "--weight 0.1") == "wrong-scale weak-heuristic");
    CHECK(kindsFor(openGround(), "--heuristic zero") == "weak-heuristic");
    CHECK(kindsFor(openGround(), "--ties low-g") == "tie-flood");
    CHECK(kindsFor("S,1,1,1,G\n0.1,0.1,0.1,0.1,0.1", "--heuristic octile")
              .starts_with("cheap-terrain! overestimate!"));
    CHECK(kindsFor(".G..\n.##.\n....\n....\n...S",
                   "--heuristic zero --stop opened --corner-cutting always")
              .starts_with("early-stop!"));
    CHECK(kindsFor("S.#G", "") == "other-region");
    CHECK(kindsFor("S#\n#G", "--corner-cutting always") == "corner-squeeze");
}

TEST_CASE("a detour is the best route through its cell, with the reason") {
    const Scene scene = sceneOf("S...G\n.....\n..#..\n.#.#.\n..#..");
    const Diagnosis diagnosis = diagnosisOf(scene);
    Progress progress;
    const Detour detour = findDetour(scene.grid, diagnosis, {0, 2}, progress);
    CHECK(referencePathCost(scene, detour.route) == 68);
    CHECK_CONTAINS(detour.comparison, "28 more");
    CHECK_CONTAINS(detour.reason, "never got here: its F would be at least 68");
    CHECK_CONTAINS(findDetour(scene.grid, diagnosis, {2, 3}, progress).reason, "another region");
}

TEST_CASE("a step's report gives each neighbor's fate") {
    const Scene scene = sceneOf("S..G\n..#.");
    Recording recording(scene);
    std::vector<NeighborFate> fates;
    for (const NeighborReport& report :
         reportStep(recording.resume().trace, 2, *prepared(scene).data()))
        fates.push_back(report.fate);
    using enum NeighborFate;
    CHECK(fates ==
          std::vector{Blocked, Opened, NoBetter, Closed, Blocked, Blocked, NoBetter, Blocked});
    const auto obstacleAt = [&](Step step, std::size_t neighbor) {
        return reportStep(recording.trace, step, *prepared(scene).data())[neighbor].obstacle;
    };
    CHECK(obstacleAt(2, 0) == Obstacle::OffMap);
    CHECK(obstacleAt(2, 5) == Obstacle::Wall);
    CHECK(obstacleAt(3, 5) == Obstacle::CutsCorner);
}

TEST_SUITE_END();

} // namespace pathscope::test
