#include "pathscope/search/detail/expanders/jump_table.hpp"
#include <algorithm>
#include <bit>
#include <chrono>
#include <utility>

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

std::array<bool, 256> findCornerSets(const MovementRules& rules) {
    std::array<bool, 256> isCorner{};
    for (unsigned set = 0; set < isCorner.size(); ++set) {
        const auto free = static_cast<DirectionSet>(set);
        isCorner[set] = std::ranges::any_of(kDirections, [&](Direction arrival) {
            return has(legalMoves(free, rules), opposite(arrival)) &&
                   forcedSteps(arrival, free, rules) != 0;
        });
    }
    return isCorner;
}

void JumpTable::planSteps(const Prepared& map) {
    const MovementRules& rules = map.options.movement;
    width_ = static_cast<std::size_t>(map.grid->width());
    moves_ = rules.moves;
    cutsCorners_ = rules.moves == Moves::Eight && rules.cornerCutting != CornerCutting::Never;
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

inline std::uint8_t JumpTable::codeBehind(const std::uint8_t* ahead, unsigned direction,
                                          unsigned sides) {
    bool seesJumpPoint = false;
    for (; sides != 0; sides &= sides - 1) seesJumpPoint |= ahead[std::countr_zero(sides)] % 2 != 0;
    if (seesJumpPoint) return kNextIsJumpPoint;
    const std::uint8_t code = ahead[direction];
    return static_cast<std::uint8_t>(code >= kFarther ? code : code + 2);
}

inline std::uint8_t JumpTable::codeOf(const Prepared& map, std::size_t cell,
                                      Direction direction) const {
    const GridData& grid = *map.grid;
    if (grid.cells()[cell].isWall() || !has(map.moves[grid.freeNeighbors()[cell]], direction))
        return 0;
    const unsigned index = indexOf(direction);
    const std::size_t next =
        cell + static_cast<std::size_t>(strides_[index] / std::ptrdiff_t{kDirectionCount});
    const std::uint8_t code =
        codeBehind(codes_.data() + next * kDirectionCount, index, sides_[index]);
    return forced_[index][grid.freeNeighbors()[next]] != 0 ? kNextIsJumpPoint : code;
}

void JumpTable::fillRow(const Prepared& map, int y, Direction direction) {
    const int width = map.grid->width();
    const std::size_t first = map.grid->indexOf({0, y});
    const bool goesEast = offsetOf(direction).x > 0;
    for (int done = 0; done < width; ++done) {
        const std::size_t cell =
            first + static_cast<std::size_t>(goesEast ? width - 1 - done : done);
        codes_[cell * kDirectionCount + indexOf(direction)] = codeOf(map, cell, direction);
    }
}

void JumpTable::updateBackFrom(const Prepared& map, Cell cell, Direction direction,
                               std::vector<Cell>& flipped) {
    const CellRect bounds = map.grid->bounds();
    const Cell step = offsetOf(direction);
    const unsigned index = indexOf(direction);
    const unsigned sides = sides_[index];
    std::uint8_t* const codes = codes_.data();
    for (const std::uint8_t* ahead = nullptr; bounds.contains(cell); cell = cell - step) {
        const std::size_t place = placeOf(cell);
        std::uint8_t* const own = codes + place * kDirectionCount;
        const std::uint8_t old = own[index];
        // Any other code shows that the step is legal and forces no turn, which spares reading the
        // map. Where an edit has changed that, a walk of its own begins.
        const bool needsMap = ahead == nullptr || old == 0 || old == kNextIsJumpPoint;
        const std::uint8_t code =
            needsMap ? codeOf(map, place, direction) : codeBehind(ahead, index, sides);
        if (old == code) return;
        own[index] = code;
        ahead = own;
        if (old % 2 != code % 2) flipped.push_back(cell);
    }
}

void JumpTable::update(const Prepared& map, std::span<const Cell> edited) {
    // A code reads the neighbors of the cell ahead, so an edit reaches two cells. A branching
    // direction also reads the codes of its sides, which are therefore updated first.
    std::array<std::vector<Cell>, kDirectionCount> flipped;
    for (const bool branches : {false, true})
        for (const Direction direction : kDirections) {
            const unsigned index = indexOf(direction);
            if ((sides_[index] != 0) != branches) continue;
            const auto updateFrom = [&](Cell cell) {
                updateBackFrom(map, cell, direction, flipped[index]);
            };
            for (const Cell cell : edited)
                CellRect::spanning(cell - Cell{2, 2}, cell + Cell{2, 2}).forEach(updateFrom);
            for (unsigned rest = sides_[index]; rest != 0; rest &= rest - 1)
                for (const Cell cell : flipped[static_cast<std::size_t>(std::countr_zero(rest))])
                    updateFrom(cell - offsetOf(direction));
        }
}

std::optional<std::vector<Cell>> JumpTable::findChanged(const Prepared& map,
                                                        std::size_t most) const {
    const GridData& grid = *map.grid;
    std::vector<Cell> changed;
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        // A code is 0 exactly where the step is not legal. These shifts fold each into its lowest
        // bit.
        std::uint64_t codes = codesAt(cell);
        for (const unsigned shift : {4U, 2U, 1U}) codes |= codes >> shift;
        const DirectionSet legal = map.moves[grid.freeNeighbors()[cell]];
        if (lowestBitsOf(codes) == (grid.cells()[cell].isWall() ? 0 : legal)) continue;
        if (changed.size() == most) return std::nullopt;
        changed.push_back(grid.cellAt(cell));
    }
    return changed;
}

std::shared_ptr<JumpTable> JumpTable::updatedFor(const Prepared& map,
                                                 const KeepGoing& keepGoing) const {
    const auto changed = findChanged(map, mostEditsToMend(*map.grid));
    if (!changed) return make(map, keepGoing);
    auto table = std::make_shared<JumpTable>();
    if (!table->codes_.assign(codes_.size())) return nullptr;
    table->codes_.expectWholeUse();
    std::copy_n(codes_.data(), codes_.size(), table->codes_.data());
    table->planSteps(map);
    table->update(map, *changed);
    table->seconds_ = seconds_;
    return table;
}

std::shared_ptr<JumpTable> JumpTable::make(const Prepared& map, const KeepGoing& keepGoing) {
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
