#include "pathscope/analysis/detail/tuning/tuning.hpp"
#include "pathscope/grid/detail/editing/generators.hpp"
#include "support/testing.hpp"

#include <atomic>

namespace pathscope::test {

TEST_SUITE_BEGIN("analysis");

namespace {

constexpr double kBetweenReadings = 37e-6;

/// It ticks every millisecond, and only reading it takes time. So whatever is timed takes
/// kBetweenReadings.
double coarseClock() {
    static std::atomic<std::uint64_t> readings;
    return std::floor(static_cast<double>(++readings) * kBetweenReadings * 1000) / 1000;
}

} // namespace

TEST_CASE("a stopwatch repeats what is too short for a coarse clock, until it is canceled") {
    const Stopwatch stopwatch(coarseClock);
    Progress progress;
    const auto read = [] {
        const double began = coarseClock();
        return coarseClock() - began;
    };
    CHECK(stopwatch.mean(read, progress) / kBetweenReadings == Approx(1).epsilon(0.25));
    progress.cancel();
    CHECK(stopwatch.mean([] { return 0.0; }, progress) == 0);
}

TEST_CASE("on a coarse clock, every setting of a tuning gets a true time") {
    const Grid grid = valueOf(generate(Generator::Rooms, 9, 9, 1));
    const TunedLevel level{grid, {}, valueOf(randomQueries(grid, {}, 6, 1))};
    TuningRequest request;
    request.maxLandmarks = 0;
    request.clock = coarseClock;
    Progress progress;
    for (const TriedSetting& setting : valueOf(tune({&level, 1}, request, progress)).tried) {
        const double each = setting.tally.seconds / static_cast<double>(setting.tally.queries);
        CHECK(each / kBetweenReadings == Approx(1).epsilon(0.25));
        if (setting.timing)
            CHECK(setting.timing->slowestQuerySeconds / kBetweenReadings ==
                  Approx(1).epsilon(0.25));
    }
}

TEST_SUITE_END();

} // namespace pathscope::test
