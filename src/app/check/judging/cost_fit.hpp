#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <optional>
#include <vector>

namespace pathscope::app {

/// A guess at what a program's steps cost, which its paths alone do not say.
struct CostGuess {
    MovementRules rules;
    /// The least and the most that a diagonal may still cost.
    double lowest = 0;
    double highest = 0;
};

/// Every way of pricing steps that the declared rules leave open, the most usual first.
std::vector<CostGuess> possibleCosts(const MovementRules& rules, DeclaredRules declared,
                                     bool hasTerrain, bool allowsCostlyDiagonals);

/// Moves the price of a diagonal, within its limits, until the search's path costs at most
/// `allowance` times the shortest. Returns nothing if no price does that.
std::optional<CostGuess> fitCosts(CostGuess guess, const RecordedSearch& search, double allowance);

/// Narrows the limits to the prices at which this path is shortest. Since the program may have a
/// bug, the usual prices always stay within them.
void narrowByRace(CostGuess& guess, const RecordedSearch& race);

} // namespace pathscope::app
