#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/neighbors.hpp"
#include <algorithm>
#include <set>
#include <utility>

namespace pathscope::detail {

Suspicion suspectSqueeze(const Inquiry& inquiry) {
    const MovementRules& rules = inquiry.options.movement;
    if (!inquiry.hasSquares() || rules.cornerCutting != CornerCutting::Always) return std::nullopt;
    // A step that an edge prices is meant, and no corner rule removes it.
    std::set<std::pair<std::size_t, std::size_t>> priced;
    const GridData& grid = *inquiry.map.grid;
    for (const PlacedEdge& edge : inquiry.map.edges)
        if (edge.cost) priced.emplace(grid.indexOf(edge.from), grid.indexOf(edge.to));

    const Path& path = inquiry.diagnosis.result.path;
    const auto squeeze = std::ranges::adjacent_find(path, [&](Cell from, Cell to) {
        const Direction direction = directionOf(to - from).value_or(Direction::N);
        return isDiagonal(direction) && wallsBeside(grid.freeNeighbors(from), direction) == 2 &&
               !priced.contains({grid.indexOf(from), grid.indexOf(to)});
    });
    if (squeeze == path.end()) return std::nullopt;
    SearchOptions stricter = inquiry.options;
    stricter.movement.cornerCutting = CornerCutting::OneWall;
    return Finding{FindingKind::CornerSqueeze,
                   Severity::Advice,
                   "The path squeezes between two walls",
                   concat("From ", inquiry.names(squeeze[0]), " to ", inquiry.names(squeeze[1]),
                          " it passes where two walls touch, as no body with a width could."),
                   *squeeze,
                   {fixWith(inquiry.diagnosis, "Forbid it", stricter)}};
}

} // namespace pathscope::detail
