#pragma once

#include "pathscope/trace/detail/recorded_search.hpp"
#include <cstdint>

namespace pathscope::detail {

/// Whether a leg on squares runs along a row, a column or a diagonal.
constexpr bool isStraightRun(Cell leg) {
    return leg.x == 0 || leg.y == 0 || leg.x == leg.y || leg.x == -leg.y;
}

/// How a program writes its paths. One short path may not show that, and the others of its trace
/// do.
class PathHabits {
public:
    /// Counts a path on a grid that has no events.
    void add(const RecordedSearch& search);

    /// It keeps only the corners, whether it smooths or not.
    bool skipsCells() const { return isCommon(withLongLeg_); }
    /// It draws lines at any angle, so that a path does not tell what the search paid.
    bool smooths() const { return isCommon(withFreeLine_); }
    bool leavesOutGoal() const { return isUsual(withoutGoal_); }
    bool leavesOutBothEnds() const { return isUsual(withoutEnds_); }

private:
    bool isCommon(std::uint64_t count) const { return 5 * count > paths_; }
    bool isUsual(std::uint64_t count) const { return count > 2 && 10 * count > 9 * paths_; }

    std::uint64_t paths_ = 0;
    std::uint64_t withLongLeg_ = 0;
    std::uint64_t withFreeLine_ = 0;
    std::uint64_t withoutGoal_ = 0;
    std::uint64_t withoutEnds_ = 0;
};

} // namespace pathscope::detail
