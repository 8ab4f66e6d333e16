#include "pathscope/search/detail/cost_scale.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"

#include <cmath>

namespace pathscope::detail {

namespace {

struct Fraction {
    double numerator;
    double denominator;
};

/// The first convergent within the tolerance: 7/5 for 14/10, and 665857/470832 for sqrt 2.
Fraction approximate(double ratio, double tolerance) {
    Fraction previous{1, 0};
    Fraction current{std::floor(ratio), 1};
    for (double rest = ratio - current.numerator;
         std::abs(current.numerator / current.denominator - ratio) > ratio * tolerance;) {
        const double term = std::floor(1 / rest);
        rest = 1 / rest - term;
        previous =
            std::exchange(current, Fraction{term * current.numerator + previous.numerator,
                                            term * current.denominator + previous.denominator});
    }
    return current;
}

/// A weight of up to three decimals then multiplies H exactly.
constexpr std::uint32_t kWeightDecimals = 3;
constexpr double kPreferredUnits = 1e9;
/// With fewer units in a step, rounding would show above the verdicts' one part in a million.
constexpr double kFewestUnits = 1e6;

/// The units in a straight and a diagonal step, as fine as fits.
std::optional<Fraction> fitUnits(Fraction ratio, const TerrainSummary& terrain, CostLimits limits) {
    const double costlier = std::max(ratio.numerator, ratio.denominator);
    const double cheaper = std::min(ratio.numerator, ratio.denominator);
    // No path enters a state twice.
    const double largestG =
        limits.statesPerCell *
        (costlier * (terrain.total + terrain.costliest + 1) + ratio.denominator * limits.extra);
    const double largest = std::max(largestG, ratio.denominator * limits.estimate);

    std::uint32_t decimals = std::max(terrain.decimals, kWeightDecimals);
    while (cheaper * powerOfTen(decimals) < kPreferredUnits) ++decimals;
    while (decimals > 0 && largest * powerOfTen(decimals) > static_cast<double>(kMaxFixed))
        --decimals;

    const double factor = powerOfTen(decimals);
    const double finest =
        cheaper * factor * (decimals >= terrain.decimals ? 1 : std::min(1.0, terrain.cheapest));
    if (largest * factor > static_cast<double>(kMaxFixed) || finest < kFewestUnits)
        return std::nullopt;
    return Fraction{ratio.numerator * factor, ratio.denominator * factor};
}

} // namespace

Result<CostScale> CostScale::choose(const MovementRules& rules, const TerrainSummary& terrain,
                                    CostLimits limits) {
    // With a straight cost of 3, a turn cost of 1 is exact only if 3 divides the step's units.
    const double straightDigits = approximate(rules.straight, 1e-11).numerator;
    const double divisor = limits.extra > 0 && straightDigits <= 1000 ? straightDigits : 1;
    for (const double tolerance : {1e-11, 1e-7}) {
        const Fraction ratio = approximate(
            rules.hex == HexLayout::None ? rules.diagonal / rules.straight : 1, tolerance);
        const auto units =
            fitUnits({ratio.numerator * divisor, ratio.denominator * divisor}, terrain, limits);
        if (!units) continue;
        CostScale scale;
        scale.straight_ = static_cast<Fixed>(units->denominator);
        scale.diagonal_ = static_cast<Fixed>(units->numerator);
        scale.straightCost_ = rules.straight;
        scale.costliestStep_ =
            roundToFixed(std::max(units->numerator, units->denominator) * terrain.costliest) + 1;
        for (std::uint32_t decimals = 0; decimals <= Terrain::kMaxDecimals; ++decimals) {
            scale.perDigit_[0][decimals] = units->denominator / powerOfTen(decimals);
            scale.perDigit_[1][decimals] = units->numerator / powerOfTen(decimals);
        }
        // Below 2^52, a double holds the product and its rounding exactly.
        scale.hasWholeSteps_ = scale.costliestStep_ < Fixed{1} << 52U;
        for (std::size_t kind = 0; kind < 2; ++kind)
            for (std::uint32_t decimals = 0; decimals <= terrain.decimals; ++decimals) {
                const double perDigit = scale.perDigit_[kind][decimals];
                scale.wholePerDigit_[kind][decimals] = static_cast<Fixed>(perDigit);
                if (perDigit != std::floor(perDigit)) scale.hasWholeSteps_ = false;
            }
        return scale;
    }
    return Error{"these costs, terrain and weight could overflow on a map of this size; bring the "
                 "costs closer together or lower the weight"};
}

Result<CostScale> CostScale::chooseDecimal(double typicalCost, double largestCost) {
    CostScale scale;
    typicalCost = std::max(typicalCost, 1e-12);
    while (scale.straightCost_ > typicalCost) scale.straightCost_ /= 10;
    while (scale.straightCost_ * 10 <= typicalCost) scale.straightCost_ *= 10;
    double units = 100 * kPreferredUnits;
    while (units >= kFewestUnits &&
           largestCost / scale.straightCost_ * units > static_cast<double>(kMaxFixed) / 64)
        units /= 10;
    if (units < kFewestUnits) units = kFewestUnits;
    if (largestCost / scale.straightCost_ * units > static_cast<double>(kMaxFixed))
        return Error{"these edge costs, distances and weight could overflow; bring the costs "
                     "closer together or lower the weight"};
    scale.straight_ = scale.diagonal_ = scale.costliestStep_ = static_cast<Fixed>(units);
    return scale;
}

} // namespace pathscope::detail
