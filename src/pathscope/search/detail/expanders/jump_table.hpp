#pragma once

#include "pathscope/search/detail/prepared.hpp"

#include <bit>

namespace pathscope::detail {

/// What jump point search knows of a map: where a path may have to turn, and for each straight
/// direction a bit at every cell that ends a scan, so that a scan reads 64 cells at a time.
class JumpTable {
public:
    explicit JumpTable(const Prepared& map);

    /// The steps that a wall forces on a path that arrives this way: no other route to them is as
    /// short.
    DirectionSet forced(Direction arrival, DirectionSet freeNeighbors) const {
        return forced_[indexOf(arrival)][freeNeighbors];
    }

    struct Stop {
        int distance;
        /// Whether a wall forces a turn there. If not, the scan met a dead end.
        bool isForced;
    };

    /// The first cell past `from` with a forced step or a wall ahead. The first step is legal.
    template <Direction kDirection> Stop scan(Cell from) const {
        constexpr bool kAcross = kDirection == Direction::E || kDirection == Direction::W;
        constexpr bool kRises = kDirection == Direction::E || kDirection == Direction::S;
        const Word* line = stops_[indexOf(kDirection)].data() +
                           static_cast<std::size_t>(kAcross ? from.y : from.x) *
                               (kAcross ? rowWords_ : columnWords_);
        const int first = (kAcross ? from.x : from.y) + (kRises ? 1 : -1);
        int word = first >> 6;
        std::uint64_t bits = line[word].stops & (kRises ? ~std::uint64_t{0} << (first & 63)
                                                        : ~std::uint64_t{0} >> (63 - (first & 63)));
        // A wall or the map's edge always lies ahead, so this stays on its line.
        while (bits == 0) bits = line[word += kRises ? 1 : -1].stops;
        const int bit = kRises ? std::countr_zero(bits) : 63 - std::countl_zero(bits);
        return {1 + (kRises ? word * 64 + bit - first : first - word * 64 - bit),
                (line[word].forced >> bit & 1U) != 0};
    }

private:
    struct Word {
        std::uint64_t stops = 0;
        std::uint64_t forced = 0;
    };

    std::array<MoveTable, kDirectionCount> forced_{};
    std::size_t rowWords_;
    std::size_t columnWords_;
    /// Row by row for E and W, and column by column for N and S.
    std::array<std::vector<Word>, 4> stops_;
};

} // namespace pathscope::detail
