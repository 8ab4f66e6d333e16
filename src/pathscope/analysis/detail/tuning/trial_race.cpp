#include "pathscope/analysis/detail/tuning/trial_race.hpp"

#include <numeric>

namespace pathscope::detail {

namespace {

/// Starting a search and reading its path cost about this many expansions.
constexpr double kExpansionsForAQuery = 10;

double effortOf(std::span<const QueryOutcome> outcomes) {
    double effort = 0;
    for (const QueryOutcome& outcome : outcomes)
        effort += static_cast<double>(outcome.expanded) + kExpansionsForAQuery;
    return effort;
}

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

/// The slowest query is among those that expand the most.
double timeSlowestQuery(const TrialRunner::Trial& trial, std::span<const QueryScore> queries,
                        Search& search, Progress& progress) {
    std::vector<std::size_t> order(trial.outcomes().size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t query) { return trial.outcomes()[query].expanded; });
    double slowest = 0;
    for (std::size_t rank = 0;
         rank < std::min<std::size_t>(order.size(), 3) && !progress.isCanceled(); ++rank) {
        const QueryScore& listed = queries[order[rank]];
        slowest = std::max(
            slowest, std::min(trial.outcomes()[order[rank]].seconds,
                              timeQuery(search, trial.maps[listed.level], listed.query).seconds));
    }
    return slowest;
}

} // namespace

std::vector<RaceResult> raceTrials(std::span<TrialRunner::Trial* const> trials,
                                   std::span<const QueryScore> queries, std::size_t laps,
                                   double lapSeconds, Progress& progress) {
    std::vector<RaceResult> results;
    if (trials.empty()) return results;
    const std::size_t count = queriesInLap(trials, lapSeconds);
    std::vector<QueryScore> course(queries.begin(),
                                   queries.begin() + static_cast<std::ptrdiff_t>(count));
    std::ranges::stable_sort(course, {}, &QueryScore::level);

    // The turns are short, so that a busy moment slows every trial alike.
    constexpr std::size_t kQueriesInTurn = 16;
    Search search;
    std::vector<std::vector<double>> times(trials.size(), std::vector<double>(laps + 1));
    for (std::size_t lap = 0; lap <= laps; ++lap)
        for (std::size_t first = 0; first < count; first += kQueriesInTurn)
            for (std::size_t racer = 0; racer < trials.size(); ++racer)
                for (std::size_t query = first;
                     query < std::min(count, first + kQueriesInTurn) && !progress.isCanceled();
                     ++query)
                    times[racer][lap] += timeQuery(search, trials[racer]->maps[course[query].level],
                                                   course[query].query)
                                             .seconds;

    for (std::size_t racer = 0; racer < trials.size(); ++racer) {
        const std::span<double> counted = std::span(times[racer]).subspan(1);
        std::ranges::sort(counted);
        const double median = std::max(counted[(laps - 1) / 2], 1e-9);
        const std::span<const QueryOutcome> outcomes = trials[racer]->outcomes();
        results.push_back(
            {median * effortOf(outcomes) / std::max(1.0, effortOf(outcomes.first(count))),
             {100 * (counted[laps - 1 - laps / 4] - counted[laps / 4]) / median,
              timeSlowestQuery(*trials[racer], queries, search, progress)}});
    }
    return results;
}

} // namespace pathscope::detail
