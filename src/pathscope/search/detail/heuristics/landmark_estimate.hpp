#pragma once

#include "pathscope/base/detail/prefetch.hpp"
#include "pathscope/search/detail/heuristics/estimator.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"

namespace pathscope::detail {

/// The Estimator's H for landmarks on plain squares, in a form that the loop can inline. The goal
/// and every cell asked about are free.
class LandmarkEstimate {
public:
    LandmarkEstimate(const Prepared& map, const Estimator& estimator)
        : grid_(*map.grid), landmarks_(*map.landmarks), goalRow_(estimator.goalRow()),
          openGround_(landmarks_.openGround()), weight_(map.options.weight) {
        openGround_.goal = estimator.goal();
    }

    Fixed operator()(Cell cell) const {
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): it is filled if it is used
        LandmarkRow spare;
        const Fixed bound = std::max(
            openGround_(cell), landmarks_.boundBetween(landmarks_.rowAt(cell, spare), goalRow_));
        return roundToFixed(weight_ * static_cast<double>(bound));
    }

    /// Starts to load the rows that the next steps may need, as the search moves on from this cell.
    void expect(Cell cell, Direction direction) const {
        const Cell ahead = cell + offsetOf(direction);
        if (grid_.contains(ahead)) landmarks_.expectRow(ahead);
    }

private:
    const GridData& grid_;
    const Landmarks& landmarks_;
    const std::int32_t* goalRow_;
    LinearEstimate openGround_;
    double weight_;
};

} // namespace pathscope::detail
