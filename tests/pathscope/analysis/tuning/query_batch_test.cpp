#include "pathscope/analysis/detail/memory_budget.hpp"
#include "pathscope/analysis/detail/tuning/query_batch.hpp"
#include "support/random_scene.hpp"
#include "support/reference.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("analysis");

TEST_CASE("excess is measured against the true shortest path, under any options") {
    forEachSeed(300, [](Dice& dice) {
        Scene scene = randomScene(dice);
        randomizeSearch(dice, scene.options);
        const auto queries = randomQueries(scene.grid, scene.options, 4, 7);
        if (!queries) return;
        Progress progress;
        const auto outcomes = valueOf(runQueries(scene.grid, scene.options, *queries, 2, progress));
        for (std::size_t i = 0; i < outcomes.size(); ++i) {
            const double shortest =
                ReferenceDistances(scene, (*queries)[i].goal).from((*queries)[i].start);
            REQUIRE(outcomes[i].status == Status::Found);
            CHECK(outcomes[i].excess ==
                  Approx(100 * (outcomes[i].cost / shortest - 1)).epsilon(1e-4));
        }
    });
}

TEST_CASE("percentiles go by nearest rank") {
    std::vector<double> values;
    for (int value = 40; value > 0; --value) values.push_back(value);
    const Spread spread = Spread::of(values);
    CHECK(std::array{spread.mean, spread.median, spread.percentile95, spread.worst} ==
          std::array{20.5, 20.0, 38.0, 40.0});
}

TEST_CASE("the memory budget caps the threads, but leaves one") {
    CHECK(MemoryBudget{}.threadsFor(std::uint64_t{8192} * 8192, 64) == 2);
    CHECK(MemoryBudget{1}.threadsFor(100, 64) == 1);
}

TEST_SUITE_END();

} // namespace pathscope::test
