#include "pathscope/search/detail/search_state.hpp"

#include "pathscope/search/detail/level_expander.hpp"
#include "pathscope/search/detail/neighbor_expander.hpp"
#include "pathscope/search/detail/search_loop.hpp"

namespace pathscope::detail {

namespace {

template <class Estimate, class Listener>
Status resumeOnGrid(SearchState& state, const Estimate& estimate, Listener& listener,
                    std::uint64_t budget) {
    const Prepared& map = *state.map;
    if (map.terrain.isUniform())
        return runSearchLoop(state, state.open, NeighborExpander<Estimate, false>(map, estimate),
                             listener, budget);
    return runSearchLoop(state, state.open, NeighborExpander<Estimate, true>(map, estimate),
                         listener, budget);
}

template <class Listener>
Status resumeWith(SearchState& state, Listener& listener, std::uint64_t budget) {
    const Prepared& map = *state.map;
    const auto linear = state.estimator.linear();
    if (linear && map.levels)
        return runSearchLoop(state, state.levels,
                             LevelExpander(map, *map.levels, *linear, state.nodes.view()), listener,
                             budget);
    if (linear) return resumeOnGrid(state, *linear, listener, budget);
    return resumeOnGrid(state, state.estimator, listener, budget);
}

} // namespace

Status beginSearch(SearchState& state) {
    const Prepared& map = *state.map;
    state.estimator.aim(map, state.goal);
    const PackedCell start = pack(state.start);
    const Fixed h = state.estimator(state.start);

    const NodeView& nodes = state.nodes.view();
    nodes.write(nodes.slot(start), Node::open(0, Direction::N));
    const LinearEstimate octile{map.scale.straight(), map.scale.diagonal() - map.scale.straight(),
                                state.goal};
    state.nearest = {octile, state.start, {octile(state.start), 0}};
    if (map.levels) {
        state.levels.reset(*map.levels, map.options.ties == TieRule::Oldest, start);
    } else {
        state.open.reset({map.options.ties, state.start, state.goal}, map.buckets);
        state.open.push(start, 0, h);
    }
    if (state.log != nullptr) state.log->open(start, 0, static_cast<double>(h));
    return state.start == state.goal && map.options.stop == StopRule::Opened ? Status::Found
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
        if ((map.levels ? state.levels.best() : state.open.best()) != pack(state.goal))
            status = Status::BudgetSpent;
        else if (steps < budget)
            status = run(1);
    }
    // A partial path toward a wall is searched for like any other.
    return status != Status::Running && !map.grid->isFree(state.goal) ? Status::GoalBlocked
                                                                      : status;
}

} // namespace pathscope::detail
