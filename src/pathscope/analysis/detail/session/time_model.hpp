#pragma once

#include "pathscope/analysis/detail/checks/time_outside_loop.hpp"
#include <cstdint>
#include <span>
#include <vector>

namespace pathscope::detail {

struct SearchRow;

/// It is 0 for no values.
double medianOf(std::vector<double> values);

/// How the time of a session's searches follows from their expansions, in milliseconds. It is
/// fitted to the medians of the smallest, the middle and the largest third, so that a few odd times
/// do not move it.
struct TimeModel {
    /// The time for one expansion: the median, or with a slow open list that of the small searches.
    double expansionTime = 0;
    /// What most searches take besides their expansions, if that is much of their time.
    double fixedTime = 0;
    /// With a slow open list, the time for an expansion grows as this power of the search's size.
    double growth = 0;
    /// The expansions of a small search and of a large one, and how many times as long each takes
    /// in the large one.
    double smallSize = 1;
    double largeSize = 1;
    double slowdown = 1;

    static TimeModel fit(std::span<const SearchRow> rows);

    /// What one expansion should take in a search of this size.
    double fairExpansionTime(std::uint32_t expansions) const;
};

} // namespace pathscope::detail
