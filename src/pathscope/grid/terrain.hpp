#pragma once

#include <cstdint>
#include <optional>

namespace pathscope {

/// The content of a cell: a wall, or free ground with a cost that multiplies the cost of stepping
/// onto it. The cost is stored as a decimal of seven significant digits, so that paths costing 0.1
/// + 0.2 and 0.3 tie exactly.
class Terrain {
public:
    /// The most digits that a cost has after its decimal point.
    static constexpr int kMaxDecimals = 9;

    /// Makes free ground of cost 1.
    constexpr Terrain() = default;
    static constexpr Terrain wall() { return {0, 0}; }
    /// Makes ground of this cost, or a wall if the cost is 0. Returns nothing for any other cost
    /// outside kMinCost to kMaxCost.
    static std::optional<Terrain> withCost(double cost);

    constexpr bool isWall() const { return code_ == 0; }
    /// Returns the cost of the ground, or 0 for a wall.
    double cost() const;
    /// The exact cost is digits() / 10^decimals().
    constexpr std::uint32_t digits() const { return code_ >> 4U; }
    constexpr std::uint32_t decimals() const { return code_ & 15U; }

    friend constexpr bool operator==(Terrain, Terrain) = default;

private:
    constexpr Terrain(std::uint32_t digits, std::uint32_t decimals)
        : code_(digits << 4U | decimals) {}

    std::uint32_t code_ = 1U << 4U;
};

} // namespace pathscope
