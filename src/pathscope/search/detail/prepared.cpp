#include "pathscope/search/detail/prepared.hpp"

#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/search/detail/expanders/jump_table.hpp"
#include "pathscope/search/detail/heuristics/estimator.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/options/algorithm_limits.hpp"
#include "pathscope/search/detail/spaces/square_space.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"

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
    if (options.landmarks < 1 || options.landmarks > kMaxLandmarks)
        return Error{"the number of landmarks must be between 1 and 64"};
    if (options.chosenHeuristic() == Heuristic::Custom && !options.customHeuristic)
        return Error{"the custom heuristic is empty"};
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
    // A jump's F can land anywhere, and there are few of them.
    if (options.algorithm == Algorithm::JumpPoints) return;
    const bool isPlain =
        options.algorithm == Algorithm::AStar || options.algorithm == Algorithm::Dijkstra;
    if (isPlain && linear && map.terrain.isUniform() &&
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

Result<void> addTables(Prepared& map, const Prepared* earlier, const PrepareHints& hints) {
    const SearchOptions& options = map.options;
    if (options.algorithm == Algorithm::JumpPoints)
        map.jumps = earlier != nullptr && earlier->jumps ? earlier->jumps
                                                         : std::make_shared<JumpTable>(map);

    if (options.chosenHeuristic() == Heuristic::Landmarks) {
        auto landmarks = earlier != nullptr && earlier->landmarks && earlier->landmarks->suit(map)
                             ? earlier->landmarks
                             : Landmarks::place(map, hints.keepGoing);
        if (!landmarks) return landmarks.error();
        map.landmarks = *std::move(landmarks);
    }

    if (options.chosenHeuristic() != Heuristic::Perfect || !hints.query) return {};
    map.expectedQuery = *hints.query;
    if (earlier != nullptr && earlier->expectedQuery == map.expectedQuery)
        map.exact = earlier->exact;
    for (std::size_t side = 0; side < (options.algorithm == Algorithm::Bidirectional ? 2U : 1U);
         ++side) {
        if (!map.exact[side])
            map.exact[side] = perfectHeuristic(map, map.expectedQuery,
                                               static_cast<SearchSide>(side), hints.keepGoing);
        if (!map.exact[side]) return Error{"there is not enough memory for the perfect heuristic"};
    }
    return {};
}

} // namespace

std::uint64_t passesToPrepare(const SearchOptions& options, const TerrainSummary& terrain) {
    if (options.chosenHeuristic() == Heuristic::Landmarks)
        return 1 + Landmarks::countFor(options) * (terrain.isUniform() ? 1 : 2);
    return options.chosenHeuristic() == Heuristic::Perfect ||
                   options.algorithm == Algorithm::JumpPoints || options.agentSize > 1
               ? 1
               : 0;
}

Result<std::shared_ptr<const Prepared>> prepare(const Grid& grid, const SearchOptions& options,
                                                const PrepareHints& hints) {
    if (auto valid = checkOptions(options); !valid) return valid.error();
    auto map = std::make_shared<Prepared>();
    map->source = map->grid = grid.share();
    const Prepared* earlier = hints.earlier;
    const bool sameGround = earlier != nullptr && earlier->source == map->source &&
                            earlier->isCurrent() && earlier->options.agentSize == options.agentSize;
    if (options.agentSize > 1)
        map->grid = sameGround ? earlier->grid : gridForAgent(grid, options.agentSize).share();
    map->revision = map->source->revision();
    map->options = options;
    map->terrain = map->grid->summary();
    if (auto valid = checkAlgorithm(options, map->terrain); !valid) return valid.error();

    const auto scale = CostScale::choose(options.movement, map->terrain, largestEstimate(*map));
    if (!scale) return scale.error();
    map->scale = *scale;
    map->moves = makeMoveTable(options.movement);
    for (unsigned set = 0; set < map->inOrder.size(); ++set)
        map->inOrder[set] = listInOrder(static_cast<DirectionSet>(set), options.neighbors);
    map->space = std::make_shared<SquareSpace>(*map);
    if (hints.tuning == Tuning::Tuned) planOpenList(*map);
    const bool sameCosts =
        sameGround && earlier->options.movement == options.movement && earlier->scale == map->scale;
    if (auto added = addTables(*map, sameCosts ? earlier : nullptr, hints); !added)
        return added.error();
    return std::shared_ptr<const Prepared>(std::move(map));
}

} // namespace pathscope::detail
