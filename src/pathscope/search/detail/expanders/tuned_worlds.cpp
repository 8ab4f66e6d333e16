#include "pathscope/search/detail/expanders/tuned_searches.hpp"

#include "pathscope/search/detail/expanders/graph_expander.hpp"
#include "pathscope/search/detail/expanders/hex_expander.hpp"
#include "pathscope/search/detail/expanders/space_expander.hpp"
#include "pathscope/search/detail/search_loop.hpp"

namespace pathscope::detail {

namespace {

template <class Listener>
Status resumeTunedWith(SearchState& state, Listener& listener, std::uint64_t budget) {
    const Prepared& map = *state.map;
    SpaceListener translator(map, listener);
    const auto run = [&](auto& open, const auto& expander) {
        return runSearchLoop(state, open, expander, translator, budget);
    };
    const bool usesRing = map.openList == OpenListKind::Ring;
    if (map.grid->graph() != nullptr)
        return usesRing ? run(state.ring, GraphExpander(state))
                        : run(state.open, GraphExpander(state));
    if (map.levels) return run(state.levels, HexLevelExpander(state));
    if (!usesRing) return run(state.open, HexExpander<true>(state));
    return map.options.movement.terrainRule == TerrainRule::Entered
               ? run(state.ring, HexExpander<false>(state))
               : run(state.ring, HexExpander<true>(state));
}

} // namespace

bool hasTunedWorld(const Prepared& map) {
    const SearchOptions& options = map.options;
    // Tuning::Plain plans no buckets.
    return map.buckets.count > 0 && map.space == map.lattice && !map.world().hasSquares() &&
           (options.algorithm == Algorithm::AStar || options.algorithm == Algorithm::Dijkstra);
}

std::optional<LevelPlan> planHexLevels(const Prepared& map) {
    const SearchOptions& options = map.options;
    const Heuristic heuristic = options.chosenHeuristic();
    if (!hasTunedWorld(map) || options.movement.hex == HexLayout::None ||
        !map.terrain.isUniform() ||
        (options.ties != TieRule::Newest && options.ties != TieRule::Oldest) ||
        (heuristic != Heuristic::Zero && (heuristic != Heuristic::Hex || options.weight != 1)))
        return std::nullopt;
    return LevelPlan{.laneCount = HexLevelExpander::kLanes};
}

Status resumeInTunedWorld(SearchState& state, std::uint64_t budget) {
    NoEvents nobody;
    return state.log != nullptr ? resumeTunedWith(state, *state.log, budget)
                                : resumeTunedWith(state, nobody, budget);
}

} // namespace pathscope::detail
