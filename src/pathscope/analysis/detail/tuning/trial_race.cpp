#include "pathscope/analysis/detail/tuning/trial_race.hpp"

#include <numeric>

namespace pathscope::detail {

namespace {

std::size_t queriesInLap(std::span<TrialRunner::Trial* const> trials, double lapSeconds) {
    constexpr std::size_t kFewest = 4;
    double seconds = 0;
    std::size_t count = 0;
    for (; count < kFewest || seconds < lapSeconds; ++count)
        for (const TrialRunner::Trial* trial : trials) {
            if (count == trial->outcomes().size()) return count;
            seconds += trial->outcomes()[count].seconds;
        }
    return count;
}

double timeTurn(const TrialRunner::Trial& trial, std::span<const QueryScore> turn,
                const Stopwatch& stopwatch, Search& search, Progress& progress) {
    return stopwatch.mean(
        [&] {
            double seconds = 0;
            for (const QueryScore& listed : turn)
                if (!progress.isCanceled())
                    seconds +=
                        timeQuery(search, trial.maps[listed.level], listed.query, stopwatch.clock())
                            .seconds;
            return seconds;
        },
        progress);
}

/// The slowest query is among those that expand the most.
double timeSlowestQuery(const TrialRunner::Trial& trial, const TrialRunner& runner, Search& search,
                        Progress& progress) {
    std::vector<std::size_t> order(trial.outcomes().size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t query) { return trial.outcomes()[query].expanded; });
    double slowest = 0;
    for (std::size_t rank = 0;
         rank < std::min<std::size_t>(order.size(), 3) && !progress.isCanceled(); ++rank) {
        const auto once = [&] {
            return timeTurn(trial, runner.queries().subspan(order[rank], 1), runner.stopwatch(),
                            search, progress);
        };
        slowest = std::max(slowest, std::min(once(), once()));
    }
    return slowest;
}

} // namespace

std::vector<RaceResult> raceTrials(std::span<TrialRunner::Trial* const> trials,
                                   const TrialRunner& runner, std::size_t laps, double lapSeconds,
                                   Progress& progress) {
    std::vector<RaceResult> results;
    if (trials.empty()) return results;
    const std::size_t count = queriesInLap(trials, lapSeconds);
    std::vector<QueryScore> course(runner.queries().begin(), runner.queries().end());
    course.resize(count);
    std::ranges::stable_sort(course, {}, &QueryScore::level);

    // A short turn would profit from the turn before it, if that ran the same queries on the same
    // tables. So each one gets the same start, by running twice.
    constexpr double kShortTurn = 0.005;
    Search search;
    std::vector<std::vector<double>> times(trials.size(), std::vector<double>(laps + 1));
    for (std::size_t lap = 0; lap <= laps; ++lap)
        for (std::size_t racer = 0; racer < trials.size(); ++racer) {
            const auto turn = [&] {
                return timeTurn(*trials[racer], course, runner.stopwatch(), search, progress);
            };
            double& seconds = times[racer][lap] = turn();
            if (lap > 0 && seconds < kShortTurn && !runner.stopwatch().isCoarse()) seconds = turn();
        }

    for (std::size_t racer = 0; racer < trials.size(); ++racer) {
        const std::span<double> counted = std::span(times[racer]).subspan(1);
        std::ranges::sort(counted);
        const double median = std::max(counted[(laps - 1) / 2], 1e-9);
        const std::span<const QueryOutcome> outcomes = trials[racer]->outcomes();
        const double secondsForEffort = median / std::max(1.0, effortOf(outcomes.first(count)));
        // A query that is repeated alone can run faster than it did among the others.
        const QueryOutcome largest = std::ranges::max(outcomes, {}, &QueryOutcome::expanded);
        results.push_back({secondsForEffort * effortOf(outcomes),
                           {100 * (counted[laps - 1 - laps / 4] - counted[laps / 4]) / median,
                            std::max(timeSlowestQuery(*trials[racer], runner, search, progress),
                                     secondsForEffort * effortOf({&largest, 1}))}});
    }
    return results;
}

} // namespace pathscope::detail
