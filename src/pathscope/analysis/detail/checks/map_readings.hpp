#pragma once

#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"
#include <deque>
#include <memory>
#include <string>

namespace pathscope::detail {

/// Tries whether a search is right on its map read another way: with x and y swapped, or upside
/// down.
class MapReadings {
public:
    /// Names each such cause that explains every faulty step. Returns the header's part in words,
    /// or an empty string.
    std::string explain(Examination& exam, const RuleGuess& guess);

    /// A way to look a cell up in the map's rows.
    enum class Lookup : std::uint8_t {
        Transposed,
        TransposedInPlace,
        ColumnByColumn,
        SwappedFromBottom,
        Flipped,
        TurnedLeft,
        TurnedRight
    };

private:
    struct Reading {
        Lookup lookup;
        /// The program still tests the bounds of the map as it was written.
        bool keepsBounds;
        Grid grid;
        RuleMaps maps;
    };

    bool fits(const Examination& exam, const RuleGuess& guess, Lookup lookup);

    /// The readings that have been tried on the last map.
    std::shared_ptr<const Grid> source_;
    std::deque<Reading> readings_;
};

} // namespace pathscope::detail
