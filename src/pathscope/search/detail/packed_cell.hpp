#pragma once

#include "pathscope/grid/cell.hpp"

namespace pathscope::detail {

/// A cell inside a grid, in four bytes. Adding packedOffset() moves it.
enum class PackedCell : std::uint32_t {};

constexpr PackedCell pack(Cell cell) {
    return PackedCell{static_cast<std::uint32_t>(cell.y) << 16U |
                      static_cast<std::uint32_t>(cell.x)};
}

constexpr Cell unpack(PackedCell cell) {
    const auto bits = static_cast<std::uint32_t>(cell);
    return {static_cast<int>(bits & 0xFFFFU), static_cast<int>(bits >> 16U)};
}

constexpr std::int32_t packedOffset(Cell offset) { return offset.y * 0x10000 + offset.x; }

/// The position in an array whose rows are `stride` long.
constexpr std::size_t indexIn(PackedCell cell, std::size_t stride) {
    const auto bits = static_cast<std::uint32_t>(cell);
    return (bits >> 16U) * stride + (bits & 0xFFFFU);
}

/// Stands for "no parent".
inline constexpr PackedCell kNoCell{0xFFFFFFFFU};

} // namespace pathscope::detail
