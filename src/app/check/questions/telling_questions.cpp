#include "app/check/questions/telling_questions.hpp"

#include "app/check/judging/paths.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include <algorithm>
#include <cstdlib>

namespace pathscope::app {

namespace {

constexpr int kTellingSide = 8;

} // namespace

Question corridorAlong(const Path& cells, const Path& alsoFree) {
    return {
        makeGrid(kTellingSide, kTellingSide,
                 [&](Cell cell) {
                     return std::ranges::count(cells, cell) + std::ranges::count(alsoFree, cell) > 0
                                ? Terrain{}
                                : Terrain::wall();
                 }),
        cells.front(), cells.back()};
}

Question bendAt(Direction diagonal, Sides sides) {
    const Cell step = offsetOf(diagonal);
    const Cell from{step.x > 0 ? 3 : 4, step.y > 0 ? 3 : 4};
    const Cell to = from + step;
    const Cell across{step.x, 0};
    const Cell down{0, step.y};
    // Each arm is in line with the free side, so that the bend has no second corner to cut.
    const Cell in = sides.row ? across : down;
    const Cell out = step - in;
    Path beside;
    if (sides.row) beside.push_back(from + across);
    if (sides.column) beside.push_back(from + down);
    return corridorAlong({from - in - in, from - in, from, to, to + out, to + out + out}, beside);
}

Question roomBetween(Cell start, Cell goal, const Path& walls) {
    return {makeGrid(kTellingSide, kTellingSide,
                     [&](Cell cell) {
                         const bool isInside = std::min(cell.x, cell.y) > 0 &&
                                               std::max(cell.x, cell.y) < kTellingSide - 1;
                         return isInside && std::ranges::count(walls, cell) == 0 ? Terrain{}
                                                                                 : Terrain::wall();
                     }),
            start, goal};
}

// Both ways lead away from the goal until they meet, so a heuristic that overestimates favors
// neither. From there one corridor goes back around them.
Question raceWith(int diagonals) {
    const Cell start{3, 4};
    const Cell goal{1, 1};
    const Cell meeting = start + Cell{diagonals + 2, diagonals + 2};
    const int right = meeting.x + 2;
    const Cell bandStart = start + Cell{2, 0};
    Grid grid = makeGrid(right + 2, right + 2, [&](Cell cell) {
        const Cell along = cell - bandStart;
        const bool isInBand = std::min(along.x, along.y) >= 0 &&
                              std::max(along.x, along.y) <= diagonals &&
                              std::abs(along.x - along.y) <= 1;
        return isInBand ? Terrain{} : Terrain::wall();
    });
    for (const Path& corners :
         {Path{start, {start.x, meeting.y}, {right, meeting.y}, {right, goal.y}, goal},
          Path{start, start - Cell{0, 1}, bandStart - Cell{0, 1}, bandStart},
          Path{meeting - Cell{0, 2}, meeting}})
        for (const Cell cell : everyCellOf(corners)) grid.set(cell, {});
    return {std::move(grid), start, goal};
}

Question questionNeeding(Direction direction) {
    if (isDiagonal(direction)) return bendAt(direction, {true, true});
    const Cell step = offsetOf(direction);
    const Cell middle{3, 3};
    return corridorAlong(everyCellOf({middle - step - step, middle + step + step}));
}

} // namespace pathscope::app
