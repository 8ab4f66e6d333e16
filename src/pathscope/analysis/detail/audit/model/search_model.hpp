#pragma once

#include "pathscope/analysis/detail/audit/model/heuristic_fit.hpp"
#include "pathscope/analysis/detail/audit/readings/reading.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include <optional>
#include <string>

namespace pathscope::detail {

/// What the events show of the program that wrote them.
struct SearchModel {
    /// The world, the order of the neighbors and the tie rule. The heuristic is in `heuristic`.
    SearchOptions options;
    bool isGraph = false;
    /// Whether there were events, and the rules explain every step of them.
    bool hasEvents = false;
    bool rulesFit = true;
    bool hasTerrain = false;
    bool isBackward = false;
    bool knowsTies = false;
    std::optional<HeuristicFit> heuristic;
    /// The cost of one step, or of one unit of length on a graph.
    double unit = 1;
    StepRules steps = StepRules::Map;
    /// Whether its path was priced by the rules in `options`, though its steps were not.
    bool pricesPath = false;
    /// The innocent readings that were taken, each as a sentence without its period.
    std::vector<std::string> readings = {};

    /// "8 directions, 10/14, never cuts corners; H is 10 x Manhattan".
    std::string describe() const;
    /// The settings for the rules, the neighbors and the ties.
    Settings ruleSettings() const;
    /// The settings that give the same H, if there are any.
    std::optional<Settings> heuristicSettings() const;
    /// The settings that make pathscope's own search do as the program does. It is empty if none
    /// fit.
    std::optional<Settings> settings() const;
};

/// The rules of movement in a few words: "8 directions, 10/14, never cuts corners".
std::string describeRules(const MovementRules& rules, bool hasTerrain);

/// The cost of one straight step or, on a graph, what its edges usually cost for a unit of length.
double unitCostOf(const Grid& grid, const MovementRules& rules);

/// The tie rules that every choice among equal F's agrees with, as one bit for each TieRule. Only
/// the first steps are read.
unsigned tieRulesThatFit(const RecordedSearch& search, const SearchHistory& history);
inline constexpr unsigned kEveryTieRule = 31;

/// Turns offsets in the user's coordinates into the order of the `neighbors` option.
NeighborOrder neighborOrderOf(std::span<const Cell> offsets, const SearchOptions& options);

} // namespace pathscope::detail
