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

/// Which steps are legal, and what they cost. A step costs `straight` or `diagonal` times the
/// terrain cost of the cell entered.
struct MovementRules {
    Moves moves = Moves::Eight;
    CornerCutting cornerCutting = CornerCutting::Never;
    double straight = 10;
    double diagonal = 14;

    friend bool operator==(const MovementRules&, const MovementRules&) = default;
};

} // namespace pathscope
