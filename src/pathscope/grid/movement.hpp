#pragma once

#include <cstdint>

namespace pathscope {

/// The least and greatest value allowed for a straight, diagonal or terrain cost.
inline constexpr double kMinCost = 0.001;
inline constexpr double kMaxCost = 10'000;

/// The directions in which an agent may step: all eight, or only the four straight ones.
enum class Moves : std::uint8_t { Eight, Four };

/// Whether a diagonal step may pass walls. Of the two cells beside the step, Never allows no wall,
/// OneWall allows one and Always allows both.
enum class CornerCutting : std::uint8_t { Never, OneWall, Always };

/// How the cells of a hex map are numbered, in the user's coordinates. OddR and EvenR shift those
/// rows toward larger x, and OddQ and EvenQ those columns toward larger y. In Axial, neighbors
/// differ by (1,0), (0,1), (1,-1) or their opposites. None means square cells.
enum class HexLayout : std::uint8_t { None, OddR, EvenR, OddQ, EvenQ, Axial };

/// How terrain enters the cost of a step. The first three multiply the step by the terrain of the
/// cell entered, of the cell left, or by their mean. Added gives step + terrain entered - 1.
enum class TerrainRule : std::uint8_t { Entered, Left, Mean, Added };

inline constexpr double kMaxTurnCost = 1'000'000;

/// Which steps are legal, and what they cost.
struct MovementRules {
    Moves moves = Moves::Eight;
    CornerCutting cornerCutting = CornerCutting::Never;
    double straight = 10;
    double diagonal = 14;
    /// A hex has six neighbors, each at the straight cost. `moves`, `cornerCutting` and `diagonal`
    /// then do not apply.
    HexLayout hex = HexLayout::None;
    TerrainRule terrainRule = TerrainRule::Entered;
    /// Added at each change of direction. The first step, a link and the step after a link are not
    /// turns.
    double turnCost = 0;

    friend bool operator==(const MovementRules&, const MovementRules&) = default;
};

} // namespace pathscope
