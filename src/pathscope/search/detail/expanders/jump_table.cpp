#include "pathscope/search/detail/expanders/jump_table.hpp"
#include <bit>
#include <chrono>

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
    if (rules.moves == Moves::Four) {
        for (const Cell side : {Cell{0, -1}, Cell{0, 1}})
            if (ahead.y == 0 && isWall(side - ahead)) steps |= bit(side);
    } else if (isDiagonal(arrival)) {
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

void JumpTable::planSteps(const Prepared& map) {
    const MovementRules& rules = map.options.movement;
    for (const Direction direction : kDirections) {
        const unsigned index = indexOf(direction);
        const Cell ahead = offsetOf(direction);
        if (isDiagonal(direction))
            sides_[index] = bitOf(kDirections[index - 4]) | bitOf(kDirections[(index - 3) % 4]);
        else if (rules.moves == Moves::Four && ahead.x == 0)
            sides_[index] = bitOf(Direction::E) | bitOf(Direction::W);
        strides_[index] = (std::ptrdiff_t{ahead.y} * map.grid->width() + ahead.x) *
                          std::ptrdiff_t{kDirectionCount};
        for (unsigned free = 0; free < map.moves.size(); ++free) {
            forced_[index][free] = forcedSteps(direction, static_cast<DirectionSet>(free), rules);
            onward_[index][free] =
                (bitOf(direction) | sides_[index] | forced_[index][free]) & map.moves[free];
        }
    }
}

void JumpTable::fillRow(const Prepared& map, int y, Direction direction) {
    const GridData& grid = *map.grid;
    const std::ptrdiff_t stride = strides_[indexOf(direction)];
    const unsigned sides = sides_[indexOf(direction)];
    const MoveTable& forced = forced_[indexOf(direction)];
    const bool goesEast = offsetOf(direction).x > 0;
    for (int done = 0; done < grid.width(); ++done) {
        const std::size_t cell = grid.indexOf({goesEast ? grid.width() - 1 - done : done, y});
        if (grid.cells()[cell].isWall() || !has(map.moves[grid.freeNeighbors()[cell]], direction))
            continue;
        const std::size_t next =
            cell + static_cast<std::size_t>(stride / std::ptrdiff_t{kDirectionCount});
        bool isJumpPoint = forced[grid.freeNeighbors()[next]] != 0;
        for (unsigned rest = sides; rest != 0; rest &= rest - 1)
            isJumpPoint |=
                codes_[next * kDirectionCount + static_cast<unsigned>(std::countr_zero(rest))] %
                    2 !=
                0;
        std::uint8_t* code = &codes_[cell * kDirectionCount + indexOf(direction)];
        const std::uint8_t following = code[stride];
        if (isJumpPoint)
            *code = 3;
        else
            *code = static_cast<std::uint8_t>(following >= kFarther ? following : following + 2);
    }
}

std::shared_ptr<const JumpTable> JumpTable::make(const Prepared& map, const KeepGoing& keepGoing) {
    using enum Direction;
    const auto began = std::chrono::steady_clock::now();
    auto table = std::make_shared<JumpTable>();
    if (!table->codes_.assign(map.grid->size() * kDirectionCount)) return nullptr;
    table->codes_.expectWholeUse();
    table->planSteps(map);
    const int height = map.grid->height();
    const auto fill = [&](int y, std::initializer_list<Direction> directions) {
        for (const Direction direction : directions)
            if (!isDiagonal(direction) || map.options.movement.moves == Moves::Eight)
                table->fillRow(map, y, direction);
        return !keepGoing || keepGoing(static_cast<std::uint64_t>(map.grid->width() / 2));
    };
    for (int y = 0; y < height; ++y)
        if (!fill(y, {E, W, N, NE, NW})) return nullptr;
    for (int y = height - 1; y >= 0; --y)
        if (!fill(y, {S, SE, SW})) return nullptr;
    table->seconds_ =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return table;
}

} // namespace pathscope::detail
