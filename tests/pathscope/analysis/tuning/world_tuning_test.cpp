#include "pathscope/analysis/detail/tuning/tuning.hpp"
#include "support/random_world.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("analysis");

TEST_CASE("in every world, tuning keeps its limit and its guarantees by the reference's costs") {
    int tuned = 0;
    forEachSeed(80, [&](Dice& dice) {
        Scene scene = randomWorld(dice, 7);
        const auto queries = randomQueries(scene.grid, scene.options, 6, 1);
        if (!queries) return;
        TuningRequest request;
        request.maxExcess = dice.pick({0.0, 5.0});
        request.maxLandmarks = dice.pick({0, 2});
        request.anyAlgorithm = dice.below(3) == 0;
        if (dice.below(3) == 0) scene.options.turnState = TurnState::Cell;
        const std::array levels{TunedLevel{scene.grid, scene.options, *queries}};
        Progress progress;
        const TuningReport report = valueOf(tune(levels, request, progress));
        REQUIRE(report.best);
        REQUIRE(report.bestWithoutTables);
        CHECK(report.tried[*report.best].tally.worstExcess <= request.maxExcess + 1e-6);
        ++tuned;

        std::vector<double> shortest;
        for (const Query query : *queries)
            shortest.push_back(worldShortestCost(scene, query.start, query.goal));
        for (const TriedSetting& setting : report.tried) {
            if (!setting.isComplete && setting.guaranteedExcess != 0.0) continue;
            CAPTURE(formatFlags(setting.settings));
            const PreparedMap map = valueOf(PreparedMap::prepare(
                scene.grid, valueOf(withSettings(scene.options, setting.settings))));
            Search search;
            std::uint64_t expanded = 0;
            for (std::size_t query = 0; query < queries->size(); ++query) {
                const QueryOutcome outcome = timeQuery(search, map, (*queries)[query]);
                expanded += outcome.expanded;
                const double cost = worldPathCost(scene, search.result().path);
                const auto keeps = [&](double excess) {
                    return cost <= shortest[query] * (1 + excess / 100 + 1e-6) + 1e-9;
                };
                if (setting.isComplete) CHECK(keeps(setting.tally.worstExcess));
                if (setting.guaranteedExcess) CHECK(keeps(*setting.guaranteedExcess));
            }
            if (setting.isComplete) CHECK(expanded == setting.tally.expanded);
        }
    });
    CHECK(tuned > 50);
}

TEST_SUITE_END();

} // namespace pathscope::test
