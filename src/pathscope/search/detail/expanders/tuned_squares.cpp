#include "pathscope/search/detail/expanders/tuned_searches.hpp"

#include "pathscope/search/detail/expanders/jump_expander.hpp"
#include "pathscope/search/detail/expanders/level_expander.hpp"
#include "pathscope/search/detail/expanders/neighbor_expander.hpp"
#include "pathscope/search/detail/heuristics/landmark_estimate.hpp"
#include "pathscope/search/detail/search_loop.hpp"

namespace pathscope::detail {

namespace {

template <class Open, class Estimate, class Listener>
Status resumeWithNeighbors(SearchState& state, Open& open, const Estimate& estimate,
                           Listener& listener, std::uint64_t budget) {
    const Prepared& map = *state.map;
    const NodeView& nodes = state.nodes.view();
    if (map.terrain.isUniform())
        return runSearchLoop(state, open, NeighborExpander<Estimate, false>(map, estimate, nodes),
                             listener, budget);
    return runSearchLoop(state, open, NeighborExpander<Estimate, true>(map, estimate, nodes),
                         listener, budget);
}

template <class Listener>
Status resumeOnSquaresWith(SearchState& state, Listener& listener, std::uint64_t budget) {
    const Prepared& map = *state.map;
    const std::optional<LinearEstimate>& linear = state.estimator.linear();
    if (map.jumps && linear && map.openList == OpenListKind::Ring)
        return runSearchLoop(state, state.ring, JumpExpander(state, *linear), listener, budget);
    if (map.jumps)
        return runSearchLoop(state, state.open, JumpExpander(state, state.estimator), listener,
                             budget);
    if (linear && map.levels) {
        const LevelExpander expander(map, *map.levels, *linear, state.nodes.view());
        return map.openList == OpenListKind::Levels
                   ? runSearchLoop(state, state.levels, expander, listener, budget)
                   : runSearchLoop(state, state.rankedLevels, expander, listener, budget);
    }
    if (map.openList != OpenListKind::Ring)
        return resumeWithNeighbors(state, state.open, state.estimator, listener, budget);
    if (linear) return resumeWithNeighbors(state, state.ring, *linear, listener, budget);
    if (map.landmarks && map.grid->isFree(state.goal))
        return resumeWithNeighbors(state, state.ring, LandmarkEstimate(map, state.estimator),
                                   listener, budget);
    return resumeWithNeighbors(state, state.ring, state.estimator, listener, budget);
}

} // namespace

Status resumeOnSquares(SearchState& state, std::uint64_t budget) {
    NoEvents nobody;
    return state.log != nullptr ? resumeOnSquaresWith(state, *state.log, budget)
                                : resumeOnSquaresWith(state, nobody, budget);
}

} // namespace pathscope::detail
