#pragma once

#include "pathscope/base/detail/progress.hpp"
#include "pathscope/search/detail/distance_field.hpp"

namespace pathscope::detail {

/// A heuristic held against the truth, on every cell and every legal step.
struct HeuristicCheck {
    /// Of the cells that can reach the goal.
    std::uint64_t overestimatedCells = 0;
    std::uint64_t inconsistentEdges = 0;
    /// Nothing where H is always 0, or never falls.
    std::optional<double> largestSafeWeight;
    std::optional<double> largestConsistentWeight;
    /// The cells that set those two limits.
    Cell mostOverestimated;
    Cell mostInconsistent;
};

HeuristicCheck checkHeuristic(const Prepared& map, const Estimator& estimator,
                              const DistanceField& truth, Progress& progress);

} // namespace pathscope::detail
