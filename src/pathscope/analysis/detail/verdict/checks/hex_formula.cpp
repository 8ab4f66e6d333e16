#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/cell_rect.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

namespace pathscope::detail {

namespace {

/// The cells around the goal, on which a formula is held against the known ones.
std::vector<Cell> cellsNearGoal(const Inquiry& inquiry) {
    constexpr Cell kReach{10, 10};
    const Cell goal = inquiry.diagnosis.query.goal;
    std::vector<Cell> cells;
    CellRect::spanning(goal - kReach, goal + kReach).forEach([&](Cell cell) {
        if (inquiry.map.grid->isFree(cell)) cells.push_back(cell);
    });
    return cells;
}

int stepsToGoal(const Inquiry& inquiry, HexLayout layout, Cell cell) {
    return HexGeometry{layout, inquiry.map.coordinates()}.distance(cell,
                                                                   inquiry.diagnosis.query.goal);
}

/// Whether H is one multiple of `distance` on all these cells.
template <class Distance>
bool isMultipleOf(const Inquiry& inquiry, std::span<const Cell> cells, const Distance& distance) {
    const Cell farthest = std::ranges::max(cells, {}, distance);
    const double factor = inquiry.unweightedAt(farthest) / distance(farthest);
    return factor > 0 && std::ranges::all_of(cells, [&](Cell cell) {
               return std::abs(inquiry.unweightedAt(cell) - factor * distance(cell)) <=
                      1e-3 * factor;
           });
}

/// The formula for squares that H is, if it is one.
std::optional<Heuristic> squareFormulaOf(const Inquiry& inquiry, std::span<const Cell> cells) {
    const Heuristic chosen = inquiry.options.chosenHeuristic();
    if (chosen != Heuristic::Custom)
        return metricOf(chosen) || chosen == Heuristic::EuclideanSquared ? std::optional(chosen)
                                                                         : std::nullopt;
    const auto matches = [&](const auto& formula) {
        return isMultipleOf(inquiry, cells, [&](Cell cell) {
            const Cell offset = cell - inquiry.diagnosis.query.goal;
            return formula(1.0 * std::abs(offset.x), 1.0 * std::abs(offset.y));
        });
    };
    for (const auto& [heuristic, extra] : {std::pair(Heuristic::Manhattan, 1.0),
                                           {Heuristic::Chebyshev, 0.0},
                                           {Heuristic::Octile, 0.4},
                                           {Heuristic::Octile, std::numbers::sqrt2 - 1}})
        if (matches([share = extra](double dx, double dy) {
                return std::max(dx, dy) + share * std::min(dx, dy);
            }))
            return heuristic;
    if (matches([](double dx, double dy) { return std::hypot(dx, dy); }))
        return Heuristic::Euclidean;
    return std::nullopt;
}

/// The cell on which H is farthest from the hex distance, and above it if it ever is.
Cell mostTellingCell(const Inquiry& inquiry, std::span<const Cell> cells) {
    return std::ranges::max(cells, {}, [&](Cell cell) {
        const double right = inquiry.options.movement.straight *
                             stepsToGoal(inquiry, inquiry.options.movement.hex, cell);
        const double error = (inquiry.unweightedAt(cell) - right) / std::max(right, kMinCost);
        return std::pair(error > kTolerance, std::abs(error));
    });
}

} // namespace

Suspicion suspectHexFormula(const Inquiry& inquiry) {
    if (!inquiry.isHex() || inquiry.options.weight == 0) return std::nullopt;
    const HexLayout own = inquiry.options.movement.hex;
    const std::vector<Cell> cells = cellsNearGoal(inquiry);
    const auto matchesLayout = [&](HexLayout layout) {
        return isMultipleOf(inquiry, cells,
                            [&](Cell cell) { return 1.0 * stepsToGoal(inquiry, layout, cell); });
    };
    if (cells.size() < 2 || matchesLayout(own)) return std::nullopt;

    const Cell cell = mostTellingCell(inquiry, cells);
    const int steps = stepsToGoal(inquiry, own, cell);
    const std::string evidence =
        concat(" At ", inquiry.names(cell), " it gives ", inquiry.unweightedAt(cell),
               ", and the goal is ", countOf(static_cast<std::uint64_t>(steps), "step"), " of ",
               inquiry.options.movement.straight, " away.");
    const auto finding = [&](FindingKind kind, const char* headline, const std::string& cause) {
        Finding found{kind,     inquiry.overestimatesByFault() ? Severity::Error : Severity::Advice,
                      headline, cause + evidence,
                      cell,     {safeHeuristicFix(inquiry.diagnosis)}};
        constexpr std::array kAxial = {"",
                                       "q = x - (y >> 1), r = y",
                                       "q = x - ((y + 1) >> 1), r = y",
                                       "q = x, r = y - (x >> 1)",
                                       "q = x, r = y - ((x + 1) >> 1)",
                                       "q = x, r = y"};
        found.codeFix = concat("Convert both cells with ", kAxial[static_cast<std::size_t>(own)],
                               ". The steps between them are (|dq| + |dr| + |dq + dr|) / 2.");
        return found;
    };

    SearchOptions named;
    const std::string ownName = optionValue(inquiry.options, "hex");
    named.heuristic = squareFormulaOf(inquiry, cells);
    if (named.heuristic)
        return finding(FindingKind::SquareFormula, "A formula for squares, on hexes",
                       concat(valueLabel(named, "heuristic"), " treats ", ownName,
                              " coordinates as if the cells were squares."));
    if (inquiry.options.chosenHeuristic() != Heuristic::Custom) return std::nullopt;

    for (const HexLayout layout :
         {HexLayout::OddR, HexLayout::EvenR, HexLayout::OddQ, HexLayout::EvenQ, HexLayout::Axial}) {
        if (!matchesLayout(layout)) continue;
        named.movement.hex = layout;
        const bool swapsParity = layout != HexLayout::Axial && own != HexLayout::Axial &&
                                 isFlatTopped(layout) == isFlatTopped(own);
        const char* parity =
            isFlatTopped(own) ? "H mixes up odd and even columns" : "H mixes up odd and even rows";
        return finding(FindingKind::WrongHexLayout,
                       swapsParity ? parity : "H is for another hex layout",
                       concat("The formula is the hex distance for ", optionValue(named, "hex"),
                              ", and this map is ", ownName, '.'));
    }
    return std::nullopt;
}

} // namespace pathscope::detail
