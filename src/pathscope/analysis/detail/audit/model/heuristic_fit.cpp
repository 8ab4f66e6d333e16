#include "pathscope/analysis/detail/audit/model/heuristic_fit.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/heuristics/estimator.hpp"
#include <algorithm>
#include <array>
#include <limits>
#include <numbers>

namespace pathscope::detail {

namespace {

Cell cellAtPoint(GraphPoint point) {
    return {static_cast<int>(point.x), static_cast<int>(point.y)};
}

double distanceBy(const DistanceFormula& formula, GraphPoint from, GraphPoint to) {
    const GraphPoint offset = from - to;
    switch (formula.kind) {
    case Heuristic::Hex: return hexDistance(formula.hex, cellAtPoint(from), cellAtPoint(to));
    case Heuristic::EuclideanSquared:
        return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
    case Heuristic::Octile:
        if (offset.z != 0) break;
        return std::max(std::abs(offset.x), std::abs(offset.y)) +
               (formula.diagonal - 1) * std::min(std::abs(offset.x), std::abs(offset.y));
    default: break;
    }
    return lengthOf(offset, metricOf(formula.kind).value_or(Metric::Euclidean));
}

/// One way to leave out an absolute value.
struct SignSlip {
    bool subtractsFromGoal;
    enum class Kept : std::uint8_t { None, OfX, OfY, OfWholeSum } kept;
};

/// The formula of differences that kept their signs.
double signedDistance(const DistanceFormula& formula, const EstimateSample& sample, SignSlip slip) {
    using Kept = SignSlip::Kept;
    const GraphPoint from = slip.subtractsFromGoal ? sample.target : sample.at;
    const GraphPoint to = slip.subtractsFromGoal ? sample.at : sample.target;
    if (formula.kind == Heuristic::Hex) {
        const auto axial = [&](GraphPoint point) {
            return cellAtPoint(point) - hexShift(formula.hex, cellAtPoint(point));
        };
        const Cell step = axial(from) - axial(to);
        return std::max(
            {step.x, step.y, slip.kept == Kept::None ? step.x + step.y : -step.x - step.y});
    }
    const GraphPoint offset = from - to;
    const double x = slip.kept == Kept::OfX ? std::abs(offset.x) : offset.x;
    const double y = slip.kept == Kept::OfY ? std::abs(offset.y) : offset.y;
    const double share = formula.kind == Heuristic::Octile
                             ? formula.diagonal - 1
                             : static_cast<double>(formula.kind == Heuristic::Manhattan);
    const double value = std::max(x, y) + share * std::min(x, y) + offset.z;
    return slip.kept == Kept::OfWholeSum ? std::abs(value) : value;
}

std::vector<DistanceFormula> listFormulas(const MovementRules& rules, bool isGraph) {
    std::vector<DistanceFormula> formulas;
    const double diagonal = rules.diagonal / rules.straight;
    if (isGraph)
        formulas.push_back({Heuristic::Euclidean});
    else if (rules.hex != HexLayout::None)
        formulas.push_back({Heuristic::Hex, 1, rules.hex});
    else if (rules.moves == Moves::Four || diagonal >= 2)
        formulas.push_back({Heuristic::Manhattan});
    else
        formulas.push_back(diagonal <= 1 ? DistanceFormula{Heuristic::Chebyshev}
                                         : DistanceFormula{Heuristic::Octile, diagonal});
    formulas.insert(formulas.end(), {{Heuristic::Manhattan},
                                     {Heuristic::Euclidean},
                                     {Heuristic::Chebyshev},
                                     {Heuristic::Octile, std::numbers::sqrt2},
                                     {Heuristic::Octile, 1.4},
                                     {Heuristic::Octile, 1.41},
                                     {Heuristic::Octile, 1.414},
                                     {Heuristic::Octile, 1.5},
                                     {Heuristic::Octile, diagonal},
                                     {Heuristic::EuclideanSquared}});
    for (const HexLayout hex :
         {HexLayout::OddR, HexLayout::EvenR, HexLayout::OddQ, HexLayout::EvenQ, HexLayout::Axial})
        if (!isGraph && rules.hex != HexLayout::None) formulas.push_back({Heuristic::Hex, 1, hex});
    return formulas;
}

/// What a diagonal counts, if H is some price for the longer offset plus another for the shorter.
std::optional<double> diagonalShownBy(std::span<const EstimateSample> samples) {
    const auto sidesOf = [](const EstimateSample& sample) {
        const GraphPoint offset = sample.at - sample.target;
        return std::pair(std::max(std::abs(offset.x), std::abs(offset.y)),
                         std::min(std::abs(offset.x), std::abs(offset.y)));
    };
    const EstimateSample& first = samples.front();
    const auto [longer, shorter] = sidesOf(first);
    const auto spread = [&, a = longer, b = shorter](const EstimateSample& sample) {
        return a * sidesOf(sample).second - b * sidesOf(sample).first;
    };
    const EstimateSample& other = *std::ranges::max_element(
        samples, {}, [&](const EstimateSample& sample) { return std::abs(spread(sample)); });
    const double perLonger = first.h * sidesOf(other).second - other.h * shorter;
    const double perShorter = longer * other.h - sidesOf(other).first * first.h;
    constexpr std::size_t kEnoughSamples = 8;
    if (samples.size() < kEnoughSamples || spread(other) == 0 || perLonger / spread(other) <= 0 ||
        perShorter / spread(other) < 0)
        return std::nullopt;
    return parseNumber(formatDigits(1 + perShorter / perLonger, 5));
}

class HeuristicFitter {
public:
    HeuristicFitter(std::span<const EstimateSample> samples, double unit)
        : samples_(samples), unit_(unit) {}

    std::optional<double> scaleFor(const DistanceFormula& formula, HeuristicBug bug) const {
        const auto toTarget = [&](const EstimateSample& sample) {
            return distanceBy(formula, sample.at, sample.target);
        };
        switch (bug) {
        case HeuristicBug::None: return exactScale(toTarget);
        case HeuristicBug::Rounded: return roundedScale(toTarget);
        case HeuristicBug::Accumulates: return multipleScale(toTarget);
        case HeuristicBug::ToStart:
            return exactScale([&](const EstimateSample& sample) {
                return distanceBy(formula, sample.at, sample.source);
            });
        case HeuristicBug::OfParent:
            return exactScale([&](const EstimateSample& sample) {
                return distanceBy(formula, sample.parent, sample.target);
            });
        case HeuristicBug::SwappedAxes:
            if (const auto scale = exactScale([&](const EstimateSample& sample) {
                    return distanceBy(formula, sample.at, swapped(sample.target));
                }))
                return scale;
            return exactScale([&](const EstimateSample& sample) {
                return distanceBy(formula, swapped(sample.at), sample.target);
            });
        case HeuristicBug::NoAbs: return signedScale(formula);
        default:
            return lopsidedOctileScale(formula, bug == HeuristicBug::NoAbsOfDxMinusDy ? 1 : -1);
        }
    }

private:
    static GraphPoint swapped(GraphPoint point) { return {point.y, point.x, point.z}; }

    std::optional<double> signedScale(const DistanceFormula& formula) const {
        using enum SignSlip::Kept;
        if (formula.kind == Heuristic::Euclidean || formula.kind == Heuristic::EuclideanSquared)
            return std::nullopt;
        for (const SignSlip::Kept kept : {None, OfX, OfY, OfWholeSum})
            for (const bool fromGoal : {false, true})
                if (const auto scale = exactScale([&](const EstimateSample& sample) {
                        return signedDistance(formula, sample, {fromGoal, kept});
                    }))
                    return scale;
        return std::nullopt;
    }

    /// Octile can be written from the shorter offset, the longer one or their mean, plus a multiple
    /// of |dx - dy|. This tries each with `sign` times dx - dy.
    std::optional<double> lopsidedOctileScale(const DistanceFormula& formula, int sign) const {
        // With a diagonal of any price, this would fit every sum of dx and dy.
        if (formula.kind != Heuristic::Octile || formula.diagonal < 1.39 || formula.diagonal > 1.5)
            return std::nullopt;
        for (const double shareOfLonger : {0.0, 1.0, 0.5})
            if (const auto scale = exactScale([&](const EstimateSample& sample) {
                    const double dx = std::abs(sample.at.x - sample.target.x);
                    const double dy = std::abs(sample.at.y - sample.target.y);
                    return formula.diagonal *
                               (std::min(dx, dy) + shareOfLonger * std::abs(dx - dy)) +
                           (1 - formula.diagonal * shareOfLonger) * sign * (dx - dy);
                }))
                return scale;
        return std::nullopt;
    }

    /// The scale with the fewest digits from `low` to `high`, or the expected one if that is among
    /// them.
    std::optional<double> scaleWithin(double low, double high) const {
        if (low > high || high <= 0 || std::isinf(high)) return std::nullopt;
        if (low <= unit_ && unit_ <= high) return unit_;
        const double middle = (std::max(low, 0.0) + high) / 2;
        for (int digits = 1; digits < 9; ++digits)
            if (const double rounded = parseNumber(formatDigits(middle, digits)).value_or(middle);
                low <= rounded && rounded <= high)
                return rounded;
        return middle;
    }

    /// The scale at which every H is within the given margins of the distance times that scale.
    template <class Distance>
    std::optional<double> scaleWithMargins(const Distance& distance, double below,
                                           double above) const {
        double low = 0;
        double high = std::numeric_limits<double>::infinity();
        for (const EstimateSample& sample : samples_) {

            const double length = distance(sample);
            const double least = sample.h - below - sample.error;
            const double most = sample.h + above + sample.error;
            if (length == 0 ? least > 0 || most < 0 : low > high) return std::nullopt;
            if (length == 0) continue;
            low = std::max(low, (length > 0 ? least : most) / length);
            high = std::min(high, (length > 0 ? most : least) / length);
        }
        return low > 0 ? scaleWithin(low, high) : std::nullopt;
    }

    template <class Distance> std::optional<double> exactScale(const Distance& distance) const {
        return scaleWithMargins(distance, 0, 0);
    }

    template <class Distance> std::optional<double> roundedScale(const Distance& distance) const {
        if (!std::ranges::all_of(samples_, [](const EstimateSample& sample) {
                return sample.h == std::floor(sample.h);
            }))
            return std::nullopt;
        constexpr double kAlmostOne = 0.999;
        // With few samples, nearly any scale could be rounded to fit.
        for (const auto& [below, above] :
             {std::pair(0.0, kAlmostOne), std::pair(0.5, 0.5), std::pair(kAlmostOne, 0.0)})
            if (const auto scale = scaleWithMargins(distance, below, above);
                scale && (*scale == unit_ || samples_.size() >= 20))
                return scale;
        return exactScale(
            [&](const EstimateSample& sample) { return std::floor(distance(sample) + 1e-9); });
    }

    /// Each H is the formula taken a whole number of times, and most are taken once.
    template <class Distance> std::optional<double> multipleScale(const Distance& distance) const {
        double scale = std::numeric_limits<double>::infinity();
        for (const EstimateSample& sample : samples_)
            if (distance(sample) > 0) scale = std::min(scale, sample.h / distance(sample));
        if (std::isinf(scale) || scale <= 0) return std::nullopt;
        const bool fits = std::ranges::all_of(samples_, [&](const EstimateSample& sample) {
            const double once = scale * distance(sample);
            return once == 0 ? sample.h == 0
                             : std::abs(sample.h - once * std::round(sample.h / once)) <=
                                   4 * sample.error;
        });
        return fits ? scaleWithin(scale * (1 - Precision::kShare), scale * (1 + Precision::kShare))
                    : std::nullopt;
    }

    std::span<const EstimateSample> samples_;
    double unit_;
};

} // namespace

GraphPoint positionOf(const RecordedSearch& search, Cell cell) {
    // A faulty search may name a node that does not exist.
    const World world = search.world();
    return world.hasGrid() || world.contains(cell)
               ? world.positionOf(world.coordinates().toGrid(cell))
               : GraphPoint{};
}

void addEstimateSamples(std::vector<EstimateSample>& samples, const RecordedSearch& search,
                        const SearchHistory& history, std::size_t most) {
    if (history.isTwoSided || search.hasMadeUpPositions) return;
    // The first events, and then some from all over the search.
    const std::size_t room = most - std::min(most, samples.size());
    const std::size_t stride = 1 + 2 * history.entries.size() / std::max<std::size_t>(room, 1);
    for (std::size_t id = 0; id < history.entries.size() && samples.size() < most;
         id += id < room / 2 ? 1 : stride) {
        const Entry& entry = history.entries[id];
        const double size = entry.h == entry.givenH ? std::abs(entry.h) : entry.f;
        if (entry.hasH)
            samples.push_back({positionOf(search, entry.cell),
                               positionOf(search, entry.parent.value_or(entry.cell)),
                               positionOf(search, history.source),
                               positionOf(search, history.target), entry.h,
                               Precision::kShare / 2 * size + history.precision.slack / 2 + 1e-9});
    }
}

double HeuristicFit::at(GraphPoint from, GraphPoint to) const {
    return scale * distanceBy(formula, from, to);
}

std::string HeuristicFit::describe() const {
    std::string name = "the hex distance";
    switch (formula.kind) {
    case Heuristic::Zero: return "0";
    case Heuristic::Manhattan: name = "Manhattan"; break;
    case Heuristic::Chebyshev: name = "Chebyshev"; break;
    case Heuristic::Euclidean: name = "Euclidean"; break;
    case Heuristic::EuclideanSquared: name = "squared Euclidean"; break;
    case Heuristic::Octile:
        name = formula.diagonal > 1.39 && formula.diagonal < 1.42
                   ? "octile"
                   : concat("octile with diagonals at ", formula.diagonal);
        break;
    default: break;
    }
    return scale == 1 ? name : concat(formatDigits(scale, 7), " x ", name);
}

std::optional<HeuristicFit> fitHeuristic(std::span<const EstimateSample> samples,
                                         const MovementRules& rules, bool isGraph, double unit) {
    if (samples.empty()) return std::nullopt;
    if (std::ranges::all_of(samples, [](const EstimateSample& sample) { return sample.h == 0; }))
        return HeuristicFit{};
    const HeuristicFitter fitter(samples, unit);
    std::vector<DistanceFormula> formulas = listFormulas(rules, isGraph);
    // Where the values lie on one side of the diagonal, an octile that lacks an absolute value
    // looks like one with other prices.
    const bool isLopsided =
        !isGraph && rules.moves == Moves::Eight && samples.size() >= 8 &&
        std::ranges::any_of(
            std::array{HeuristicBug::NoAbsOfDxMinusDy, HeuristicBug::NoAbsOfDyMinusDx},
            [&](HeuristicBug bug) { return fitter.scaleFor(formulas.front(), bug) == unit; });
    if (const auto diagonal = isGraph || isLopsided ? std::nullopt : diagonalShownBy(samples))
        formulas.push_back({Heuristic::Octile, *diagonal});
    using enum HeuristicBug;
    // A few samples fit many formulas, so those at the expected scale go first.
    for (const bool anyScale : {false, true})
        for (const HeuristicBug bug : {None, NoAbs, ToStart, OfParent, SwappedAxes, Accumulates,
                                       Rounded, NoAbsOfDxMinusDy, NoAbsOfDyMinusDx})
            for (const DistanceFormula& formula : formulas)
                if (const auto scale = fitter.scaleFor(formula, bug);
                    scale && (anyScale || *scale == unit || (bug == None && samples.size() >= 8)))
                    return HeuristicFit{formula, *scale, bug};
    return std::nullopt;
}

} // namespace pathscope::detail
