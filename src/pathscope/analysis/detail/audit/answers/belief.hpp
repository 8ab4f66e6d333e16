#pragma once

#include "pathscope/analysis/detail/audit/answers/answer.hpp"
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace pathscope::detail {

/// One way in which the game's world may differ from the recorded one, so that its wrong answers
/// are right in its own.
struct Belief {
    enum class Kind : std::uint8_t {
        NoTerrain,
        FourDirections,
        StrictCorners,
        MissingDirection,
        /// It has the map as it was before `edit`.
        OldMap,
        /// It lacks `edit`, and any later one of the same cells.
        MissedEdit,
        /// It is always one edit behind.
        LateMap,
        /// It takes `cells` for free, or for walls.
        FreeCells,
        Walls,
        /// Its heuristic counts at least 1 for a cell. A* then gives a path that costs no more than
        /// the best one would if no ground were cheaper than that.
        NoCheapGround
    };
    Kind kind = Kind::Walls;
    std::vector<Cell> cells = {};
    /// For a single wall, the other cells that would explain as much.
    std::vector<Cell> rivals = {};
    std::size_t edit = 0;
    Direction direction = Direction::N;
};

/// Whether the paths so far leave room for a belief that explains this many wrong answers. One
/// stray path does not outvote a hundred.
bool isTenable(const Belief& belief, const LevelLog& log, std::uint64_t explained);

/// Gives the frame in which a cell was last edited before a search, if that is known.
using EditFrames = std::function<std::optional<std::int64_t>(std::uint32_t search, Cell cell)>;

/// The cause, headline, message and fix for the wrong answers that a belief explains.
Finding describeBelief(const Belief& belief, const LevelLog& log, std::uint64_t explained,
                       const EditFrames& frames);

} // namespace pathscope::detail
