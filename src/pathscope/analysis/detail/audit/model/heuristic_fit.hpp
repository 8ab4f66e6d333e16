#pragma once

#include "pathscope/analysis/detail/audit/replay/search_history.hpp"
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pathscope::detail {

/// The H that a search gave one cell. On a grid, a position holds the user's x and y.
struct EstimateSample {
    GraphPoint at;
    GraphPoint parent;
    GraphPoint source;
    GraphPoint target;
    double h = 0;
    /// How far H can be off from printing.
    double error = 0;
};

/// Where a place of the search lies: a cell's own x and y, or a node's position.
GraphPoint positionOf(const RecordedSearch& search, Cell cell);

/// Adds a sample for each of the first open events, up to `most` in all.
void addEstimateSamples(std::vector<EstimateSample>& samples, const RecordedSearch& search,
                        const SearchHistory& history, std::size_t most);

/// A distance, in straight steps.
struct DistanceFormula {
    Heuristic kind = Heuristic::Zero;
    /// For octile: what a diagonal counts.
    double diagonal = 1.4;
    HexLayout hex = HexLayout::None;
};

/// How a search applies its formula: rightly, or with one of the usual slips.
enum class HeuristicBug : std::uint8_t {
    None,
    Rounded,
    Accumulates,
    NoAbs,
    ToStart,
    OfParent,
    SwappedAxes,
    /// Octile, with dx - dy or dy - dx in place of its absolute value.
    NoAbsOfDxMinusDy,
    NoAbsOfDyMinusDx
};

/// H is `scale` times the formula.
struct HeuristicFit {
    DistanceFormula formula;
    double scale = 0;
    HeuristicBug bug = HeuristicBug::None;

    /// The value that the formula gives without any bug.
    double at(GraphPoint from, GraphPoint to) const;
    /// "10 x Manhattan", or "0".
    std::string describe() const;
};

/// Finds a known formula that gives every sample. Where several do, it takes the one that suits the
/// rules. `unit` is the cost of one step, or of one unit of length, times any declared weight.
std::optional<HeuristicFit> fitHeuristic(std::span<const EstimateSample> samples,
                                         const MovementRules& rules, bool isGraph, double unit);

} // namespace pathscope::detail
