#include "benchmarks/racer.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace pathscope::benchmark {

namespace {

void raceInWorld(const std::string& name, const Course& course, int laps, const AddFigure& add) {
    const std::vector<Lap> best = race({pathscopeRacer(course, false), boostRacer(course)}, laps);
    const Lap& ours = best[0];
    const Lap& peer = best[1];
    if (std::abs(ours.totalCost - peer.totalCost) > 1e-9 * peer.totalCost)
        throw std::runtime_error(name + ": Boost.Graph found paths of another cost");
    add(name + ": times as fast", peer.cpuSeconds / ours.cpuSeconds);
    add(name + ": rate over Boost's",
        peer.cpuSeconds / peer.expanded * ours.expanded / ours.cpuSeconds);
    add(name + ": ns an expansion", 1e9 * ours.cpuSeconds / ours.expanded);
}

/// Random points, one to a unit of area, each joined to those within 1.6 units: eight on average.
/// They are listed in random order or, with `isSorted`, strip by strip, as a navmesh lists its
/// tiles.
Grid geometricGraph(std::size_t count, bool isSorted) {
    constexpr double kReach = 1.6;
    std::mt19937 random(1);
    const auto coordinate = [&] {
        return std::sqrt(static_cast<double>(count)) *
               std::ldexp(static_cast<double>(random()), -32);
    };
    std::vector<GraphNode> nodes(count);
    for (std::size_t node = 0; node < count; ++node)
        nodes[node] = {concat(node), {coordinate(), coordinate()}};
    if (isSorted)
        std::ranges::sort(nodes, {}, [](const GraphNode& node) {
            return std::pair(std::floor(node.at.y / kReach), node.at.x);
        });

    std::vector<std::uint32_t> byX(count);
    std::iota(byX.begin(), byX.end(), 0U);
    std::ranges::sort(byX, {}, [&](std::uint32_t node) { return nodes[node].at.x; });
    std::vector<GraphEdge> edges;
    for (auto a = byX.begin(); a != byX.end(); ++a)
        for (auto b = a + 1; b != byX.end() && nodes[*b].at.x - nodes[*a].at.x < kReach; ++b)
            if (lengthOf(nodes[*b].at - nodes[*a].at) < kReach)
                edges.insert(edges.end(), {{*a, *b}, {*b, *a}});
    return Grid::fromGraph(orThrow(Graph::make(std::move(nodes), std::move(edges))));
}

} // namespace

Grid withRandomTerrain(Grid grid) {
    std::mt19937 random(1);
    for (int y = 0; y < grid.height(); ++y)
        for (int x = 0; x < grid.width(); ++x)
            if (grid.isFree({x, y}))
                grid.set({x, y}, *Terrain::withCost(static_cast<double>(1 + random() % 100) / 2));
    return grid;
}

void raceHexes(const Grid& grid, const std::vector<Query>& queries, int laps,
               const AddFigure& add) {
    SearchOptions options;
    options.movement.hex = HexLayout::OddR;
    raceInWorld("hexes", {grid, options, queries}, laps, add);
    // The cheapest terrain costs 0.5.
    options.weight = 0.5;
    raceInWorld("hexes with terrain", {withRandomTerrain(grid), options, queries}, laps, add);
}

void raceGraphs(int laps, const AddFigure& add) {
    for (const std::size_t count : {1000U, 100'000U}) {
        for (const bool isSorted : {false, true}) {
            const Grid grid = geometricGraph(count, isSorted);
            std::mt19937 random(2);
            std::vector<Query> queries(count > 1000 ? 60 : 4000);
            for (Query& query : queries)
                query = {Graph::cellOf(random() % count), Graph::cellOf(random() % count)};
            raceInWorld(concat(count, isSorted ? " sorted" : " shuffled", " nodes"),
                        {grid, {}, queries}, laps, add);
        }
    }
}

} // namespace pathscope::benchmark
