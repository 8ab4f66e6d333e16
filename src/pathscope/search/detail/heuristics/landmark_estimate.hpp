#pragma once

#include "pathscope/base/detail/prefetch.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"

namespace pathscope::detail {

/// The Estimator's H for landmarks on plain squares, in a form that the loop can inline. The goal
/// and every cell asked about are free.
class LandmarkEstimate {
public:
    LandmarkEstimate(const Prepared& map, Cell goal)
        : grid_(*map.grid), landmarks_(*map.landmarks),
          goalRow_(landmarks_.row(landmarks_.rowOf(goal))), openGround_(landmarks_.openGround()),
          weight_(map.options.weight) {
        openGround_.goal = goal;
    }

    Fixed operator()(Cell cell) const {
        const Fixed bound =
            std::max(openGround_(cell),
                     landmarks_.boundBetween(landmarks_.row(landmarks_.rowOf(cell)), goalRow_));
        return roundToFixed(weight_ * static_cast<double>(bound));
    }

    /// Starts to load the rows that the next steps may need, as the search moves on from this cell.
    void expect(Cell cell, Direction direction) const {
        const Cell ahead = cell + offsetOf(direction);
        if (!grid_.contains(ahead)) return;
        const std::uint32_t number = landmarks_.rowOf(ahead);
        const std::int32_t* row = landmarks_.row(number == Landmarks::kNoRow ? 0 : number);
        prefetch(row);
        prefetch(row + landmarks_.columns() - 1);
    }

private:
    const GridData& grid_;
    const Landmarks& landmarks_;
    const std::int32_t* goalRow_;
    LinearEstimate openGround_;
    double weight_;
};

} // namespace pathscope::detail
