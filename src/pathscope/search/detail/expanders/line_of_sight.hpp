#pragma once

#include "pathscope/search/detail/expanders/wall_counts.hpp"
#include "pathscope/search/detail/prepared.hpp"

#include <cmath>

namespace pathscope::detail {

/// Whether the line between two cells' centers crosses only free cells. Through a corner it obeys
/// the rule for a diagonal step.
inline bool hasLineOfSight(const Prepared& map, Cell from, Cell to) {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    const Cell toward{to.x > from.x ? 1 : -1, to.y > from.y ? 1 : -1};
    const Direction sideways = toward.x > 0 ? Direction::E : Direction::W;
    const Direction upright = toward.y > 0 ? Direction::S : Direction::N;
    const Direction diagonal = directionOf(toward).value_or(Direction::NE);
    const Cell origin = from;
    const int length = std::max(across, down);
    // The cell that the line passes through, this far along its longer axis.
    const auto along = [&](int distance) {
        return origin + Cell{toward.x * ((2 * distance * across + length) / (2 * length)),
                             toward.y * ((2 * distance * down + length) / (2 * length))};
    };
    const auto distanceAlong = [&](Cell cell) {
        return across >= down ? std::abs(cell.x - origin.x) : std::abs(cell.y - origin.y);
    };
    const auto stepAt = [&](int lead) {
        if (lead == 0) return diagonal;
        return lead > 0 ? sideways : upright;
    };
    constexpr int kShortestLeap = 8;
    int leap = map.walls ? length : 0;
    for (int lead = across - down; from != to;) {
        // It leaps as far as there is no wall near, so that a long corridor takes few steps.
        if (leap >= kShortestLeap) {
            const Cell landing = along(std::min(distanceAlong(from) + leap, length));
            const bool isClear = map.walls->isClear(from, landing);
            leap = isClear ? std::min(2 * leap, length) : leap / 2;
            if (isClear) from = landing;
            lead = across - down + 2 * across * std::abs(from.y - origin.y) -
                   2 * down * std::abs(from.x - origin.x);
            continue;
        }
        for (int walked = 0; walked < 4 * kShortestLeap && from != to; ++walked) {
            const Direction step = stepAt(lead);
            if (!has(map.movesFrom(from), step)) return false;
            lead += (lead <= 0 ? 2 * across : 0) - (lead >= 0 ? 2 * down : 0);
            from = from + offsetOf(step);
        }
        leap = map.walls ? kShortestLeap : 0;
    }
    return true;
}

/// The length of a line on plain ground, but never more than its steps would cost: at 10/14 a
/// diagonal is cheaper than it is long.
inline Fixed lineCost(const CostScale& scale, Cell offset) {
    const LinearEstimate steps{scale.straight(), scale.diagonal() - scale.straight()};
    const double length = std::sqrt(offset.x * offset.x + offset.y * offset.y);
    return std::min(steps(offset), roundToFixed(length * static_cast<double>(scale.straight())));
}

} // namespace pathscope::detail
