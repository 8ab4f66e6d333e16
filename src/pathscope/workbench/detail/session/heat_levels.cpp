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

HeatLevels::HeatLevels(const SessionProfile& profile) {
    if (profile.heat.empty()) return;
    most_ = std::ranges::max(profile.heat);
    const std::shared_ptr<const Grid> map = profile.maps.gridAt(profile.heatMap);
    const GridData& grid = map->data();
    levels_.push_back(halved({map->width(), map->height()}, [&](Cell cell) {
        return grid.at(cell).isWall() ? 0U : profile.heat[grid.indexOf(cell)] + 1;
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
