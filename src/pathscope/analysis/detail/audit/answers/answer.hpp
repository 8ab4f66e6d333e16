#pragma once

#include "pathscope/analysis/detail/audit/audit_summary.hpp"
#include "pathscope/analysis/detail/truth/route_finder.hpp"
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

namespace pathscope::detail {

/// What a search without events returned. Cells are counted from the top left.
struct Answer {
    std::uint32_t number = 0;
    /// Between the ends of its path, if it has one.
    Query query;
    /// Every cell that the path passes through. It is empty if the search found none.
    Path passes;
    /// As the audit has them.
    std::optional<double> cost;
    std::optional<double> shortestCost;
    MovementRules movement;
    double allowedRatio = 1;
    /// How many of the log's edits its map had.
    std::size_t edits = 0;
    /// For a wrong answer, an item of this search alone.
    AuditSummary::Item fault = {};

    bool isMissed() const { return passes.empty(); }
    bool isDetour() const { return cost && shortestCost; }
};

/// The cells that changed between two searches.
struct LoggedEdit {
    std::vector<CellChange> changes;
    /// The first search on the changed map.
    std::uint32_t search = 0;
};

/// What all the paths on one level have shown so far.
struct LevelLog {
    /// The rules that the searches have in common. Each answer has its own movement.
    SearchOptions rules;
    /// Whether the trace leaves the price of a diagonal to be guessed.
    bool guessesCosts = false;
    /// It holds the map after all the edits.
    RouteFinder latest;
    std::vector<LoggedEdit> edits;
    /// For each cell, how many paths have shown it to be free, up to 255.
    std::vector<std::uint8_t> crossings;
    /// The directions that any path has taken.
    DirectionSet directions = 0;
    /// The most that a shortest route costs, of the queries to which the game found a path.
    double longestCost = 0;
    /// Some right answers from all over the session.
    std::vector<Answer> witnesses;

    const Grid& grid() const { return latest.grid(); }
    World world() const { return {grid().data(), rules.origin, rules.offset, rules.movement.hex}; }
    std::size_t crossingsOf(Cell cell) const { return crossings[grid().data().indexOf(cell)]; }
};

/// Calls visit(cell) for each cell that must be free for a route to be walked, but its first.
template <class Visit>
void forEachCellNeeded(const Path& route, const MovementRules& rules, const Visit& visit) {
    const bool needsSides =
        rules.hex == HexLayout::None && rules.cornerCutting == CornerCutting::Never;
    for (std::size_t index = 1; index < route.size(); ++index) {
        const Cell from = route[index - 1];
        const Cell to = route[index];
        visit(to);
        if (needsSides && std::abs(to.x - from.x) == 1 && std::abs(to.y - from.y) == 1) {
            visit(Cell{from.x, to.y});
            visit(Cell{to.x, from.y});
        }
    }
}

} // namespace pathscope::detail
