#pragma once

#include "pathscope/analysis/detail/tuning/trial_runner.hpp"

namespace pathscope::detail {

struct RaceResult {
    /// For all the queries that the trial has run.
    double seconds = 0;
    Timing timing;
};

/// Times trials so that the result repeats. On one thread they take turns on the same queries, for
/// a lap that warms up and then `laps` that count, of which the median is taken. The queries are
/// the first that all have run, as many as make a lap last `lapSeconds`; the time is scaled to the
/// rest by the expansions.
std::vector<RaceResult> raceTrials(std::span<TrialRunner::Trial* const> trials,
                                   const TrialRunner& runner, std::size_t laps, double lapSeconds,
                                   Progress& progress);

} // namespace pathscope::detail
