#include "pathscope/analysis/detail/audit/answers/hidden_walls.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

namespace pathscope::detail {

namespace {

/// A bridge or a door has walls at its sides, which the cells that lead to it lack.
int narrownessOf(Cell cell, const Grid& grid, const std::vector<Cell>& walls) {
    int narrowness = 0;
    for (const Direction direction : kDirections) {
        const Cell neighbor = cell + offsetOf(direction);
        const int weight = isDiagonal(direction) ? 1 : 3;
        if (std::ranges::count(walls, neighbor) > 0) narrowness += 2 * weight;
        if (grid.contains(neighbor) && !grid.isFree(neighbor)) narrowness += weight;
    }
    return narrowness;
}

/// The cells that most routes need among those that beat their answers, the likeliest first.
std::vector<Cell> voteForWall(BeliefTester& tester, const Belief& belief, Answers sample,
                              std::size_t mostCrossings) {
    const LevelLog& log = tester.log();
    const GridData& grid = log.grid().data();
    std::map<std::size_t, int> votes;
    for (const Answer* answer : sample) {
        if (tester.explains(belief, *answer)) continue;
        std::set<std::size_t> needed;
        forEachCellNeeded(tester.shortestRoute(belief, *answer).path, answer->movement,
                          [&](Cell cell) {
                              if (log.crossingsOf(cell) <= mostCrossings)
                                  needed.insert(grid.indexOf(cell));
                          });
        for (const std::size_t index : needed) ++votes[index];
    }
    int most = 1;
    for (const auto& [index, count] : votes) most = std::max(most, count);
    std::vector<Cell> winners;
    for (const auto& [index, count] : votes)
        if (count == most) winners.push_back(grid.cellAt(index));
    std::ranges::sort(winners, {}, [&](Cell cell) {
        return std::tuple(log.crossingsOf(cell), -narrownessOf(cell, log.grid(), belief.cells),
                          cell.y, cell.x);
    });
    return winners;
}

void dropNeedlessWalls(BeliefTester& tester, Belief& belief, Answers sample) {
    const std::size_t leastNeed = sample.size() < 16 ? 2 : 3;
    std::size_t explained = countExplained(tester, belief, sample);
    // Walls that nothing needs go first, since they may stand in for one that much needs.
    for (const std::size_t need : {std::size_t{1}, leastNeed})
        for (std::size_t index = belief.cells.size(); index-- > 0;) {
            Belief without = belief;
            without.cells.erase(without.cells.begin() + static_cast<std::ptrdiff_t>(index));
            const std::size_t rest = countExplained(tester, without, sample);
            if (rest + need <= explained) continue;
            belief = std::move(without);
            explained = rest;
        }
}

} // namespace

std::size_t countExplained(BeliefTester& tester, const Belief& belief, Answers answers) {
    std::set<std::array<int, 4>> queries;
    for (const Answer* answer : answers)
        if (const auto [start, goal] = answer->query; tester.explains(belief, *answer))
            queries.insert({start.x, start.y, goal.x, goal.y});
    return queries.size();
}

Belief findHiddenWalls(BeliefTester& tester, Answers sample, std::size_t mostCrossings) {
    constexpr std::size_t kMostRivals = 4;
    Belief belief;
    std::vector<Cell> firstWinners;
    while (belief.cells.size() < kMostDifferingCells) {
        const std::vector<Cell> winners = voteForWall(tester, belief, sample, mostCrossings);
        if (winners.empty()) break;
        if (belief.cells.empty()) firstWinners = winners;
        belief.cells.push_back(winners.front());
    }
    dropNeedlessWalls(tester, belief, sample);
    std::ranges::sort(belief.cells, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
    if (belief.cells.size() != 1) return belief;

    const std::size_t explained = countExplained(tester, belief, sample);
    firstWinners.resize(std::min(firstWinners.size(), kMostRivals + 1));
    for (const Cell cell : firstWinners)
        if (cell != belief.cells.front() &&
            countExplained(tester, {.cells = {cell}}, sample) >= explained)
            belief.rivals.push_back(cell);
    return belief;
}

} // namespace pathscope::detail
