#include "pathscope/analysis/detail/truth/query_truth.hpp"
#include "pathscope/search/detail/spaces/space_regions.hpp"
#include <algorithm>

namespace pathscope::detail {

bool QueryTruth::aim(const std::shared_ptr<const Prepared>& map, Query query) {
    constexpr std::size_t kMostKept = 8;
    if (!map_ || map_->source != map->source || regionsByRules_.size() > kMostKept)
        regionsByRules_.clear();
    map_ = map;
    goal_ = query.goal;
    auto known = std::ranges::find_if(
        regionsByRules_, [&](const auto& item) { return isSameWorld(item.first, map->options); });
    if (known == regionsByRules_.end())
        known = regionsByRules_.emplace(known, worldOf(map->options), findIslands(*map));
    regions_ = &known->second;
    return costs_.aim(map->space, query);
}

bool QueryTruth::sharesIsland(Cell cell) const {
    const GridData& grid = *map_->grid;
    return grid.isFree(cell) &&
           regions_->labels[grid.indexOf(cell)] == regions_->labels[grid.indexOf(goal_)];
}

std::optional<double> QueryTruth::from(Cell cell) {
    if (!sharesIsland(cell)) return std::nullopt;
    const auto cost = costs_.settle(cell);
    return cost ? std::optional(map_->scale.toCost(*cost)) : std::nullopt;
}

} // namespace pathscope::detail
