#pragma once

#include "pathscope/grid/detail/zeroed_array.hpp"
#include "pathscope/search/detail/prepared.hpp"

#include <functional>

namespace pathscope::detail {

/// Is told how many more cells are done, and returns whether to go on.
using KeepGoing = std::function<bool(std::uint64_t)>;

/// The exact cost from every cell to one target: Dijkstra's algorithm, run backward.
class DistanceField {
public:
    /// Nothing if it was told to stop, or the memory is not there.
    static std::optional<DistanceField> toward(const Prepared& map, Cell target,
                                               const KeepGoing& keepGoing);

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
