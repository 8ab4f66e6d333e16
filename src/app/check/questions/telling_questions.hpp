#pragma once

#include "app/check/questions/question.hpp"

namespace pathscope::app {

// Questions whose answer shows one habit. A bug must not pass for a habit, so their maps are square
// and have a wall all around, which hides mistakes in the bounds.

/// From the first of these cells to the last, with walls everywhere else.
Question corridorAlong(const Path& cells, const Path& alsoFree = {});
Question roomBetween(Cell start, Cell goal, const Path& walls);

/// Which of the two cells beside a diagonal step are free: the one in the same row as the step's
/// beginning, and the one in the same column.
struct Sides {
    bool row;
    bool column;
};

/// A corridor with one bend, at which a diagonal saves a step.
Question bendAt(Direction diagonal, Sides sides);

/// A choice between a corridor and a way that is two cells longer but has this many diagonals. It
/// shows what a diagonal costs.
Question raceWith(int diagonals);

/// A question whose shortest path has a step in this direction, if that is allowed at all.
Question questionNeeding(Direction direction);

} // namespace pathscope::app
