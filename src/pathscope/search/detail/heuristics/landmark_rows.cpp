#include "pathscope/search/detail/heuristics/landmark_rows.hpp"

#include <algorithm>
#include <cstdlib>

#if defined(__x86_64__) && defined(__GNUC__)
#define PATHSCOPE_CAN_CHOOSE_AVX2
#include <immintrin.h>
#endif

namespace pathscope::detail {

namespace {

template <bool kAbsolute>
std::int32_t compareRows(const std::int32_t* a, const std::int32_t* b, std::size_t length) {
    std::int32_t largest = 0;
    for (std::size_t i = 0; i < length; ++i)
        largest = std::max(largest, kAbsolute ? std::abs(a[i] - b[i]) : a[i] - b[i]);
    return largest;
}

void lowerRow(std::int32_t* least, const std::int32_t* row, std::int32_t added,
              std::size_t length) {
    for (std::size_t i = 0; i < length; ++i) least[i] = std::min(least[i], row[i] + added);
}

#ifdef PATHSCOPE_CAN_CHOOSE_AVX2
// NOLINTBEGIN(portability-simd-intrinsics): the functions above are the portable forms

/// The length is a multiple of 8.
[[gnu::target("avx2")]] void lowerRowWithAvx2(std::int32_t* least, const std::int32_t* row,
                                              std::int32_t added, std::size_t length) {
    for (std::size_t i = 0; i < length; i += 8) {
        auto* const eight = reinterpret_cast<__m256i*>(least + i);
        const __m256i offers =
            _mm256_add_epi32(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(row + i)),
                             _mm256_set1_epi32(added));
        _mm256_storeu_si256(eight, _mm256_min_epi32(_mm256_loadu_si256(eight), offers));
    }
}

/// A `kLength` of 0 stands for any multiple of 8.
template <bool kAbsolute, std::size_t kLength>
[[gnu::target("avx2")]] std::int32_t
compareRowsWithAvx2(const std::int32_t* a, const std::int32_t* b, std::size_t length) {
    __m128i four = _mm_setzero_si128();
    if constexpr (kLength == 4) {
        const __m128i gaps = _mm_sub_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(a)),
                                           _mm_loadu_si128(reinterpret_cast<const __m128i*>(b)));
        four = kAbsolute ? _mm_abs_epi32(gaps) : _mm_max_epi32(four, gaps);
    } else {
        __m256i eight = _mm256_setzero_si256();
        for (std::size_t i = 0; i < (kLength == 0 ? length : kLength); i += 8) {
            const __m256i gaps =
                _mm256_sub_epi32(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(a + i)),
                                 _mm256_loadu_si256(reinterpret_cast<const __m256i*>(b + i)));
            eight = _mm256_max_epi32(eight, kAbsolute ? _mm256_abs_epi32(gaps) : gaps);
        }
        four = _mm_max_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    }
    const __m128i two = _mm_max_epi32(four, _mm_shuffle_epi32(four, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm_cvtsi128_si32(_mm_max_epi32(two, _mm_shuffle_epi32(two, _MM_SHUFFLE(2, 3, 0, 1))));
}
// NOLINTEND(portability-simd-intrinsics)
#endif

template <bool kAbsolute>
RowComparison comparisonFor([[maybe_unused]] std::size_t length, [[maybe_unused]] bool mayUseAvx2) {
#ifdef PATHSCOPE_CAN_CHOOSE_AVX2
    if (mayUseAvx2 && __builtin_cpu_supports("avx2")) {
        switch (length) {
        case 4: return compareRowsWithAvx2<kAbsolute, 4>;
        case 8: return compareRowsWithAvx2<kAbsolute, 8>;
        case 16: return compareRowsWithAvx2<kAbsolute, 16>;
        case 32: return compareRowsWithAvx2<kAbsolute, 32>;
        default: return compareRowsWithAvx2<kAbsolute, 0>;
        }
    }
#endif
    return compareRows<kAbsolute>;
}

} // namespace

RowLowering chooseRowLowering([[maybe_unused]] std::size_t length) {
#ifdef PATHSCOPE_CAN_CHOOSE_AVX2
    if (length % 8 == 0 && __builtin_cpu_supports("avx2")) return lowerRowWithAvx2;
#endif
    return lowerRow;
}

RowComparison chooseRowComparison(std::size_t length, bool isAbsolute, bool mayUseAvx2) {
    return isAbsolute ? comparisonFor<true>(length, mayUseAvx2)
                      : comparisonFor<false>(length, mayUseAvx2);
}

} // namespace pathscope::detail
