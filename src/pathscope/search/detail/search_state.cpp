#include "pathscope/search/detail/search_state.hpp"

#include "pathscope/search/detail/expanders/bidirectional_expander.hpp"
#include "pathscope/search/detail/expanders/ranking_expander.hpp"
#include "pathscope/search/detail/expanders/space_expander.hpp"
#include "pathscope/search/detail/expanders/theta_star_expander.hpp"
#include "pathscope/search/detail/expanders/tuned_searches.hpp"
#include "pathscope/search/detail/search_loop.hpp"

namespace pathscope::detail {

namespace {

template <class Listener>
Status resumeInSpace(SearchState& state, SearchSide side, Listener& listener,
                     std::uint64_t budget) {
    SearchState& half = side == SearchSide::Forward ? state : *state.backward;
    SpaceListener translator(*state.map, listener);
    return runSearchLoop(half, half.open, SpaceExpander(state, side), translator, budget);
}

/// The halves take turns, forward first. No path can be cheaper than the least F of either half, so
/// the best meeting is the shortest once it costs no more than that.
template <class Listener>
Status resumeBothWays(SearchState& state, Listener& listener, std::uint64_t budget) {
    SearchState& backward = *state.backward;
    for (;; --budget) {
        if (!state.open.settle(state.nodes.view()) || !backward.open.settle(backward.nodes.view()))
            return state.meeting ? Status::Found : Status::NoPath;
        if (state.meeting &&
            (state.map->options.stop == StopRule::Opened ||
             state.meeting->cost <= std::max(state.open.bestF(), backward.open.bestF())))
            return Status::Found;
        if (budget == 0) return Status::Running;
        const SearchSide side = state.steps % 2 == 0 ? SearchSide::Forward : SearchSide::Backward;
        SearchState& half = side == SearchSide::Forward ? state : backward;
        if (state.map->isPlain)
            runSearchLoop(half, half.open, BidirectionalExpander(state, side), listener, 1);
        else
            resumeInSpace(state, side, listener, 1);
        if (side == SearchSide::Forward) continue;
        state.expanded = ++state.steps;
        state.current = backward.current;
    }
}

template <class Listener>
Status resumeWith(SearchState& state, Listener& listener, std::uint64_t budget) {
    const Prepared& map = *state.map;
    if (!map.isPlain && hasTunedWorld(map)) return resumeInTunedWorld(state, budget);
    if (!map.isPlain && !state.isTwoSided())
        return resumeInSpace(state, SearchSide::Forward, listener, budget);
    const auto with = [&](const auto& expander) {
        return runSearchLoop(state, state.open, expander, listener, budget);
    };
    switch (map.options.algorithm) {
    case Algorithm::Greedy:
    case Algorithm::BreadthFirst: return with(RankingExpander(state));
    case Algorithm::Bidirectional: return resumeBothWays(state, listener, budget);

    case Algorithm::ThetaStar: return with(ThetaStarExpander(state));
    default:
        return map.jumpsToCorners() ? resumeByCorners(state, budget)
                                    : resumeOnSquares(state, budget);
    }
}

/// The node that the next step of a running search would take.
PackedCell nextKey(const SearchState& state) {
    switch (state.map->openList) {
    case OpenListKind::Levels: return state.levels.best();
    case OpenListKind::RankedLevels: return state.rankedLevels.best();
    case OpenListKind::Ring: return state.ring.best();
    default: return state.open.best();
    }
}

bool hasBadEstimate(const SearchState& state) {
    return !state.estimator.problem().empty() ||
           (state.isTwoSided() && !state.backward->estimator.problem().empty());
}

bool openStart(SearchState& state, SearchSide side) {
    const Prepared& map = *state.map;
    const Query query = side == SearchSide::Forward ? Query{state.start, state.goal}
                                                    : Query{state.goal, state.start};
    if (!state.estimator.aim(state.map, query, side)) return false;

    const PackedCell start = state.startKey = state.keyAt(state.start);
    state.goalKey = state.keyAt(state.goal);
    // The start is alone in the open list, so only a recording reads its H, which may take a scan.
    const Fixed h = map.jumpsToCorners() && state.log == nullptr ? 0 : state.estimator(state.start);
    state.hasNodes = true;

    const NodeView& nodes = state.nodes.view();
    nodes.write(nodes.slot(start), Node::open(0, Direction::N));
    state.nearest = {};
    if (map.options.partial) state.offerAsNearest(start, 0);
    const auto ties = [&] {
        return tieBreakerFor(map.options, *map.grid, state.start, state.goal);
    };
    if (map.levels && map.openList == OpenListKind::Levels) {
        state.levels.reset(*map.levels, map.options.ties == TieRule::Oldest, start);
    } else if (map.levels) {
        state.rankedLevels.reset(*map.levels, ties(), start);
    } else if (map.openList == OpenListKind::Ring) {
        state.ring.reset(map.buckets);
        state.ring.push(start, state.start, 0, h);
    } else {
        state.open.reset(ties(), map.buckets);
        state.open.push(start, state.start, 0, h);
    }
    if (state.log != nullptr) state.log->open(pack(state.start), 0, static_cast<double>(h));
    if (state.log != nullptr && map.hasHeadings()) state.log->openLayers.push(0);
    return true;
}

} // namespace

void SearchState::offerAsNearest(PackedCell key, Fixed g) {
    const bool isSquare = map->world().hasSquares();
    const LinearEstimate octile{map->scale.straight(),
                                map->scale.diagonal() - map->scale.straight(), goal};
    const std::pair distanceAndG(
        isSquare ? octile(cellOf(key)) : map->space->openGroundCost(cellOf(key), goal), g);
    if (nearest.key == kNoCell || distanceAndG < nearest.distanceAndG)
        nearest = {key, distanceAndG};
}

bool resetSearch(SearchState& state, const std::shared_ptr<const Prepared>& map, Query query,
                 EventLog* log) {
    const GridData& grid = *map->grid;
    const std::size_t nodeCount = map->hasHeadings() ? map->space->nodeCount() : grid.size();
    const bool hasMemory = map->isPlain
                               ? state.nodes.reset(grid.width(), grid.height(), state.largestG())
                               : state.nodes.resetFlat(nodeCount, state.largestG());
    if (state.map != map) state.map = map;
    state.start = query.start;
    state.goal = query.goal;
    state.hasNodes = false;
    state.steps = 0;
    state.expanded = 0;
    state.current = kNoCell;
    state.log = log;
    state.farthestG = 0;
    state.meeting.reset();

    if (!hasMemory || !map->keepsParents() || state.parents.size() == nodeCount) return hasMemory;
    if (!state.parents.assign(nodeCount)) return false;
    state.parents.expectWholeUse();
    return true;
}

Status beginSearch(SearchState& state) {
    if (state.isTwoSided()) {
        if (!state.backward) state.backward = std::make_unique<SearchState>();
        if (!resetSearch(*state.backward, state.map, {state.goal, state.start}, state.log))
            return Status::OutOfMemory;
    }
    if (!openStart(state, SearchSide::Forward) ||
        (state.isTwoSided() && !openStart(*state.backward, SearchSide::Backward)))
        return Status::OutOfMemory;
    if (hasBadEstimate(state)) return Status::BadEstimate;
    if (state.start != state.goal) return Status::Running;
    if (state.isTwoSided()) state.meeting = {0, state.startKey, state.goalKey};
    return state.isTwoSided() || state.map->options.stop == StopRule::Opened ? Status::Found
                                                                             : Status::Running;
}

Status resumeSearch(SearchState& state, std::uint64_t budget) {
    const auto run = [&state](std::uint64_t steps) {
        NoEvents nobody;
        return state.log != nullptr ? resumeWith(state, *state.log, steps)
                                    : resumeWith(state, nobody, steps);
    };
    const Prepared& map = *state.map;
    const std::optional<std::uint64_t> limit = map.options.maxExpansions;
    const std::uint64_t steps = limit ? std::min(budget, *limit - state.expanded) : budget;
    Status status = run(steps);
    if (status == Status::Running && state.expanded == limit) {
        // Taking the goal is no expansion, so it is still allowed.
        if (state.isTwoSided() || nextKey(state) != state.goalKey)
            status = Status::BudgetSpent;
        else if (steps < budget)
            status = run(1);
    }
    if (hasBadEstimate(state)) return Status::BadEstimate;
    // A partial path toward a wall is searched for like any other.
    return status != Status::Running && !map.grid->isFree(state.goal) ? Status::GoalBlocked
                                                                      : status;
}

} // namespace pathscope::detail
