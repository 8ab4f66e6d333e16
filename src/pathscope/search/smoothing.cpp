#include "pathscope/search/smoothing.hpp"

#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/detail/spaces/legs.hpp"

namespace pathscope {

namespace {

/// Whether a one-cell square can slide from one cell to the other. On an agent's own grid, one
/// cell stands for its whole square.
bool canSlide(const detail::GridData& grid, Cell from, Cell to, double costliest) {
    const Cell along = to - from;
    const bool isSteep = std::abs(along.y) > std::abs(along.x);
    const int length = std::max(std::abs(along.x), std::abs(along.y));
    const auto bounds = detail::CellRect::spanning(from, to);
    for (int i = 0; i <= length && length > 0; ++i) {
        for (int aside = -2; aside <= 2; ++aside) {
            const Cell offset = Cell{along.x * i / length, along.y * i / length} +
                                (isSteep ? Cell{aside, 0} : Cell{0, aside});
            const Cell cell = from + offset;
            const bool overlaps =
                bounds.contains(cell) && std::abs(along.x * offset.y - along.y * offset.x) <
                                             std::abs(along.x) + std::abs(along.y);
            if (overlaps && cell != from &&
                (!grid.isFree(cell) || grid.at(cell).cost() > costliest))
                return false;
        }
    }
    return true;
}

} // namespace

Path smoothPath(const PreparedMap& map, const Path& path) {
    const detail::GridData& grid = *map.data()->grid;
    if (path.size() < 3 || !map.data()->hasOnlySquareSteps() ||
        !std::ranges::all_of(path, [&](Cell cell) { return grid.contains(cell); }))
        return path;
    Path corners{path.front()};
    std::optional<Cell> reached;
    double cheapest = kMaxCost;
    double cheapestOnLeg = kMaxCost;
    // A leg is a straight run of the path, which is always kept if nothing shorter is clear.
    for (std::size_t i = 1; i < path.size(); ++i) {
        cheapestOnLeg = std::min(cheapestOnLeg, grid.at(path[i]).cost());
        if (i + 1 < path.size() && !detail::turnsAt(path[i - 1], path[i], path[i + 1])) continue;
        cheapest = std::min(cheapest, cheapestOnLeg);
        if (reached && !canSlide(grid, corners.back(), path[i], cheapest)) {
            corners.push_back(*reached);
            cheapest = cheapestOnLeg;
        }
        reached = path[i];
        cheapestOnLeg = kMaxCost;
    }
    corners.push_back(path.back());
    return corners;
}

} // namespace pathscope
