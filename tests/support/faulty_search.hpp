#pragma once

#include "pathscope/analysis/detail/findings/cause.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"
#include "support/testing.hpp"
#include <optional>
#include <string>

namespace pathscope::test {

/// Things that correct searches do in different ways.
struct SearchHabits {
    enum class OpenList : std::uint8_t {
        Updates,
        SkipsStaleEntries,
        LogsStaleEntries,
        ExpandsStaleEntries,
        PushesEveryNeighbor
    };
    enum class PathForm : std::uint8_t {
        Whole,
        Reversed,
        WithoutStart,
        Corners,
        Smoothed,
        BesideGoal
    };

    OpenList openList = OpenList::Updates;
    PathForm pathForm = PathForm::Whole;
    bool fromGoal = false;
    bool logsStart = true;
    bool logsGoal = true;
    bool statesHaveHeadings = false;
    bool declaresNothing = false;
    double weight = 1;
    int digits = 7;
    /// Seeds the choice among cells of equal F.
    unsigned ties = 0;
};

/// The trace of an A* as a game might have it, in 32-bit floats, with the bug that `bug` names.
/// H is the formula that suits the scene's world. For Cause::StaleState, the way back is searched
/// first.
std::string traceOfGameSearch(const Scene& scene, std::optional<Cause> bug = {},
                              const SearchHabits& habits = {});

} // namespace pathscope::test
