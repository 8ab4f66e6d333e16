#pragma once

#include "pathscope/base/detail/zeroed_array.hpp"
#include "pathscope/search/detail/prepared.hpp"

namespace pathscope::detail {

/// The exact cost between every cell and a target: Dijkstra's algorithm.
class DistanceField {
public:
    /// The cost to the nearest target or, heading backward, from it. Nothing if it was told to
    /// stop, or the memory is not there.
    static std::optional<DistanceField> flood(const Prepared& map, std::span<const Cell> targets,
                                              SearchSide side, const KeepGoing& keepGoing);
    static std::optional<DistanceField> toward(const Prepared& map, Cell target,
                                               const KeepGoing& keepGoing) {
        return flood(map, {&target, 1}, SearchSide::Forward, keepGoing);
    }

    /// Nothing for a cell that cannot reach the target.
    std::optional<Fixed> from(Cell cell) const {
        const Fixed stored = costsPlusOne_[indexIn(pack(cell), width_)];
        return stored == 0 ? std::nullopt : std::optional(stored - 1);
    }
    /// A shortest path to the target that goes straight on where it can. Empty if there is none.
    Path pathFrom(const Prepared& map, Cell cell) const;

private:
    ZeroedArray<Fixed> costsPlusOne_;
    std::size_t width_ = 0;
};

} // namespace pathscope::detail
