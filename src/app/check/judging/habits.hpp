#pragma once

#include "app/check/pathfinder.hpp"
#include "pathscope/grid/movement.hpp"
#include <string>
#include <vector>

namespace pathscope::app {

/// How a program moves and writes its paths. A correct program may have any of these habits.
struct Habits {
    bool isReversed = false;
    bool omitsStart = false;
    bool omitsGoal = false;
    bool listsEveryCell = false;
    bool smooths = false;

    /// False if too few of its answers could be walked to tell the next two.
    bool knowsMoves = true;
    Moves moves = Moves::Four;
    CornerCutting corners = CornerCutting::Never;
    /// It takes some diagonal, and goes around in the mirror image of the same place. No price of
    /// a diagonal explains that.
    bool isLopsided = false;

    /// Its legal answers to questions that show what a diagonal costs.
    std::vector<RecordedSearch> races;

    /// Makes the path run from the start, with the start in it.
    void straighten(RecordedSearch& search) const;
    /// A sentence for each habit of writing paths.
    std::vector<std::string> describe() const;
};

/// Finds a program's habits by asking questions that have one telling answer. The answers are added
/// to `answers`.
Habits askForHabits(Interview& interview, std::vector<Answer>& answers);

} // namespace pathscope::app
