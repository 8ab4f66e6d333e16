#pragma once

#include "pathscope/search/detail/events.hpp"
#include "pathscope/search/detail/heuristics/estimator.hpp"
#include "pathscope/search/detail/node_table.hpp"
#include "pathscope/search/detail/open_lists/level_queue.hpp"
#include "pathscope/search/detail/open_lists/open_list.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/status.hpp"

namespace pathscope::detail {

/// The expanded cell of least octile distance to the goal, and then of least G.
struct NearestCell {
    LinearEstimate octile;
    Cell cell;
    std::pair<Fixed, Fixed> distanceAndG;

    void offer(Cell other, Fixed g) {
        if (const std::pair key(octile(other), g); key < distanceAndG) *this = {octile, other, key};
    }
};

/// The cheapest way known through both halves of a bidirectional search.
struct Meeting {
    Fixed cost = 0;
    /// The last cell of the forward half, and the first of the backward one.
    Cell forward;
    Cell backward;
};

/// Everything that a search keeps between two steps.
struct SearchState {
    std::shared_ptr<const Prepared> map;
    Cell start;
    Cell goal;
    Status status = Status::NotStarted;
    /// False if the search ended before it opened the start.
    bool hasNodes = false;
    std::uint64_t steps = 0;
    std::uint64_t expanded = 0;
    PackedCell current = kNoCell;
    EventLog* log = nullptr;
    /// The nearest cell is tracked only if a partial path is wanted.
    NearestCell nearest;

    NodeTable nodes;
    OpenList open;
    LevelQueue levels;
    Estimator estimator;

    /// Each cell's parent, where the direction in its node word cannot say it.
    ZeroedArray<PackedCell> parents;
    /// The largest G that a jump or a line of sight has stored.
    Fixed farthestG = 0;
    /// The half of a bidirectional search that starts from the goal. The forward half counts the
    /// steps of both.
    std::unique_ptr<SearchState> backward;
    std::optional<Meeting> meeting;

    bool isTwoSided() const { return map->options.algorithm == Algorithm::Bidirectional; }
    /// Bounds every G stored so far: any other step lengthens a path by one move at most.
    Fixed largestG() const {
        if (!hasNodes) return 0;
        const Fixed costliest = map->scale.costliestStep();
        return steps < static_cast<std::uint64_t>(kMaxFixed / costliest)
                   ? std::max(farthestG, static_cast<Fixed>(steps) * costliest)
                   : kMaxFixed;
    }
};

/// Forgets the last query. Returns false if the memory is not there.
bool resetSearch(SearchState& state, const std::shared_ptr<const Prepared>& map, Query query,
                 EventLog* log);
/// Opens the start.
Status beginSearch(SearchState& state);
/// Runs the loop, with the open list, heuristic and listener that suit the search.
Status resumeSearch(SearchState& state, std::uint64_t budget);

} // namespace pathscope::detail
