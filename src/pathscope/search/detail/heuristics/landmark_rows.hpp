#pragma once

#include "pathscope/search/options.hpp"
#include <array>
#include <cstddef>
#include <cstdint>

namespace pathscope::detail {

/// A row of a landmark table is padded with zeros to a length of 4, or a multiple of 8.
constexpr std::size_t paddedRowLength(std::size_t columns) {
    return columns <= 4 ? 4 : (columns + 7) / 8 * 8;
}

/// Room for any row: a cost to each landmark, and one from it.
using LandmarkRow = std::array<std::int32_t, std::size_t{2} * kMaxLandmarks>;

/// Returns the largest of a[i] - b[i] over two rows, or of its absolute value, and at least 0.
using RowComparison = std::int32_t (*)(const std::int32_t* a, const std::int32_t* b,
                                       std::size_t length);

/// Picks the code for rows of this length, with AVX2 where the processor has it and `mayUseAvx2`.
/// The results are the same either way.
RowComparison chooseRowComparison(std::size_t length, bool isAbsolute, bool mayUseAvx2 = true);

/// Lowers each of `least` to the cost in `row` plus `added`, where that is less.
using RowLowering = void (*)(std::int32_t* least, const std::int32_t* row, std::int32_t added,
                             std::size_t length);
RowLowering chooseRowLowering(std::size_t length);

} // namespace pathscope::detail
