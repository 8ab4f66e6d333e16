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
    if (state.log != nullptr) return resumeWith(state, *state.log, budget);
    NoEvents nobody;
    return resumeWith(state, nobody, budget);
}

} // namespace pathscope::detail
