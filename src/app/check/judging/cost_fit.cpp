#include "app/check/judging/cost_fit.hpp"

#include "app/check/judging/paths.hpp"
#include "pathscope/analysis/detail/truth/route_finder.hpp"
#include "pathscope/analysis/detail/truth/shortest.hpp"
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace pathscope::app {

namespace {

constexpr double kCostTolerance = 1e-6;
/// In straight steps, the most common first.
constexpr std::array kUsualDiagonals = {1.4, std::numbers::sqrt2, 1.0, 1.5, 2.0};

/// How much more a path costs than is allowed, and how that changes with the price of a diagonal.
struct Overrun {
    double amount = 0;
    double slope = 0;
};

/// Returns nothing if the path is short enough.
std::optional<Overrun> overrunOf(const RecordedSearch& search, const Path& path,
                                 const MovementRules& movement, double allowance) {
    SearchOptions rules = worldOf(search.options);
    rules.movement = movement;
    const SearchResult shortest =
        findShortestRoute(*search.grid, rules, {search.start, search.goal});
    const auto overrun = [&]() -> std::optional<double> {
        const auto map = prepare(*search.grid, rules);
        const auto cost = map ? costOfRoute(**map, path) : std::nullopt;
        if (!cost) return std::nullopt;
        return *cost - allowance * costOfRoute(**map, shortest.path).value_or(0);
    };
    const auto amount = overrun();
    if (!amount) return Overrun{};
    if (*amount <= kCostTolerance * shortest.cost) return std::nullopt;
    rules.movement.diagonal += 1;
    return Overrun{*amount, overrun().value_or(*amount) - *amount};
}

} // namespace

std::vector<CostGuess> possibleCosts(const MovementRules& rules, DeclaredRules declared,
                                     bool hasTerrain, bool allowsCostlyDiagonals) {
    std::vector<TerrainRule> terrainRules{rules.terrainRule};
    if (hasTerrain && !declared.terrainRule)
        terrainRules = {TerrainRule::Entered, TerrainRule::Left, TerrainRule::Mean,
                        TerrainRule::Added};
    std::vector<CostGuess> guesses;
    for (const TerrainRule terrainRule : terrainRules) {
        MovementRules guess = rules;
        guess.terrainRule = terrainRule;
        if (declared.costs) {
            guesses.push_back({guess, guess.diagonal, guess.diagonal});
            continue;
        }
        // Only terrain that is added shows what a straight step costs. A program that adds the
        // whole of it pays 1 more for each step.
        const double usual = rules.moves == Moves::Four ? 1 : 10;
        for (const double straight : {usual, usual == 1 ? 10.0 : 1.0, 2.0, 11.0}) {
            guess.straight = straight;
            guess.diagonal = 1.4 * straight;
            guesses.push_back({guess, straight, (allowsCostlyDiagonals ? 100 : 1.99) * straight});
            if (terrainRule != TerrainRule::Added) break;
        }
    }
    return guesses;
}

// A path's cost is a straight line over the price of a diagonal, and the shortest cost is the least
// of such lines. So the overrun is convex, and Newton's method walks to the nearest price at which
// it ends, without passing it.
std::optional<CostGuess> fitCosts(CostGuess guess, const RecordedSearch& search, double allowance) {
    constexpr int kMostSteps = 30;
    const Path path = everyCellOf(search.path);
    if (path.empty()) return std::nullopt;
    double& diagonal = guess.rules.diagonal;
    int steps = 0;
    while (const auto overrun = overrunOf(search, path, guess.rules, allowance)) {
        if (++steps > kMostSteps || std::abs(overrun->slope) < kCostTolerance) return std::nullopt;
        const double root = diagonal - overrun->amount / overrun->slope;
        const double kept = std::clamp(root, guess.lowest, guess.highest);
        if (std::abs(root - kept) > kCostTolerance * kept) return std::nullopt;
        (kept > diagonal ? guess.lowest : guess.highest) = kept;
        diagonal = kept;
    }
    if (steps == 0) return guess;
    for (const double usual : kUsualDiagonals) {
        MovementRules rounder = guess.rules;
        rounder.diagonal = usual * rounder.straight;
        if (rounder.diagonal >= guess.lowest - kCostTolerance &&
            rounder.diagonal <= guess.highest + kCostTolerance &&
            !overrunOf(search, path, rounder, allowance))
            return CostGuess{rounder, guess.lowest, guess.highest};
    }
    return guess;
}

void narrowByRace(CostGuess& guess, const RecordedSearch& race) {
    const auto fitFrom = [&](double diagonal) {
        CostGuess from = guess;
        from.rules.diagonal = diagonal;
        return fitCosts(from, race, 1).value_or(guess);
    };
    const double straight = guess.rules.straight;
    const double lowest = std::min(fitFrom(guess.lowest).lowest, 1.4 * straight);
    guess.highest = std::max(fitFrom(guess.highest).highest, std::numbers::sqrt2 * straight);
    guess.lowest = lowest;
}

} // namespace pathscope::app
