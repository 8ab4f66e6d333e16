#include "pathscope/search/detail/prepared.hpp"

#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/search/detail/expanders/jump_table.hpp"
#include "pathscope/search/detail/heuristics/estimator.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/spaces/square_space.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"

#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/search/detail/expanders/tuned_searches.hpp"
#include "pathscope/search/detail/expanders/wall_counts.hpp"
#include "pathscope/search/detail/heuristics/safe_heuristic.hpp"
#include "pathscope/search/detail/spaces/edge_space.hpp"
#include "pathscope/search/detail/spaces/graph_space.hpp"
#include "pathscope/search/detail/spaces/hex_space.hpp"
#include "pathscope/search/detail/spaces/turn_space.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {

namespace {

bool isBetween(double value, double low, double high) { return value >= low && value <= high; }

Result<void> checkOptions(const SearchOptions& options) {
    if (!isBetween(options.movement.straight, kMinCost, kMaxCost) ||
        !isBetween(options.movement.diagonal, kMinCost, kMaxCost))
        return Error{"the straight and diagonal costs must be between 0.001 and 10000"};
    if (!isBetween(options.weight, 0, kMaxWeight))
        return Error{"the weight must be between 0 and 1000"};
    if (!isBetween(options.movement.turnCost, 0, kMaxTurnCost))
        return Error{"the turn cost must be between 0 and 1000000"};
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

/// A SortedRing should span the F of the cells that were opened lately, in buckets that are as
/// narrow as that allows.
BucketPlan planRing(const Prepared& map) {
    constexpr std::size_t kFewest = 4096;
    // A larger ring loses more to cache misses than it gains from shorter lists.
    constexpr std::size_t kMost = 1U << 14U;
    constexpr int kStepsSpanned = 100;
    const SearchOptions& options = map.options;
    // A larger map has a longer frontier, which needs narrower buckets.
    const unsigned finer = map.buckets.count > kFewest ? std::min(map.buckets.shift, 2U) : 0;
    BucketPlan plan{map.buckets.shift - finer, kFewest << finer};
    if (!map.isPlain || !options.usesHeuristic()) return plan;

    // An H that overestimates lets F fall all the way to the goal, and leaves cells open behind.
    const bool knowsTerrain = options.chosenHeuristic() == Heuristic::Landmarks;
    const double meanTerrain =
        map.terrain.total / static_cast<double>(std::max<std::size_t>(map.terrain.freeCells, 1));
    const double priceOfStep =
        options.weight * (options.chosenHeuristic() == Heuristic::Links ? map.terrain.cheapest : 1);
    const double fallPerStep = knowsTerrain
                                   ? (options.weight - 1) * 2 * meanTerrain
                                   : priceOfStep - (map.terrain.cheapest + meanTerrain) / 2;
    const double span =
        static_cast<double>(map.scale.straight()) *
        (fallPerStep * std::min(map.grid->width() + map.grid->height(), kStepsSpanned) +
         4 * meanTerrain * options.weight);
    while (fallPerStep > 0 && plan.shift < 60 &&
           std::ldexp(static_cast<double>(plan.count), static_cast<int>(plan.shift)) < span) {
        if (plan.count < kMost)
            plan.count *= 2;
        else
            ++plan.shift;
    }
    return plan;
}

void planOpenList(Prepared& map) {
    const SearchOptions& options = map.options;
    const auto linear = LinearEstimate::of(options.chosenHeuristic(), map.scale, options.weight);
    if (options.algorithm == Algorithm::JumpPoints) {
        // Jump points are few, and a jump can raise F by hundreds of steps.
        const bool hasLandmarks = options.chosenHeuristic() == Heuristic::Landmarks;
        if (!(linear || hasLandmarks) || options.ties != TieRule::Newest || options.reopen) return;
        map.openList = OpenListKind::Ring;
        map.buckets = {static_cast<unsigned>(
                           std::bit_width(static_cast<std::uint64_t>(map.scale.straight() / 16))),
                       4096};
        return;
    }
    const bool ranksByF =
        options.algorithm == Algorithm::AStar || options.algorithm == Algorithm::Dijkstra;
    if (ranksByF && map.isPlain && linear && map.terrain.isUniform())
        map.levels = LevelPlan::make(*linear, map.scale, options.movement.moves);

    // Narrow enough that a bucket seldom holds two values of F.
    constexpr double kBucketsInStep = 512;
    const double meanTerrain = map.terrain.freeCells == 0
                                   ? 1
                                   : map.terrain.total / static_cast<double>(map.terrain.freeCells);
    const Graph* graph = map.grid->graph();
    const double typicalStep = graph != nullptr
                                   ? graph->data().typicalCost * map.scale.unitsPerCost()
                                   : static_cast<double>(map.scale.straight()) * meanTerrain;
    const auto width = static_cast<std::uint64_t>(typicalStep / kBucketsInStep);
    map.buckets = {static_cast<unsigned>(std::bit_width(width)),
                   std::bit_ceil(std::clamp<std::size_t>(map.grid->size() / 4, 4096, 1U << 17U))};
    if (!map.isPlain) map.levels = planHexLevels(map);
    if (map.levels && map.isPlain)
        map.levels->isLarge = map.grid->size() > std::size_t{1200} * 1200;

    const bool goesByAge = options.ties == TieRule::Newest || options.ties == TieRule::Oldest;
    if (map.levels)
        map.openList = goesByAge ? OpenListKind::Levels : OpenListKind::RankedLevels;
    else if (ranksByF && (map.isPlain || hasTunedWorld(map)) && options.ties == TieRule::Newest &&
             !options.reopen)
        map.openList = OpenListKind::Ring;
    if (map.openList == OpenListKind::Ring) map.buckets = planRing(map);
}

Result<CostScale> chooseScale(const Prepared& map) {
    const SearchOptions& options = map.options;
    const MovementRules& rules = options.movement;
    double extra = 0;
    for (const PlacedEdge& edge : map.edges) extra += edge.cost.value_or(0);
    if (const Graph* graph = map.grid->graph()) {
        const GraphData& data = graph->data();
        const double span = lengthOf(data.high - data.low, Metric::Manhattan);
        const double estimate = options.chosenHeuristic() == Heuristic::EuclideanSquared
                                    ? span * span
                                    : std::max(span, data.costBound + extra);
        return CostScale::chooseDecimal(
            data.typicalCost,
            std::max({data.costBound + extra, span, options.weight * estimate, estimate}));
    }
    extra += rules.turnCost * static_cast<double>(map.terrain.freeCells);
    if (rules.terrainRule == TerrainRule::Added && !map.isPlain) extra += map.terrain.total;
    extra /= rules.straight;
    return CostScale::choose(rules, map.terrain,
                             {largestEstimate(map) + std::max(1.0, options.weight) * extra, extra,
                              rules.turnCost > 0 ? kHeadingLayers : 1.0});
}

/// `earlier`, if there is one, has the same grid.
void addSpaces(Prepared& map, const Prepared* earlier) {
    const MovementRules& rules = map.options.movement;
    if (map.grid->graph() != nullptr)
        map.lattice = earlier != nullptr && earlier->scale == map.scale
                          ? earlier->lattice
                          : std::make_shared<GraphSpace>(map.grid, map.scale);
    else if (rules.hex != HexLayout::None)
        map.lattice = std::make_shared<HexSpace>(map);
    else
        map.lattice = std::make_shared<SquareSpace>(map);
    map.ground = map.edges.empty() ? map.lattice : std::make_shared<EdgeSpace>(map.lattice, map);
    map.space = rules.turnCost > 0
                    ? std::make_shared<TurnSpace>(map.ground, map.scale.toFixed(rules.turnCost))
                    : map.ground;
}

/// Hands the tables of the map before its edits on to `hints`, where they can be kept or mended.
void keepTables(const Prepared& map, const Prepared& earlier, PrepareHints& hints) {
    if (map.grid->width() != earlier.grid->width() ||
        map.grid->height() != earlier.grid->height() || map.grid->graph() != nullptr ||
        earlier.grid->graph() != nullptr)
        return;
    if (earlier.jumps) hints.jumps = earlier.jumps->updatedFor(map, hints.keepGoing);
    if (earlier.landmarks && earlier.landmarks->holdOn(map)) hints.landmarks = earlier.landmarks;
}

Result<void> addTables(Prepared& map, const Prepared* earlier, const PrepareHints& hints) {
    const SearchOptions& options = map.options;
    map.jumps = hints.jumps;
    map.landmarks = hints.landmarks;
    if (options.algorithm == Algorithm::JumpPoints && !map.jumps)
        map.jumps = earlier != nullptr && earlier->jumps ? earlier->jumps
                                                         : JumpTable::make(map, hints.keepGoing);
    if (options.algorithm == Algorithm::JumpPoints && !map.jumps)
        return Error{"there is not enough memory for the jump table"};

    if (options.algorithm == Algorithm::ThetaStar && hints.tuning == Tuning::Tuned)
        map.walls =
            earlier != nullptr && earlier->walls ? earlier->walls : WallCounts::make(*map.grid);

    if (options.chosenHeuristic() == Heuristic::Landmarks && !map.landmarks) {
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

std::uint64_t Prepared::tableBytes() const {
    return (jumps ? jumps->bytes() : 0) + (landmarks ? landmarks->bytes() : 0);
}

double Prepared::tableSeconds() const {
    return (jumps ? jumps->preparationSeconds() : 0) +
           (landmarks ? landmarks->preparationSeconds() : 0);
}

Fixed Prepared::cheapestStep(Direction direction) const {
    const double cheapest = std::min(terrain.cheapest, kMaxCost);
    if (options.movement.terrainRule == TerrainRule::Added && !isPlain)
        return std::max<Fixed>(0,
                               scale.step(direction) + scale.toFixed(cheapest) - scale.toFixed(1));
    return static_cast<Fixed>(static_cast<double>(scale.step(direction)) * cheapest);
}

SearchOptions worldOf(const SearchOptions& options) {
    SearchOptions world;
    world.movement = options.movement;
    world.origin = options.origin;
    world.offset = options.offset;
    world.agentSize = options.agentSize;
    world.edges = options.edges;
    world.algorithm = Algorithm::Dijkstra;
    return world;
}

bool isSameWorld(const SearchOptions& a, const SearchOptions& b) {
    const bool goesByCoordinates = a.movement.hex != HexLayout::None || !a.edges.empty();
    return a.movement == b.movement && a.agentSize == b.agentSize && a.edges == b.edges &&
           (!goesByCoordinates || (a.origin == b.origin && a.offset == b.offset));
}

std::uint64_t stateCount(const Grid& grid, const SearchOptions& options) {
    return std::uint64_t{grid.data().size()} *
           (options.movement.turnCost > 0 ? kHeadingLayers : 1U);
}

std::uint64_t passesToPrepare(const SearchOptions& options, const TerrainSummary& terrain) {
    if (options.chosenHeuristic() == Heuristic::Landmarks)
        return 1 + Landmarks::countFor(options) * (terrain.isUniform() ? 1 : 2);
    return options.chosenHeuristic() == Heuristic::Perfect ||
                   options.algorithm == Algorithm::JumpPoints ||
                   options.algorithm == Algorithm::ThetaStar || options.agentSize > 1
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
    map->options = withMapDefaults(options, *map->source);
    map->terrain = map->grid->summary();
    if (auto valid = checkWorld(options, *map->source, map->terrain); !valid) return valid.error();
    if (auto valid = checkAlgorithm(options, *map->source, map->terrain); !valid)
        return valid.error();
    auto edges = placeEdges(*map->source, options);
    if (!edges) return edges.error();
    map->edges = *std::move(edges);
    map->isPlain =
        map->hasOnlySquareSteps() && options.movement.turnCost == 0 &&
        (options.movement.terrainRule == TerrainRule::Entered || map->terrain.isUniform());

    const auto scale = chooseScale(*map);
    if (!scale) return scale.error();
    map->scale = *scale;
    map->moves = makeMoveTable(options.movement);
    for (unsigned set = 0; set < map->inOrder.size(); ++set)
        map->inOrder[set] = listInOrder(static_cast<DirectionSet>(set), options.neighbors);
    addSpaces(*map, sameGround ? earlier : nullptr);
    if (hints.tuning == Tuning::Tuned) planOpenList(*map);
    const bool sameCosts =
        sameGround && isSameWorld(earlier->options, options) && earlier->scale == map->scale;
    PrepareHints withKept = hints;
    if (hints.followsEdits && earlier != nullptr && !sameCosts)
        keepTables(*map, *earlier, withKept);
    if (auto added = addTables(*map, sameCosts ? earlier : nullptr, withKept); !added)
        return added.error();
    return std::shared_ptr<const Prepared>(std::move(map));
}

} // namespace pathscope::detail
