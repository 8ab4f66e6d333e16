#pragma once

#include <cstdint>
#include <optional>

namespace pathscope {

/// What a cell is: a wall, or ground with a cost. The cost is kept as a decimal of seven
/// significant digits, so that 0.1 + 0.2 ties with 0.3.
class Terrain {
public:
    static constexpr int kMaxDecimals = 9;

    /// Free ground, of cost 1.
    constexpr Terrain() = default;
    static constexpr Terrain wall() { return {0, 0}; }
    /// A wall for 0, and nothing for any other cost outside kMinCost to kMaxCost.
    static std::optional<Terrain> withCost(double cost);

    constexpr bool isWall() const { return code_ == 0; }
    /// 0 for a wall.
    double cost() const;
    /// The cost is digits() / 10^decimals().
    constexpr std::uint32_t digits() const { return code_ >> 4U; }
    constexpr std::uint32_t decimals() const { return code_ & 15U; }

    friend constexpr bool operator==(Terrain, Terrain) = default;

private:
    constexpr Terrain(std::uint32_t digits, std::uint32_t decimals)
        : code_(digits << 4U | decimals) {}

    std::uint32_t code_ = 1U << 4U;
};

} // namespace pathscope
