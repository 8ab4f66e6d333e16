#include "pathscope/analysis/detail/verdict/fixes.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::detail {

namespace {

SearchOptions withSafeHeuristic(SearchOptions options, const GridData& grid) {
    const SearchOptions shortest = shortestPathOptions(options, grid);
    if (!options.usesHeuristic() || !algorithmSeeksShortest(options, grid))
        options.algorithm = Algorithm::AStar;
    const bool knowsWalls = options.namedHeuristic() == Heuristic::Landmarks ||
                            options.namedHeuristic() == Heuristic::Perfect;
    const bool isSafeAlready = knowsWalls || (!options.heuristic && !options.customHeuristic);
    if (!isSafeAlready) options.heuristic = shortest.chosenHeuristic();
    options.weight = isSafeAlready ? 1 : roundWeightDown(shortest.weight);
    options.stop = StopRule::Expanded;
    return options;
}

Fix fixTo(const Diagnosis& diagnosis, std::string label, SearchOptions options,
          std::string_view promise) {
    options.maxExpansions.reset();
    if (options.movement.turnCost > 0) options.turnState = TurnState::Heading;
    Settings settings = differences(diagnosis.map->options, options);
    return {std::move(label),
            concat(settings.empty() ? "" : concat("Sets ", formatFlags(settings), ". "), promise),
            std::move(settings)};
}

constexpr std::string_view kAlwaysShortest = "Every path on this map is then a shortest one.";

/// Switches to the strongest closed-form heuristic that is safe for every goal.
Fix safeHeuristicFix(const Diagnosis& diagnosis) {
    const SearchOptions safe = withSafeHeuristic(diagnosis.map->options, *diagnosis.map->grid);
    if (safe.algorithm != diagnosis.map->options.algorithm)
        return fixTo(diagnosis, "Use A*", safe, kAlwaysShortest);
    const bool keepsHeuristic = safe.chosenHeuristic() == diagnosis.map->options.chosenHeuristic();
    const std::string name =
        safe.chosenHeuristic() == Heuristic::Octile || safe.chosenHeuristic() == Heuristic::Hex
            ? lowercase(valueLabel(safe, "heuristic"))
            : valueLabel(safe, "heuristic");
    if (safe.chosenHeuristic() == Heuristic::Links && !keepsHeuristic)
        return fixTo(diagnosis, "Know the links", safe, kAlwaysShortest);
    return fixTo(diagnosis, keepsHeuristic ? concat("Weight ", safe.weight) : "Use " + name, safe,
                 kAlwaysShortest);
}

/// Keeps the heuristic, at the largest weight that is safe for this goal.
std::optional<Fix> safeWeightFix(const Diagnosis& diagnosis) {
    SearchOptions options = diagnosis.map->options;
    options.weight = roundWeightDown(diagnosis.heuristic.largestSafeWeight.value_or(0));
    // The limit was measured toward the goal, and for cells that are expanded one by one.
    if (options.weight == 0 || options.algorithm != Algorithm::AStar) return std::nullopt;
    options.stop = StopRule::Expanded;
    options.reopen =
        options.reopen ||
        excessOver(options.weight,
                   diagnosis.heuristic.largestConsistentWeight.value_or(kMaxWeight)) > 0;
    return fixTo(diagnosis, concat("Weight ", options.weight), options,
                 "Every path to this goal is then a shortest one.");
}

/// `first`, and a safe weight if H overestimates and that is another change.
std::vector<Fix> withSafeWeight(const Diagnosis& diagnosis, const Fix& first) {
    std::vector<Fix> fixes{first};
    const auto weighted =
        diagnosis.heuristic.overestimatedCells > 0 ? safeWeightFix(diagnosis) : std::nullopt;
    const auto after = [&](const Fix& fix) {
        const SearchOptions options = *withSettings(diagnosis.map->options, fix.settings);
        return std::pair(options.chosenHeuristic(), options.weight);
    };
    if (weighted && after(*weighted) != after(first)) fixes.push_back(*weighted);
    return fixes;
}

Fix tinyTurnCostFix(const Diagnosis& diagnosis) {
    // The turn cost is a power of ten that is at most a thousandth of a step.
    SearchOptions turning = diagnosis.map->options;
    const double step = turning.movement.straight * std::min(diagnosis.map->terrain.cheapest, 1.0);
    std::uint32_t decimals = 0;
    while (step * powerOfTen(decimals) < 1000) ++decimals;
    turning.movement.turnCost = 1 / powerOfTen(decimals);
    Fix fix = fixWith(diagnosis, "Add a tiny turn cost", turning);
    fix.help += " The search keeps a G for each heading, which takes more time and memory.";
    return fix;
}

} // namespace

std::vector<Fix> fixesFor(const Diagnosis& diagnosis, const Finding& finding) {
    using enum FindingKind;
    const HeuristicCheck& check = diagnosis.heuristic;
    SearchOptions wanted = diagnosis.map->options;
    switch (finding.kind) {
    case EarlyStop: return {fixWith(diagnosis, "Stop when taken", wanted)};
    case OneStateACell: return {fixWith(diagnosis, "Keep a G for each heading", wanted)};
    case Zigzag: return {tinyTurnCostFix(diagnosis)};
    case TieFlood:
        wanted.ties = TieRule::HighG;
        return {fixWith(diagnosis, valueLabel(wanted, "ties"), wanted)};
    case LinkShortcut:
        wanted.heuristic = Heuristic::Links;
        wanted.weight = 1;
        return withSafeWeight(diagnosis, fixWith(diagnosis, "Know the links", wanted));
    case LongerPath:
        // Where H is safe, the one fix is to mend whatever else a shortest path needs.
        if (check.overestimatedCells + check.inconsistentEdges == 0 && diagnosis.seeksShortest)
            return {fixWith(diagnosis, "Make it shortest", wanted)};
        [[fallthrough]];
    case Overestimate:
    case CheapTerrain: return withSafeWeight(diagnosis, safeHeuristicFix(diagnosis));
    default: return {safeHeuristicFix(diagnosis)};
    }
}

Fix fixWith(const Diagnosis& diagnosis, std::string label, const SearchOptions& wanted) {
    SearchOptions options = wanted;
    options.stop = StopRule::Expanded;
    if (options.movement.turnCost > 0) options.turnState = TurnState::Heading;
    // A smaller agent may stand on ground that this one cannot.
    const Prepared& map = *diagnosis.map;
    const GridData& grid = options.agentSize < map.options.agentSize ? *map.source : *map.grid;
    if (!checkAlgorithm(options, grid, grid.summary())) options.algorithm = Algorithm::AStar;
    if (!promisesShortestPath(options, grid)) options = withSafeHeuristic(options, grid);
    return fixTo(diagnosis, std::move(label), options, kAlwaysShortest);
}

} // namespace pathscope::detail
