#include "pathscope/analysis/detail/truth/lazy_truth.hpp"

#include "pathscope/search/detail/expanders/opener.hpp"
#include "pathscope/search/detail/search_loop.hpp"

namespace pathscope::detail {

namespace {

class ReverseExpander {
public:
    explicit ReverseExpander(SearchState& state) : map_(*state.map), opener_(state) {}

    void expand(const NodeView& /*nodes*/, PackedCell cell, std::uint64_t* /*slot*/, Node node,
                OpenList& /*open*/, NoEvents& listener) const {
        map_.forEachMove(unpack(cell), [&](Direction direction, Cell neighbor) {
            const Fixed g = node.g() + map_.scale.step(direction, map_.grid->at(unpack(cell)));
            if (opener_.accepts(neighbor, g))
                opener_.open(neighbor, Node::open(g, direction), cell, listener);
        });
    }

private:
    const Prepared& map_;
    Opener opener_;
};

} // namespace

bool LazyTruth::aim(const std::shared_ptr<const Prepared>& map, Query query) {
    // No cell is the goal of this search, so it can always be resumed.
    if (!resetSearch(state_, map, {query.goal, unpack(kNoCell)}, nullptr)) return false;
    state_.hasNodes = true;
    state_.estimator.aim(map, query, SearchSide::Backward);
    toGoal_.aim(map, query);
    state_.open.reset({}, map->buckets);
    NoEvents nobody;
    Opener(state_).open(query.goal, Node::open(0, Direction::N), kNoCell, nobody);

    constexpr std::size_t kMostKept = 8;
    if (std::exchange(labeledGrid_, map->source) != map->source ||
        regionsByRules_.size() > kMostKept)
        regionsByRules_.clear();
    const MovementRules& rules = map->options.movement;
    const auto [place, isNew] =
        regionsByRules_.try_emplace({map->options.agentSize, rules.moves, rules.cornerCutting});
    if (isNew) place->second = findRegions(*map->grid, rules);
    regions_ = &place->second;
    return true;
}

std::optional<double> LazyTruth::from(Cell cell) {
    const GridData& grid = *state_.map->grid;
    if (!grid.isFree(cell) ||
        regions_->labels[grid.indexOf(cell)] != regions_->labels[grid.indexOf(state_.start)])
        return std::nullopt;
    constexpr std::uint64_t kSlice = 16;
    const NodeView& nodes = state_.nodes.view();
    NoEvents nobody;
    while (!nodes.at(pack(cell)).isSeenAndClosed())
        runSearchLoop(state_, state_.open, ReverseExpander(state_), nobody, kSlice);
    return state_.map->scale.toCost(nodes.at(pack(cell)).g());
}

} // namespace pathscope::detail
