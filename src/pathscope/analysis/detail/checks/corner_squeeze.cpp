#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/neighbors.hpp"
#include <algorithm>
#include <set>
#include <utility>

namespace pathscope::detail {

void checkCornerSqueeze(Examination& exam) {
    const Diagnosis& own = *exam.context.own;
    const World names = own.map->world();
    const MovementRules& rules = own.map->options.movement;
    if (rules.cornerCutting != CornerCutting::Always) return;
    // A step that an edge prices is meant, and no corner rule removes it.
    std::set<std::pair<std::size_t, std::size_t>> priced;
    const GridData& grid = *own.map->grid;
    for (const PlacedEdge& edge : own.map->edges)
        if (edge.cost) priced.emplace(grid.indexOf(edge.from), grid.indexOf(edge.to));

    const Path& path = own.result.path;
    const auto squeeze = std::ranges::adjacent_find(path, [&](Cell from, Cell to) {
        const Direction direction = directionOf(to - from).value_or(Direction::N);
        return isDiagonal(direction) && wallsBeside(grid.freeNeighbors(from), direction) == 2 &&
               !priced.contains({grid.indexOf(from), grid.indexOf(to)});
    });
    if (squeeze == path.end()) return;
    SearchOptions stricter = own.map->options;
    stricter.movement.cornerCutting = CornerCutting::OneWall;
    exam.log.findings.push_back(
        {FindingKind::CornerSqueeze,
         Severity::Advice,
         "The path squeezes between two walls",
         concat("From ", names(squeeze[0]), " to ", names(squeeze[1]),
                " it passes where two walls touch, as no body with a width could."),
         *squeeze,
         {fixWith(own, "Forbid it", stricter)}});
}

} // namespace pathscope::detail
