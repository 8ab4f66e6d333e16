#pragma once

// Which of a square's eight neighbors a step would improve, legal or not. All eight are compared
// at once.

#include "pathscope/search/detail/node_table.hpp"

#include <utility>

// Every x86-64 processor has SSE2.
#if defined(__SSE2__) || defined(_M_X64)
#define PATHSCOPE_HAS_SSE2
#include <emmintrin.h>
#endif

namespace pathscope::detail {

/// Calls visit(direction) for each direction, with a constant that the compiler can see.
template <class Visit> inline void forEachDirectionUnrolled(const Visit& visit) {
    [&]<unsigned... kIndex>(std::integer_sequence<unsigned, kIndex...>) {
        (visit(kDirections[kIndex]), ...);
    }(std::make_integer_sequence<unsigned, kDirectionCount>{});
}

/// `closedMask` is Node::kClosedBit to leave closed neighbors out, and 0 to let them count.
template <class CostVia>
inline unsigned improvingDirectionsPortably(const NodeView& nodes, const std::uint64_t* slot,
                                            const CostVia& costVia, std::uint64_t closedMask) {
    unsigned set = 0;
    forEachDirectionUnrolled([&](Direction direction) {
        const std::uint64_t bits = nodes.read(slot + nodes.distance(offsetOf(direction))).bits();
        const std::uint64_t offer =
            static_cast<std::uint64_t>(costVia(direction)) << Node::kCostShift | 15U;
        // The top bit is set for an unseen node, and by a subtraction that borrows.
        const std::uint64_t passes = bits | ((offer - bits) & ~((bits & closedMask) << 60U));
        set |= static_cast<unsigned>(passes >> 63U) << indexOf(direction);
    });
    return set;
}

#ifdef PATHSCOPE_HAS_SSE2

// NOLINTBEGIN(portability-simd-intrinsics): the function above is the portable form
template <class CostVia>
inline unsigned improvingDirections(const NodeView& nodes, const std::uint64_t* slot,
                                    const CostVia& costVia, std::uint64_t closedMask) {
    const auto pairOf = [](std::uint64_t low, std::uint64_t high) {
        return _mm_set_epi64x(static_cast<long long>(high), static_cast<long long>(low));
    };
    const auto offerOf = [&](Direction direction) {
        return static_cast<std::uint64_t>(costVia(direction)) << Node::kCostShift | 15U;
    };
    // The words are loaded one by one. A wider load would wait for the last step's stores.
    const auto test = [&](Direction a, Direction b) {
        const __m128i bits = _mm_sub_epi64(
            pairOf(slot[nodes.distance(offsetOf(a))], slot[nodes.distance(offsetOf(b))]),
            pairOf(nodes.base, nodes.base));
        const __m128i closed =
            _mm_slli_epi64(_mm_and_si128(bits, pairOf(closedMask, closedMask)), 60);
        const __m128i lower = _mm_sub_epi64(pairOf(offerOf(a), offerOf(b)), bits);
        return _mm_castsi128_ps(_mm_or_si128(bits, _mm_andnot_si128(closed, lower)));
    };
    const auto topBits = [](__m128 a, __m128 b) {
        return static_cast<unsigned>(
            _mm_movemask_ps(_mm_shuffle_ps(a, b, _MM_SHUFFLE(3, 1, 3, 1))));
    };
    using enum Direction;
    return topBits(test(N, E), test(S, W)) | topBits(test(NE, SE), test(SW, NW)) << 4U;
}
// NOLINTEND(portability-simd-intrinsics)

#else

template <class CostVia>
inline unsigned improvingDirections(const NodeView& nodes, const std::uint64_t* slot,
                                    const CostVia& costVia, std::uint64_t closedMask) {
    return improvingDirectionsPortably(nodes, slot, costVia, closedMask);
}

#endif

} // namespace pathscope::detail
