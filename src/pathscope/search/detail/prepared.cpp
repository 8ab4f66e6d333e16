#include "pathscope/search/detail/prepared.hpp"

#include "pathscope/grid/detail/reshape.hpp"
#include "pathscope/search/detail/estimator.hpp"

#include <algorithm>

namespace pathscope::detail {

namespace {

bool isBetween(double value, double low, double high) { return value >= low && value <= high; }

Result<void> checkOptions(const SearchOptions& options) {
    if (!isBetween(options.movement.straight, kMinCost, kMaxCost) ||
        !isBetween(options.movement.diagonal, kMinCost, kMaxCost))
        return Error{"the straight and diagonal costs must be between 0.001 and 10000"};
    if (!isBetween(options.weight, 0, kMaxWeight))
        return Error{"the weight must be between 0 and 1000"};
    if (options.agentSize < 1) return Error{"the agent size must be at least 1"};
    if (!std::ranges::is_permutation(options.neighbors, kDirections))
        return Error{"the neighbor order must list each of the eight directions once"};
    return {};
}

DirectionList listInOrder(DirectionSet set, const NeighborOrder& order) {
    DirectionList list = 0;
    for (std::size_t position = order.size(); position-- > 0;)
        if (has(set, order[position])) list = list << 4U | 8U | indexOf(order[position]);
    return list;
}

void planOpenList(Prepared& map) {
    const SearchOptions& options = map.options;
    const auto linear = LinearEstimate::of(options.chosenHeuristic(), map.scale, options.weight);
    if (linear && map.terrain.isUniform() &&
        (options.ties == TieRule::Newest || options.ties == TieRule::Oldest))
        map.levels = LevelPlan::make(*linear, map.scale, options.movement.moves);

    // Narrow enough that a bucket seldom holds two values of F.
    constexpr double kBucketsInStep = 512;
    const double meanTerrain = map.terrain.freeCells == 0
                                   ? 1
                                   : map.terrain.total / static_cast<double>(map.terrain.freeCells);
    const auto width = static_cast<std::uint64_t>(static_cast<double>(map.scale.straight()) *
                                                  meanTerrain / kBucketsInStep);
    map.buckets = {static_cast<unsigned>(std::bit_width(width)),
                   std::bit_ceil(std::clamp<std::size_t>(map.grid->size() / 4, 4096, 1U << 17U))};
}

} // namespace

Result<std::shared_ptr<const Prepared>> prepare(const Grid& grid, const SearchOptions& options,
                                                Tuning tuning) {
    if (auto valid = checkOptions(options); !valid) return valid.error();
    auto map = std::make_shared<Prepared>();
    map->source = grid.share();
    map->grid =
        options.agentSize == 1 ? map->source : gridForAgent(grid, options.agentSize).share();
    map->revision = map->source->revision();
    map->options = options;
    map->terrain = map->grid->summary();

    const auto scale = CostScale::choose(options.movement, map->terrain,
                                         largestEstimate(options, grid.width(), grid.height()));
    if (!scale) return scale.error();
    map->scale = *scale;
    map->moves = makeMoveTable(options.movement);
    for (unsigned set = 0; set < map->inOrder.size(); ++set)
        map->inOrder[set] = listInOrder(static_cast<DirectionSet>(set), options.neighbors);
    if (tuning == Tuning::Tuned) planOpenList(*map);
    return std::shared_ptr<const Prepared>(std::move(map));
}

} // namespace pathscope::detail
