#include "pathscope/analysis/detail/audit/audit_rules.hpp"

#include "pathscope/search/detail/expanders/line_of_sight.hpp"

namespace pathscope::detail {

namespace {

/// The first step of a jump, which takes its diagonals first.
Direction headingTo(Cell offset) {
    return directionOf({std::clamp(offset.x, -1, 1), std::clamp(offset.y, -1, 1)})
        .value_or(Direction::N);
}

} // namespace

bool AuditRules::addsExactly() const {
    const MovementRules& rules = map_->options.movement;
    return map_->terrain.decimals == 0 && rules.straight == std::floor(rules.straight) &&
           (rules.moves == Moves::Four || rules.diagonal == std::floor(rules.diagonal));
}

const char* AuditRules::objection(Cell from, Cell to) const {
    const GridData& grid = *map_->grid;
    from = toGrid(from);
    to = toGrid(to);
    if (!grid.contains(from) || !grid.contains(to)) return "leaves the map";
    if (!grid.isFree(to))
        return map_->source->isFree(to) ? "enters a cell that is too tight for the agent"
                                        : "enters a wall";
    if (algorithm_ == Algorithm::ThetaStar)
        return hasLineOfSight(*map_, from, to) ? nullptr : "has no line of sight";
    if (from == to) return "stays on one cell";
    if (algorithm_ != Algorithm::JumpPoints && !directionOf(to - from)) return "skips cells";
    while (from != to) {
        const Direction direction = headingTo(to - from);
        const bool isLegal = has(map_->movesFrom(from), direction);
        from = from + offsetOf(direction);
        if (isLegal) continue;
        if (!grid.isFree(from)) return "crosses a wall";
        return map_->options.movement.moves == Moves::Four ? "is diagonal, with only 4 directions"
                                                           : "cuts a forbidden corner";
    }
    return nullptr;
}

double AuditRules::cost(Cell from, Cell to) const {
    from = toGrid(from);
    to = toGrid(to);
    if (algorithm_ == Algorithm::ThetaStar)
        return map_->scale.toCost(lineCost(map_->scale, to - from));
    Fixed total = 0;
    for (; from != to; from = from + offsetOf(headingTo(to - from)))
        total += map_->stepCost(from, headingTo(to - from));
    return map_->scale.toCost(total);
}

} // namespace pathscope::detail
