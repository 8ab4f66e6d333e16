#include "pathscope/grid/detail/regions.hpp"

#include "pathscope/base/detail/zeroed_array.hpp"

#include <algorithm>

namespace pathscope::detail {

namespace {

/// Finds the root of a cell in a union-find forest, where the root of a set is its first cell.
/// Cells are numbered from 1.
std::uint32_t rootOf(std::vector<std::uint32_t>& parents, std::uint32_t cell) {
    while (parents[cell - 1] != cell) cell = parents[cell - 1] = parents[parents[cell - 1] - 1];
    return cell;
}

} // namespace

Regions findRegions(const GridData& grid, const MovementRules& rules, const Progress& progress) {
    const MoveTable moves = makeMoveTable(rules);
    std::vector<std::uint32_t> labels;
    reserveLarge(labels, grid.size());
    const auto joinEarlierNeighbors = [&](Cell cell) {
        if (grid.at(cell).isWall()) return;
        const std::size_t index = grid.indexOf(cell);
        auto root = static_cast<std::uint32_t>(index + 1);
        labels[index] = root;
        const DirectionSet legal = moves[grid.freeNeighbors(cell)];
        for (const Direction earlier : {Direction::W, Direction::N, Direction::NW, Direction::NE}) {
            if (!has(legal, earlier)) continue;
            const std::uint32_t label = labels[grid.indexOf(cell + offsetOf(earlier))];
            if (label == root) continue;
            const std::uint32_t other = rootOf(labels, label);
            labels[std::max(root, other) - 1] = std::min(root, other);
            root = std::min(root, other);
        }
    };
    for (int y = 0; y < grid.height(); ++y) {
        if (progress.isCanceled()) return {};
        labels.resize(cellCount(grid.width(), y + 1), Regions::kWall);
        CellRect{{0, y}, {grid.width(), y + 1}}.forEach(joinEarlierNeighbors);
    }

    // A parent comes before its children, so it already holds its final number.
    std::vector<std::uint32_t> sizes{0};
    for (std::size_t index = 0; index < labels.size(); ++index) {
        if (index % 65536 == 0 && progress.isCanceled()) return {};
        std::uint32_t& label = labels[index];
        if (label == Regions::kWall) continue;
        if (label == index + 1) {
            label = static_cast<std::uint32_t>(sizes.size());
            sizes.push_back(0);
        } else {
            label = labels[label - 1];
        }
        ++sizes[label];
    }
    return {std::move(labels), std::move(sizes)};
}

Query suggestQuery(const GridData& grid, const MovementRules& rules) {
    const Regions regions = findRegions(grid, rules);
    const auto largest =
        static_cast<std::uint32_t>(std::ranges::max_element(regions.sizes) - regions.sizes.begin());
    const auto& labels = regions.labels;
    const auto first = std::ranges::find(labels, largest) - labels.begin();
    const auto last = labels.rend() - std::find(labels.rbegin(), labels.rend(), largest) - 1;
    return {grid.cellAt(static_cast<std::size_t>(first)),
            grid.cellAt(static_cast<std::size_t>(last))};
}

} // namespace pathscope::detail
