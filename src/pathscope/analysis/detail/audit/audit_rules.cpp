#include "pathscope/analysis/detail/audit/audit_rules.hpp"

#include "pathscope/search/detail/spaces/legs.hpp"

namespace pathscope::detail {

bool AuditRules::addsExactly() const {
    const MovementRules& rules = map_->options.movement;
    return map_->terrain.decimals == 0 && rules.straight == std::floor(rules.straight) &&
           (rules.moves == Moves::Four || rules.diagonal == std::floor(rules.diagonal));
}

Judgment AuditRules::judge(Cell from, Cell to) const {
    if (!map_->grid->contains(toGrid(from))) return {Obstacle::OffMap};
    return judgeLeg(*map_, algorithm_, map_->space->nodeAt(toGrid(from)), toGrid(to));
}

} // namespace pathscope::detail
