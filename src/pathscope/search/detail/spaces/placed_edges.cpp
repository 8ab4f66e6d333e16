#include "pathscope/search/detail/spaces/placed_edges.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/grid/detail/worlds/world.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
#include "pathscope/search/detail/spaces/legs.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {

namespace {

Error errorAtEdge(const Edge& edge, std::string_view cause) {
    return {concat("the edge ", inQuotes(formatEdge(edge)), ' ', cause)};
}

Result<PlacedEdge> placeEdge(const GridData& grid, const World& names, const Edge& edge) {
    const auto from = names.find(edge.from);
    const auto to = names.find(edge.to);
    for (const auto* end : {&from, &to}) {
        if (!*end) return errorAtEdge(edge, "cannot be placed: " + end->error().message);
        if (!grid.contains(**end))
            return errorAtEdge(edge, concat("has the end ", names(**end), " outside the map"));
    }
    if (*from == *to) return errorAtEdge(edge, "ends where it starts");
    if (const double cost = edge.cost.value_or(0);
        std::isnan(cost) || cost < 0 || cost > kMaxEdgeCost)
        return errorAtEdge(edge, cost < 0 ? "has a negative cost"
                                          : "has a cost that is not between 0 and 1e12");
    if (!edge.cost && !names.areNeighbors(*from, *to))
        return errorAtEdge(edge, names.hasGrid()
                                     ? "blocks a step between cells that are not neighbors"
                                     : "blocks an edge that the graph does not have");
    return PlacedEdge{*from, *to, edge.cost};
}

bool bendsAt(const World& world, Cell before, Cell middle, Cell after) {
    if (!world.contains(before) || !world.contains(middle) || !world.contains(after)) return false;
    const GraphPoint in = world.positionOf(middle) - world.positionOf(before);
    const GraphPoint out = world.positionOf(after) - world.positionOf(middle);
    return in.x * out.x + in.y * out.y + in.z * out.z < (1 - 1e-9) * lengthOf(in) * lengthOf(out);
}

} // namespace

Result<std::vector<PlacedEdge>> placeEdges(const GridData& grid, const SearchOptions& options) {
    if (options.edges.size() > kMaxEdges)
        return Error{concat("there are more edges than the limit of ", formatCount(kMaxEdges))};
    const World names(grid, options.origin, options.offset);
    std::vector<PlacedEdge> placed;
    placed.reserve(options.edges.size());
    for (const Edge& edge : options.edges) {
        const auto next = placeEdge(grid, names, edge);
        if (!next) return next.error();
        placed.push_back(*next);
    }
    return placed;
}

Result<void> checkEdges(const GridData& grid, const SearchOptions& options) {
    const auto placed = placeEdges(grid, options);
    if (!placed) return placed.error();
    for (std::size_t index = 0; index < placed->size(); ++index) {
        const Edge& edge = options.edges[index];
        if (edge.cost && !grid.isFree((*placed)[index].to))
            return errorAtEdge(edge, concat("leads into the wall at ", textOf(edge.to)));
        if (edge.cost && !grid.isFree((*placed)[index].from))
            return errorAtEdge(edge, concat("starts in the wall at ", textOf(edge.from)));
    }
    return {};
}

Heading headingBetween(const GridData& grid, const SearchOptions& options, Cell from, Cell to) {
    const MovementRules& rules = options.movement;
    if (grid.graph() != nullptr) return std::nullopt;
    if (rules.hex != HexLayout::None)
        return HexGeometry{rules.hex, grid.coordinates(options.origin, options.offset)}
            .headingBetween(from, to);
    const Heading heading = directionOf(to - from);
    return heading && isDiagonal(*heading) && rules.moves == Moves::Four ? std::nullopt : heading;
}

std::size_t countTurns(const GridData& grid, const SearchOptions& options,
                       std::span<const Cell> path) {
    // On squares without links, a leg may be a long straight line.
    const World world = worldOn(grid, options);
    if (world.hasSquares() && options.edges.empty()) return countTurns(path);
    std::size_t turns = 0;
    for (std::size_t i = 2; i < path.size(); ++i) {
        const Heading in = headingBetween(grid, options, path[i - 2], path[i - 1]);
        const Heading out = headingBetween(grid, options, path[i - 1], path[i]);
        const bool turnsHere = world.hasGrid() ? in && out && in != out
                                               : bendsAt(world, path[i - 2], path[i - 1], path[i]);
        turns += turnsHere ? 1U : 0U;
    }
    return turns;
}

} // namespace pathscope::detail
