#pragma once

#include "pathscope/workbench/detail/playback/run.hpp"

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

/// For each CodeLine, indented with spaces.
std::vector<std::string> pseudocodeOf(Algorithm algorithm);

/// A step is taking a cell, and then one part for each neighbor.
struct StepPart {
    CodeLine line;
    Cell cell;
    /// The neighbor's direction or place. Empty for the taking.
    std::string name;
    /// What became of it.
    std::string fate;
    /// The open events that have happened by the end of this part are those below this id.
    OpenId opensDone;
    /// A cheaper way was found too late.
    bool isLoss = false;
    /// Whether `name` is a compass direction, and not a cell's coordinates.
    bool isDirection = false;
};

/// `step` is from 1.
std::vector<StepPart> partsOf(const Run& run, Step step, const Coordinates& coordinates);
/// What a run is doing at a step, or at one part of it, in a sentence or two.
std::string narrate(const Run& run, Step step, std::optional<std::size_t> part, const Scene& scene);
/// Where it stands there.
CodeLine lineAt(const Run& run, Step step, std::optional<std::size_t> part);
/// "A*, Manhattan, weight 2": the options in which the runs differ, or the main ones.
std::string titleOf(const Runs& runs, std::size_t run);

} // namespace pathscope::detail
