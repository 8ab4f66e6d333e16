#pragma once

#include "pathscope/grid/detail/worlds/world.hpp"
#include "pathscope/workbench/detail/playback/run.hpp"
#include <string_view>

namespace pathscope::detail {

/// The lines of the pseudocode.
enum class CodeLine : std::uint8_t {
    Begin,
    Loop,
    Take,
    TestGoal,
    Close,
    EachNeighbor,
    SkipBlocked,
    AddCost,
    SkipNoBetter,
    Update,
    GiveUp
};

/// The text of each CodeLine, indented with spaces.
std::vector<std::string> pseudocodeOf(Algorithm algorithm, std::string_view noun);

/// A step is taking a cell, and then one part for each neighbor.
struct StepPart {
    CodeLine line;
    Cell cell;
    /// The neighbor's direction or name. Empty in the first part, which takes the cell.
    std::string name;
    /// What the search did with the neighbor, in words.
    std::string fate;
    /// The open events that have happened by the end of this part are those below this id.
    OpenId opensDone;
    /// Whether a cheaper way to the neighbor was found after it had been closed.
    bool isLoss = false;
    /// Whether `name` is a compass direction, and not a cell's name.
    bool isDirection = false;
};

/// Splits a step into its parts. Steps are counted from 1. Of very many neighbors, the last share
/// one part.
std::vector<StepPart> partsOf(const Run& run, Step step, const World& names);
/// The cell that a step took, with its heading if the search keeps one: "3,4 heading NE".
std::string nameTaken(const Trace& trace, Step step, const World& names);

/// What a run is doing at a step, or at one part of it, in a sentence or two.
std::string narrate(const Run& run, Step step, std::optional<std::size_t> part, const Scene& scene);
/// The line of the pseudocode that the run has reached at that step or part.
CodeLine lineAt(const Run& run, Step step, std::optional<std::size_t> part);
/// Names a run by the options in which the runs differ, or else by its main ones: "A*, Manhattan,
/// weight 2".
std::string titleOf(const Runs& runs, std::size_t run);

} // namespace pathscope::detail
