#pragma once

#include <cstddef>
#include <cstdint>

namespace pathscope::detail {

/// A row of a landmark table is padded with zeros to one of these lengths: 4, 8, or a multiple of
/// 16, which is a cache line.
constexpr std::size_t paddedRowLength(std::size_t columns) {
    if (columns <= 8) return columns <= 4 ? 4 : 8;
    return (columns + 15) / 16 * 16;
}

/// Returns the largest of a[i] - b[i] over two rows, or of its absolute value, and at least 0.
using RowComparison = std::int32_t (*)(const std::int32_t* a, const std::int32_t* b,
                                       std::size_t length);

/// Picks the code for rows of this length, with AVX2 where the processor has it and `mayUseAvx2`.
/// The results are the same either way.
RowComparison chooseRowComparison(std::size_t length, bool isAbsolute, bool mayUseAvx2 = true);

} // namespace pathscope::detail
