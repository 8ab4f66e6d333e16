#pragma once

#include <cstdint>

namespace pathscope {

/// The bounds of a straight, diagonal or terrain cost.
inline constexpr double kMinCost = 0.001;
inline constexpr double kMaxCost = 10'000;

enum class Moves : std::uint8_t { Eight, Four };

/// How many of the two cells beside a diagonal step may be walls: none, one or both.
enum class CornerCutting : std::uint8_t { Never, OneWall, Always };

/// A step costs `straight` or `diagonal` times the terrain cost of the cell entered.
struct MovementRules {
    Moves moves = Moves::Eight;
    CornerCutting cornerCutting = CornerCutting::Never;
    double straight = 10;
    double diagonal = 14;

    friend bool operator==(const MovementRules&, const MovementRules&) = default;
};

} // namespace pathscope
