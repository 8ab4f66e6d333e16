#pragma once

#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/trace/detail/trace.hpp"

namespace pathscope::detail {

enum class NeighborFate : std::uint8_t {
    Opened,
    Improved,
    Reopened,
    NoBetter,
    Closed,
    ClosedButCheaper,
    Blocked
};

struct NeighborReport {
    Neighbor neighbor;
    NeighborFate fate;
    /// Why the fate is Blocked.
    std::optional<Obstacle> obstacle = {};
    /// The G that this step offered, and the one that the neighbor had.
    double offered = 0;
    double known = 0;
    /// The part of the offer that a change of direction adds.
    double turnCost = 0;
};

/// What a step, from 1, did with its first `limit` neighbors, in the order in which it examined
/// them.
std::vector<NeighborReport> reportStep(const Trace& trace, Step step, const Prepared& map,
                                       std::size_t limit = SIZE_MAX);

} // namespace pathscope::detail
