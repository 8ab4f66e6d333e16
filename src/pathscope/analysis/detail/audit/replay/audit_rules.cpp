#include "pathscope/analysis/detail/audit/replay/audit_rules.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/search/detail/spaces/legs.hpp"
#include "pathscope/search/detail/spaces/reversed_space.hpp"
#include "pathscope/search/detail/spaces/turn_space.hpp"

namespace pathscope::detail {

namespace {

std::shared_ptr<const Prepared> withStepsReversed(const Prepared& forward) {
    auto map = std::make_shared<Prepared>(forward);
    map->space = map->ground = std::make_shared<ReversedSpace>(forward.ground);
    if (const double turnCost = map->options.movement.turnCost; turnCost > 0)
        map->space = std::make_shared<TurnSpace>(map->ground, map->scale.toFixed(turnCost));
    map->isPlain = false;
    map->levels.reset();
    return map;
}

} // namespace

Judgment AuditRules::judge(Cell from, Cell to, std::optional<Cell> before) const {
    if (!map_->grid->contains(toGrid(from))) return {Obstacle::OffMap};
    const Space& space = *map_->space;
    NodeId node = space.nodeAt(toGrid(from));
    if (before && space.layers() > 1 && map_->grid->contains(toGrid(*before)))
        if (const Judgment arrival = space.judge(space.nodeAt(toGrid(*before)), toGrid(from)))
            node = arrival.arc.node;
    return judgeLeg(*map_, algorithm_, node, toGrid(to));
}

Result<AuditRules> RuleMaps::rulesFor(const RecordedSearch& search, const Grid& grid,
                                      const RuleGuess& guess) {
    const Algorithm algorithm =
        search.otherAlgorithm.empty() ? search.options.algorithm : Algorithm::AStar;
    const SearchOptions& declared = search.options;
    const Prepared* earlier = nullptr;
    std::erase_if(kept_, [&](const Kept& kept) { return kept.map->source != grid.share(); });
    for (const Kept& kept : kept_) {
        const SearchOptions& known = kept.map->options;
        if (known.agentSize != declared.agentSize) continue;
        earlier = kept.map.get();
        if (known.movement == guess.movement && kept.reversesSteps == guess.reversesSteps &&
            known.origin == declared.origin && known.offset == declared.offset &&
            known.edges == declared.edges)
            return AuditRules(kept.map, algorithm);
    }
    SearchOptions options = declared;
    options.movement = guess.movement;
    auto map = prepare(grid, shortestPathOptions(options, grid.data()), {.earlier = earlier});
    if (!map) return map.error();
    constexpr std::size_t kMostKept = 64;
    if (kept_.size() == kMostKept) kept_.pop_front();
    kept_.push_back({guess.reversesSteps ? withStepsReversed(**map) : *map, guess.reversesSteps});
    return AuditRules(kept_.back().map, algorithm);
}

} // namespace pathscope::detail
