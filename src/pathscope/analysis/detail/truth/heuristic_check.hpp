#pragma once

#include "pathscope/base/detail/progress.hpp"
#include "pathscope/search/detail/heuristics/estimator.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"

namespace pathscope::detail {

/// A heuristic held against the truth, on every cell and every legal step.
struct HeuristicCheck {
    /// Counts only the cells that can reach the goal.
    std::uint64_t overestimatedCells = 0;
    std::uint64_t inconsistentEdges = 0;
    /// These limits are empty where H is always 0, or never falls.
    std::optional<double> largestSafeWeight;
    std::optional<double> largestConsistentWeight;
    /// The cells that set those two limits.
    Cell mostOverestimated;
    Cell mostInconsistent;
};

HeuristicCheck checkHeuristic(const Prepared& map, const Estimator& estimator,
                              const TrueCosts& truth, Progress& progress);

} // namespace pathscope::detail
