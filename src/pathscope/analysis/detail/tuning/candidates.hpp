#pragma once

#include "pathscope/analysis/detail/tuning/tuning.hpp"

namespace pathscope::detail {

/// What tuning can change of these options, as settings.
Settings tunableSettings(const SearchOptions& options, bool withAlgorithm);
/// The heuristics, each at a ladder of weights that starts where it is safe, and the algorithms.
std::vector<Settings> listCandidates(std::span<const TunedLevel> levels,
                                     const TuningRequest& request);
/// The same candidate under each tie rule.
std::vector<Settings> withEachTieRule(const Settings& candidate);

/// The settings of every other algorithm that keeps to the grid, which can only be the fastest.
std::vector<Settings> listOtherAlgorithms(std::span<const TunedLevel> levels,
                                          const TuningRequest& request);

} // namespace pathscope::detail
