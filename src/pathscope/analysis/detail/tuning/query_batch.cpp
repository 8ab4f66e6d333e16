#include "pathscope/analysis/detail/tuning/query_batch.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/analysis/detail/tuning/search_pool.hpp"
#include "pathscope/search/detail/events.hpp"
#include "pathscope/search/detail/prepared.hpp"

#include "pathscope/search/detail/spaces/space_regions.hpp"
#include <numeric>
#include <random>

namespace pathscope::detail {

namespace {

/// For a map on which no step can be undone, such as a one-way graph: each query is a random walk.
Result<std::vector<Query>> queriesDownhill(const Space& space, std::size_t count,
                                           std::uint64_t seed) {
    ArcBuffer buffer;
    std::vector<NodeId> starts;
    for (std::size_t index = 0; index < space.nodeCount(); ++index)
        if (!space.grid().cells()[index].isWall() &&
            !space.edgesFrom(nodeNumbered(index), buffer).empty())
            starts.push_back(nodeNumbered(index));
    if (starts.empty()) return Error{"no two cells of this map are connected"};
    std::mt19937_64 random(seed);
    std::vector<Query> queries;
    while (queries.size() < count) {
        std::vector<NodeId> walk{starts[random() % starts.size()]};
        for (auto arcs = space.edgesFrom(walk.back(), buffer); !arcs.empty();
             arcs = space.edgesFrom(walk.back(), buffer))
            walk.push_back(arcs[random() % arcs.size()].node);
        queries.push_back(
            {space.cellOf(walk.front()), space.cellOf(walk[1 + random() % (walk.size() - 1)])});
    }
    return queries;
}

} // namespace

double effortOf(std::span<const QueryOutcome> outcomes) {
    // Starting a search and reading its path cost about this many.
    constexpr double kExpansionsForAQuery = 10;
    double effort = 0;
    for (const QueryOutcome& outcome : outcomes)
        effort += static_cast<double>(outcome.expanded) + kExpansionsForAQuery;
    return effort;
}

QueryOutcome timeQuery(Search& search, const PreparedMap& map, Query query, TimeSource clock) {
    const double began = clock();
    search.start(map, query.start, query.goal);
    search.finish();
    const SearchResult result = search.result();
    return {result.status, result.cost, 0, result.expanded, clock() - began};
}

QueryOutcome trueOutcome(TrueCosts& truth, const Prepared& map, Query query) {
    if (!truth.aim(map.space, query)) return {Status::OutOfMemory};
    const auto cost = truth.settle(query.start);
    return {cost ? Status::Found : Status::NoPath, map.scale.toCost(cost.value_or(0))};
}

std::optional<Error> fatalErrorOf(const QueryOutcome& outcome, const PreparedMap& map,
                                  Query query) {
    if (outcome.status == Status::OutOfMemory)
        return Error{"there is not enough memory to search this map"};
    if (outcome.status != Status::BadEstimate) return std::nullopt;
    Search search;
    timeQuery(search, map, query);
    return Error{search.problem()};
}

std::vector<std::uint32_t> sumExpansions(const PreparedMap& map, std::span<const Query> queries,
                                         unsigned threads, Progress& progress) {
    const GridData& grid = *map.data()->grid;
    std::vector<std::uint32_t> counts(grid.size());
    std::mutex mutex;
    SearchPool(threads).forEach(queries.size(), [&](std::size_t index, PoolWorker& worker) {
        Search& search = worker.search;
        constexpr std::uint64_t kSlice = 4096;
        EventLog log;
        search.start(map, queries[index].start, queries[index].goal, &log);
        while (search.status() == Status::Running && !progress.isCanceled()) {
            log.clear();
            const std::uint64_t before = search.expanded();
            search.resume(kSlice);
            const std::scoped_lock lock(mutex);
            for (std::size_t take = 0; take < search.expanded() - before; ++take)
                ++counts[grid.indexOf(unpack(log.takes[take].cell))];
        }
        return progress.advance(1);
    });
    return counts;
}

Result<std::vector<QueryOutcome>> runQueries(const Grid& grid, const SearchOptions& options,
                                             std::span<const Query> queries, unsigned threads,
                                             Progress& progress) {
    const auto map = PreparedMap::prepare(grid, options);
    if (!map) return map.error();
    const bool isShortest = promisesShortestPath(options, *map->data()->grid);

    std::vector<QueryOutcome> outcomes(queries.size());
    SearchPool(threads).forEach(queries.size(), [&](std::size_t i, PoolWorker& worker) {
        QueryOutcome& outcome = outcomes[i] = timeQuery(worker.search, *map, queries[i]);
        if (!isShortest && outcome.status == Status::Found) {
            const QueryOutcome shortest = trueOutcome(worker.truth, *map->data(), queries[i]);
            outcome.status = shortest.status;
            outcome.excess = excessOver(outcome.cost, shortest.cost);
        }
        return progress.advance(1) && outcome.status != Status::BadEstimate;
    });
    for (std::size_t i = 0; i < queries.size(); ++i)
        if (auto obstacle = fatalErrorOf(outcomes[i], *map, queries[i]))
            return *std::move(obstacle);
    return outcomes;
}

Result<std::vector<Query>> randomQueries(const Grid& grid, const SearchOptions& options,
                                         std::size_t count, std::uint64_t seed) {
    const auto map = prepare(grid, worldOf(options));
    if (!map) return map.error();
    const Regions regions = findRegions(**map);
    // Lists the cells of each region that has at least two, region by region.
    std::vector<std::uint32_t> firsts(regions.sizes.size() + 1);
    for (std::size_t label = 0; label < regions.sizes.size(); ++label)
        firsts[label + 1] = firsts[label] + (regions.sizes[label] > 1 ? regions.sizes[label] : 0);
    if (firsts.back() == 0) return queriesDownhill(*(*map)->ground, count, seed);
    std::vector<std::uint32_t> cells(firsts.back());
    std::vector<std::uint32_t> ends = firsts;
    for (std::uint32_t index = 0; index < regions.labels.size(); ++index)
        if (const std::uint32_t label = regions.labels[index]; regions.sizes[label] > 1)
            cells[ends[label]++] = index;

    std::mt19937_64 random(seed);
    std::vector<Query> queries;
    while (queries.size() < count) {
        const std::uint32_t start = cells[random() % cells.size()];
        const std::uint32_t label = regions.labels[start];
        const std::uint32_t goal = cells[firsts[label] + random() % regions.sizes[label]];
        if (goal != start) queries.push_back({grid.data().cellAt(start), grid.data().cellAt(goal)});
    }
    return queries;
}

Spread Spread::of(std::vector<double> values) {
    if (values.empty()) return {};
    std::ranges::sort(values);
    const auto nearestRank = [&](std::size_t percent) {
        return values[(values.size() * percent + 99) / 100 - 1];
    };
    return {std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size()),
            nearestRank(50), nearestRank(95), values.back()};
}

} // namespace pathscope::detail
