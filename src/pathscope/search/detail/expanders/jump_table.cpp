#include "pathscope/search/detail/expanders/jump_table.hpp"

namespace pathscope::detail {

namespace {

DirectionSet forcedSteps(Direction arrival, DirectionSet free, const MovementRules& rules) {
    const auto bit = [](Cell offset) -> unsigned {
        return bitOf(directionOf(offset).value_or(Direction::N));
    };
    const auto isWall = [&](Cell offset) { return (free & bit(offset)) == 0; };
    const bool cutsCorners = rules.cornerCutting != CornerCutting::Never;
    const Cell ahead = offsetOf(arrival);
    unsigned steps = 0;
    if (isDiagonal(arrival)) {
        if (cutsCorners && isWall({-ahead.x, 0})) steps |= bit({-ahead.x, ahead.y});
        if (cutsCorners && isWall({0, -ahead.y})) steps |= bit({ahead.x, -ahead.y});
    } else {
        for (const Cell side : {Cell{ahead.y, ahead.x}, Cell{-ahead.y, -ahead.x}}) {
            if (cutsCorners && isWall(side)) steps |= bit(ahead + side);
            if (!cutsCorners && isWall(side - ahead)) steps |= bit(side) | bit(ahead + side);
        }
    }
    return static_cast<DirectionSet>(steps & legalMoves(free, rules));
}

} // namespace

JumpTable::JumpTable(const Prepared& map)
    : rowWords_(static_cast<std::size_t>(map.grid->width()) / 64 + 1),
      columnWords_(static_cast<std::size_t>(map.grid->height()) / 64 + 1) {
    MoveTable endsScan{};
    for (const Direction direction : kDirections) {
        for (unsigned index = 0; index < endsScan.size(); ++index) {
            const auto free = static_cast<DirectionSet>(index);
            forced_[indexOf(direction)][free] = forcedSteps(direction, free, map.options.movement);
            if (!isDiagonal(direction) && (forced(direction, free) != 0 || !has(free, direction)))
                endsScan[free] |= bitOf(direction);
        }
    }

    const GridData& grid = *map.grid;
    for (std::size_t plane = 0; plane < stops_.size(); ++plane)
        stops_[plane].resize(plane % 2 == 1
                                 ? rowWords_ * static_cast<std::size_t>(grid.height())
                                 : columnWords_ * static_cast<std::size_t>(grid.width()));
    grid.bounds().forEach([&](Cell cell) {
        if (grid.at(cell).isWall()) return;
        const auto x = static_cast<std::size_t>(cell.x);
        const auto y = static_cast<std::size_t>(cell.y);
        for (unsigned ends = endsScan[grid.freeNeighbors(cell)]; ends != 0; ends &= ends - 1) {
            const auto plane = static_cast<std::size_t>(std::countr_zero(ends));
            const std::size_t position =
                plane % 2 == 1 ? y * rowWords_ * 64 + x : x * columnWords_ * 64 + y;
            Word& word = stops_[plane][position / 64];
            const std::uint64_t bit = std::uint64_t{1} << position % 64;
            word.stops |= bit;
            word.forced |= forced_[plane][grid.freeNeighbors(cell)] != 0 ? bit : 0;
        }
    });
}

} // namespace pathscope::detail
