#include "pathscope/analysis/detail/audit/model/rule_fit.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include <algorithm>
#include <numbers>
#include <tuple>

namespace pathscope::detail {

namespace {

/// A step costs its price times the factor, plus the addend.
struct TerrainTerms {
    double factor;
    double addend;

    double costOf(const MovementRules& rules, bool isDiagonalStep) const {
        return (isDiagonalStep ? rules.diagonal : rules.straight) * factor + addend;
    }
};

TerrainTerms terrainTermsOf(TerrainRule rule, double left, double entered) {
    switch (rule) {
    case TerrainRule::Entered: return {entered, 0};
    case TerrainRule::Left: return {left, 0};
    case TerrainRule::Mean: return {(left + entered) / 2, 0};
    default: return {1, entered - 1};
    }
}

/// Fits the costs for one set of neighbors and one terrain rule.
class CostFitter {
public:
    CostFitter(std::span<const StepSample> samples, const RuleGuess& guess, DeclaredRules declared)
        : samples_(samples), guess_(guess), declared_(declared) {}

    std::pair<MovementRules, std::uint64_t> fit() const {
        const MovementRules plain = withStepCosts(guess_.movement);
        const std::uint64_t wrong = countWrong(plain);
        if (wrong == 0 || declared_.turnCost) return {plain, wrong};
        // A turn cost is believed only if it explains every step.
        const MovementRules straightOn = withStepCosts(guess_.movement, true);
        int tried = 0;
        for (const StepSample& sample : samples_) {
            if (!turns(sample) || sample.isHeadingUnknown) continue;
            MovementRules turning = guess_.movement;
            turning.turnCost =
                simplest(sample.cost - stepCost(straightOn, sample), 2 * sample.error);
            if (turning.turnCost <= 0 || turning.turnCost > kMaxTurnCost) continue;
            if (turning = withStepCosts(turning); countWrong(turning) == 0) return {turning, 0};
            if (++tried == 12) break;
        }
        return {plain, wrong};
    }

private:
    /// The number with the fewest digits that is within `error` of the value.
    static double simplest(double value, double error) {
        for (int digits = 1; digits < 9; ++digits)
            if (const double rounded = parseNumber(formatDigits(value, digits)).value_or(value);
                std::abs(rounded - value) <= error)
                return rounded;
        return value;
    }

    bool isDiagonalStep(const StepSample& sample) const {
        return guess_.movement.hex == HexLayout::None && sample.from.x != sample.to.x &&
               sample.from.y != sample.to.y;
    }

    bool turns(const StepSample& sample) const {
        const auto axial = [&](Cell cell) { return cell - hexShift(guess_.movement.hex, cell); };
        if (!sample.before) return false;
        const Cell arrival = axial(sample.from) - axial(*sample.before);
        const int reach = guess_.movement.moves == Moves::Four
                              ? std::abs(arrival.x) + std::abs(arrival.y)
                              : std::max(std::abs(arrival.x), std::abs(arrival.y));
        return (guess_.movement.hex == HexLayout::None ? reach : axialDistance(arrival)) == 1 &&
               arrival != axial(sample.to) - axial(sample.from);
    }

    TerrainTerms terrainTerms(const StepSample& sample) const {
        const TerrainRule rule = guess_.movement.terrainRule;
        return guess_.reversesSteps
                   ? terrainTermsOf(rule, sample.terrainEntered, sample.terrainLeft)
                   : terrainTermsOf(rule, sample.terrainLeft, sample.terrainEntered);
    }

    double stepCost(const MovementRules& rules, const StepSample& sample) const {
        return terrainTerms(sample).costOf(rules, isDiagonalStep(sample));
    }

    std::uint64_t countWrong(const MovementRules& rules) const {
        return static_cast<std::uint64_t>(
            std::ranges::count_if(samples_, [&](const StepSample& sample) {
                const double excess = sample.cost - stepCost(rules, sample);
                const bool fitsStraight = std::abs(excess) <= sample.error;
                const bool fitsTurn = std::abs(excess - rules.turnCost) <= sample.error;
                return sample.isHeadingUnknown ? !fitsStraight && !fitsTurn
                                               : !(turns(sample) ? fitsTurn : fitsStraight);
            }));
    }

    struct Price {
        double value;
        double error;
        double tightError;
    };

    /// The price that most straight, or diagonal, steps paid.
    std::optional<double> commonPrice(bool diagonal, const MovementRules& rules,
                                      bool skipsTurns) const {
        // Steps on plain ground show the price even in a search that gets terrain wrong.
        const auto isPlain = [&](const StepSample& sample) {
            return isDiagonalStep(sample) == diagonal && sample.terrainLeft == 1 &&
                   sample.terrainEntered == 1 && !turns(sample) && !sample.isHeadingUnknown;
        };
        const bool hasPlain = std::ranges::any_of(samples_, isPlain);
        std::vector<Price> prices;
        for (const StepSample& sample : samples_) {
            if (hasPlain && (sample.terrainLeft != 1 || sample.terrainEntered != 1)) continue;
            if (isDiagonalStep(sample) != diagonal || (skipsTurns && turns(sample)) ||
                (sample.isHeadingUnknown && (skipsTurns || rules.turnCost > 0)))
                continue;
            const auto [factor, addend] = terrainTerms(sample);
            const double price =
                (sample.cost - addend - (turns(sample) ? rules.turnCost : 0)) / factor;
            if (price >= kMinCost && price <= kMaxCost && prices.size() < 60)
                prices.push_back({price, sample.error / factor, sample.tightError / factor});
        }
        if (prices.empty()) return std::nullopt;
        const auto agrees = [](const Price& a, const Price& b) {
            return std::abs(a.value - b.value) <= a.error + b.error;
        };
        const Price best = std::ranges::max(prices, {}, [&](const Price& price) {
            return std::pair(std::ranges::count_if(
                                 prices, [&](const Price& other) { return agrees(price, other); }),
                             -price.error);
        });
        // 1.41 may be the cost, or the root of 2 printed short. In that case the steps differ from
        // one another.
        const bool varies = std::ranges::any_of(prices, [&](const Price& other) {
            return agrees(best, other) &&
                   std::abs(best.value - other.value) > best.tightError + other.tightError;
        });
        const double root = std::numbers::sqrt2 * rules.straight;
        if (diagonal && std::abs(best.value - root) <= (varies ? best.error : best.tightError))
            return root;
        return simplest(best.value, varies ? best.error : best.tightError / 4);
    }

    MovementRules withStepCosts(MovementRules rules, bool skipsTurns = false) const {
        if (declared_.costs) return rules;
        const auto straight = commonPrice(false, rules, skipsTurns);
        rules.straight = straight.value_or(rules.straight);
        const auto diagonal = commonPrice(true, rules, skipsTurns);
        if (!straight && diagonal)
            rules.straight =
                *diagonal /
                (*diagonal == std::floor(*diagonal) && *diagonal >= 14 ? 1.4 : std::numbers::sqrt2);
        const bool hasNoDiagonals = rules.moves == Moves::Four || rules.hex != HexLayout::None;
        rules.diagonal = std::min(
            kMaxCost, diagonal.value_or(hasNoDiagonals ? rules.straight : 1.4 * rules.straight));
        return rules;
    }

    std::span<const StepSample> samples_;
    RuleGuess guess_;
    DeclaredRules declared_;
};

/// On hexes every step has one price. Steps from one cell onto one terrain show that best, since
/// they differ at most by a turn.
bool showsDearerDiagonals(std::span<const StepSample> samples) {
    const auto isDiagonalStep = [](const StepSample& sample) {
        return sample.from.x != sample.to.x && sample.from.y != sample.to.y;
    };
    std::size_t dearer = 0;
    std::size_t equal = 0;
    for (const StepSample& a : samples.first(std::min<std::size_t>(samples.size(), 100)))
        for (const StepSample& b : samples.first(std::min<std::size_t>(samples.size(), 100)))
            if (a.from == b.from && a.terrainEntered == b.terrainEntered && isDiagonalStep(a) &&
                !isDiagonalStep(b))
                ++(a.cost > b.cost + a.error + b.error ? dearer : equal);
    return dearer > 2 * equal + 1;
}

/// The sets of neighbors that the header leaves open, with the strictest first.
std::vector<MovementRules> listNeighborRules(const MovementRules& given, DeclaredRules declared) {
    if (given.hex != HexLayout::None) return {given};
    std::vector<MovementRules> list;
    for (const Moves moves : {Moves::Four, Moves::Eight})
        for (const CornerCutting corners :
             {CornerCutting::Never, CornerCutting::OneWall, CornerCutting::Always}) {
            if ((declared.moves && moves != given.moves) ||
                (declared.cornerCutting ? corners != given.cornerCutting
                                        : moves == Moves::Four && corners != CornerCutting::Never))
                continue;
            list.push_back(given);
            list.back().moves = moves;
            list.back().cornerCutting = corners;
        }
    for (const HexLayout hex :
         {HexLayout::OddR, HexLayout::EvenR, HexLayout::OddQ, HexLayout::EvenQ, HexLayout::Axial}) {
        if (declared.hex) break;
        list.push_back(given);
        list.back().hex = hex;
    }
    return list;
}

} // namespace

double stepCostOf(const MovementRules& rules, bool isDiagonalStep, double left, double entered) {
    return terrainTermsOf(rules.terrainRule, left, entered).costOf(rules, isDiagonalStep);
}

std::vector<RuleFit> fitRules(const RuleEvidence& evidence, const MovementRules& given,
                              DeclaredRules declared, bool isBackward) {
    std::vector<RuleFit> neighborFits;
    for (const MovementRules& rules : listNeighborRules(given, declared))
        neighborFits.push_back({{rules}, evidence.neighborMisfit(rules)});
    // A bug can make squares look a little like hexes, so hexes must fit nearly every step, and a
    // path alone must need them.
    const auto onSquares =
        std::ranges::min(neighborFits, {}, [](const RuleFit& fit) {
            return std::pair(fit.guess.movement.hex != HexLayout::None, fit.neighbors);
        }).neighbors;
    const bool hasDearerDiagonals = showsDearerDiagonals(evidence.samples());
    std::erase_if(neighborFits, [&](const RuleFit& fit) {
        // A search that takes a diagonal has 8 directions, even if each one breaks the corner rule.
        if (fit.guess.movement.hex == given.hex)
            return fit.guess.movement.moves == Moves::Four && given.hex == HexLayout::None &&
                   !declared.moves && fit.neighbors.forbidden > 0;
        return fit.neighbors.forbidden > 0 || (hasDearerDiagonals && fit.neighbors.skipped > 0) ||
               (!evidence.hasEvents() && onSquares.forbidden == 0) ||
               (onSquares.forbidden == 0 && 2 * fit.neighbors.skipped > onSquares.skipped);
    });
    const RuleEvidence::Misfit least =
        std::ranges::min(neighborFits, {}, &RuleFit::neighbors).neighbors;

    std::vector<RuleFit> fits;
    for (RuleFit fit : neighborFits) {
        if (fit.neighbors != least) continue;
        for (const bool reverses : {isBackward, false}) {
            for (const TerrainRule rule :
                 {TerrainRule::Entered, TerrainRule::Left, TerrainRule::Mean, TerrainRule::Added}) {
                if (declared.terrainRule && rule != given.terrainRule) continue;
                RuleGuess guess{fit.guess.movement, reverses};
                guess.movement.terrainRule = rule;
                const auto [movement, wrong] =
                    CostFitter(evidence.samples(), guess, declared).fit();
                fits.push_back({{movement, reverses}, fit.neighbors, wrong});
            }
            if (!isBackward) break;
        }
    }
    std::ranges::stable_sort(fits, {}, [](const RuleFit& fit) {
        return std::tuple(fit.neighbors,
                          fit.guess.movement.hex != HexLayout::None && fit.wrongCosts > 0,
                          fit.wrongCosts, fit.guess.movement.turnCost > 0);
    });
    return fits;
}

} // namespace pathscope::detail
