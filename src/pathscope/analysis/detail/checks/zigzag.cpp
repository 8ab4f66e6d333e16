#include "pathscope/analysis/detail/audit/reruns.hpp"
#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include <algorithm>
#include <iterator>

namespace pathscope::detail {

void checkZigzag(Examination& exam) {
    constexpr std::size_t kLeastTurnsSaved = 3;
    constexpr std::size_t kMostStepsPerTurn = 3;
    const Prepared& map = exam.rules.map();
    if (map.options.movement.turnCost > 0 || exam.path.isSmoothed) return;
    Path path = exam.path.cells;
    for (Cell& cell : path) cell = exam.rules.toGrid(cell);
    const std::size_t turns = countTurns(*map.grid, map.options, path);
    // Any long way around walls has a few turns to spare. What players notice is a staircase where
    // a line or a single bend would do.
    if (turns < kLeastTurnsSaved || kMostStepsPerTurn * turns < path.size() - 1) return;

    const Path straighter = exam.context.reruns.straightestPath(
        map, {path.front(), path.back()}, exam.search.expansions + path.size());
    const std::size_t fewest = countTurns(*map.grid, map.options, straighter);
    if (straighter.empty() || fewest + kLeastTurnsSaved > turns || fewest > 1) return;
    const Cell parting = exam.rules.toUser(*std::prev(std::ranges::mismatch(path, straighter).in1));
    addCause(exam, Cause::Zigzag, FindingKind::Zigzag, Severity::Advice,
             {exam.history.lastStep(), parting,
              concat("The path is a shortest one, and its zigzag or staircase has ",
                     countOf(turns, "turn"), " where an equally short path has ", fewest,
                     ". They part at ", exam.name(parting),
                     ". A* chooses among equal paths by its ties alone."),
              static_cast<double>(fewest), static_cast<double>(turns)});
}

} // namespace pathscope::detail
