#include "pathscope/workbench/detail/session/heat_levels.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include <algorithm>

namespace pathscope::detail {

template <class CountAt> HeatLevels::Level HeatLevels::halved(Cell size, const CountAt& countAt) {
    Level level{{(size.x + 1) / 2, (size.y + 1) / 2}, {}};
    level.counts.resize(level.indexOf({0, level.size.y}));
    CellRect{{0, 0}, size}.forEach([&](Cell cell) {
        std::uint32_t& count = level.counts[level.indexOf({cell.x / 2, cell.y / 2})];
        count = std::max(count, countAt(cell));
    });
    return level;
}

HeatLevels::HeatLevels(const Grid& map, std::span<const std::uint32_t> counts)
    : size_{map.width(), map.height()}, isGraph_(map.graph() != nullptr),
      counts_(counts.begin(), counts.end()), most_(std::ranges::max(counts)) {
    const GridData& grid = map.data();
    levels_.push_back(halved(size_, [&](Cell cell) {
        return grid.at(cell).isWall() ? 0U : counts[grid.indexOf(cell)] + 1;
    }));
    while (levels_.back().counts.size() > 1) {
        const Level& finer = levels_.back();
        Level coarser =
            halved(finer.size, [&](Cell block) { return finer.counts[finer.indexOf(block)]; });
        levels_.push_back(std::move(coarser));
    }
}

std::int64_t HeatLevels::at(int level, Cell block) const {
    const Level& blocks = levels_[static_cast<std::size_t>(level) - 1];
    return std::int64_t{blocks.counts[blocks.indexOf(block)]} - 1;
}

} // namespace pathscope::detail
