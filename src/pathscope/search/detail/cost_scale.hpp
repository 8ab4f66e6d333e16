#pragma once

#include "pathscope/grid/detail/grid_data.hpp"
#include <algorithm>

namespace pathscope::detail {

/// A cost in fixed point. Sums are exact, so ties are too, in any order and on any compiler.
using Fixed = std::int64_t;

/// The most that a G or an H may be. It leaves a search's nodes room for their flags.
inline constexpr Fixed kMaxFixed = Fixed{1} << 58U;

/// Rounds a value that is not negative.
constexpr Fixed roundToFixed(double value) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): llround would be a call in the loop
    return static_cast<Fixed>(value + 0.5);
}

/// The largest values that a search may have to hold, in straight steps.
struct CostLimits {
    /// The greatest H.
    double estimate = 0;
    /// What edges, turns and added terrain can add to a path, beyond steps times terrain.
    double extra = 0;
    /// How many states a cell has.
    double statesPerCell = 1;
};

/// The fixed-point unit for one map under one set of rules.
class CostScale {
public:
    /// Refuses what could overflow.
    static Result<CostScale> choose(const MovementRules& rules, const TerrainSummary& terrain,
                                    CostLimits limits);
    /// For a graph. The straight step is then a power of ten near the typical cost of an edge.
    static Result<CostScale> chooseDecimal(double typicalCost, double largestCost);

    Fixed straight() const { return straight_; }
    Fixed diagonal() const { return diagonal_; }
    Fixed step(Direction direction) const { return isDiagonal(direction) ? diagonal_ : straight_; }
    Fixed step(Direction direction, Terrain entered) const {
        return roundToFixed(entered.digits() *
                            perDigit_[isDiagonal(direction) ? 1 : 0][entered.decimals()]);
    }
    /// Whether every step on this map is a product of whole numbers, so that wholeStep equals step.
    bool hasWholeSteps() const { return hasWholeSteps_; }
    Fixed wholeStep(Direction direction, Terrain entered) const {
        return entered.digits() * wholePerDigit_[isDiagonal(direction) ? 1 : 0][entered.decimals()];
    }
    Fixed step(Direction direction, TerrainRule rule, Terrain left, Terrain entered) const {
        switch (rule) {
        case TerrainRule::Entered: return step(direction, entered);
        case TerrainRule::Left: return step(direction, left);
        case TerrainRule::Mean: return (step(direction, left) + step(direction, entered) + 1) / 2;
        default: return std::max<Fixed>(0, step(direction) + toFixed(entered.cost()) - toFixed(1));
        }
    }
    Fixed costliestStep() const { return costliestStep_; }

    /// Multiplies before it divides, so that whole costs come out whole.
    double toCost(double fixed) const {
        return fixed * straightCost_ / static_cast<double>(straight_);
    }
    double toCost(Fixed fixed) const { return toCost(static_cast<double>(fixed)); }
    Fixed toFixed(double cost) const { return roundToFixed(cost * unitsPerCost()); }
    double unitsPerCost() const { return static_cast<double>(straight_) / straightCost_; }

    friend bool operator==(const CostScale&, const CostScale&) = default;

private:
    Fixed straight_ = 1;
    Fixed diagonal_ = 1;
    Fixed costliestStep_ = 1;
    double straightCost_ = 1;
    std::array<std::array<double, Terrain::kMaxDecimals + 1>, 2> perDigit_{};
    std::array<std::array<Fixed, Terrain::kMaxDecimals + 1>, 2> wholePerDigit_{};
    bool hasWholeSteps_ = false;
};

} // namespace pathscope::detail
