#pragma once

#include "pathscope/search/detail/events.hpp"
#include "pathscope/search/detail/heuristics/estimator.hpp"
#include "pathscope/search/detail/node_table.hpp"
#include "pathscope/search/detail/open_lists/level_queue.hpp"
#include "pathscope/search/detail/open_lists/open_list.hpp"
#include "pathscope/search/detail/open_lists/ranked_levels.hpp"
#include "pathscope/search/detail/open_lists/sorted_ring.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/status.hpp"

namespace pathscope::detail {

// A search finds a node in its tables by a key. On plain squares the key is the packed cell, and
// on any other map it holds the node's number in the Space.
constexpr PackedCell keyOf(NodeId node) { return static_cast<PackedCell>(node); }
constexpr NodeId nodeOf(PackedCell key) { return static_cast<NodeId>(key); }

/// The expanded node that is nearest to the goal over open ground, and then has the least G.
struct NearestNode {
    PackedCell key = kNoCell;
    std::pair<Fixed, Fixed> distanceAndG;
};

/// The cheapest way known through both halves of a bidirectional search.
struct Meeting {
    Fixed cost = 0;
    /// The last node of the forward half, and the first of the backward one.
    PackedCell forward;
    PackedCell backward;
};

/// A cell that an expansion reaches, before it is compared with what is known.
struct Successor {
    Fixed g = 0;
    PackedCell cell = kNoCell;
};

/// Everything that a search keeps between two steps.
struct SearchState {
    std::shared_ptr<const Prepared> map;
    Cell start;
    Cell goal;
    PackedCell startKey = kNoCell;
    PackedCell goalKey = kNoCell;
    Status status = Status::NotStarted;
    /// False if the search ended before it opened the start.
    bool hasNodes = false;
    std::uint64_t steps = 0;
    std::uint64_t expanded = 0;
    PackedCell current = kNoCell;
    EventLog* log = nullptr;
    /// The nearest cell is tracked only if a partial path is wanted.
    NearestNode nearest;

    NodeTable nodes;
    OpenList open;
    LevelQueue levels;
    RankedLevels rankedLevels;
    SortedRing ring;
    Estimator estimator;

    /// Each node's parent, where the direction in its node word cannot say it.
    ZeroedArray<PackedCell> parents;
    ArcBuffer arcs;
    std::vector<Successor> successors;
    /// The largest G that a jump, a line of sight or a step in a Space has stored.
    Fixed farthestG = 0;
    /// The half of a bidirectional search that starts from the goal. The forward half counts the
    /// steps of both.
    std::unique_ptr<SearchState> backward;
    std::optional<Meeting> meeting;

    Cell cellOf(PackedCell key) const {
        return map->isPlain ? unpack(key) : map->space->cellOf(nodeOf(key));
    }
    /// The key of a cell's node that has no heading.
    PackedCell keyAt(Cell cell) const {
        return map->isPlain ? pack(cell) : keyOf(map->space->nodeAt(cell));
    }
    Fixed estimateAt(PackedCell key) const {
        return map->isPlain ? estimator(unpack(key)) : estimator(nodeOf(key));
    }
    void offerAsNearest(PackedCell key, Fixed g);

    bool isTwoSided() const { return map->options.algorithm == Algorithm::Bidirectional; }
    /// Bounds every G stored so far: any other step lengthens a path by one move at most.
    Fixed largestG() const {
        if (!hasNodes) return 0;
        if (!map->isPlain) return farthestG;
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
