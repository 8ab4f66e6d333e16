#include "pathscope/analysis/detail/verdict/fixes.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/algorithm_limits.hpp"
#include "pathscope/search/detail/options/option_table.hpp"

namespace pathscope::detail {

namespace {

SearchOptions withSafeHeuristic(SearchOptions options, const GridData& grid) {
    const SearchOptions shortest = shortestPathOptions(options, grid);
    if (!options.usesHeuristic() || !algorithmSeeksShortest(options, grid))
        options.algorithm = Algorithm::AStar;
    const bool knowsWalls = options.namedHeuristic() == Heuristic::Landmarks ||
                            options.namedHeuristic() == Heuristic::Perfect;
    if (!knowsWalls) options.heuristic = shortest.chosenHeuristic();
    options.weight = knowsWalls ? 1 : roundWeightDown(shortest.weight);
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

} // namespace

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

std::vector<Fix> heuristicFixes(const Diagnosis& diagnosis) {
    std::vector<Fix> fixes{safeHeuristicFix(diagnosis)};
    if (auto fix = safeWeightFix(diagnosis);
        fix && fix->label != fixes[0].label && diagnosis.heuristic.overestimatedCells > 0)
        fixes.push_back(*std::move(fix));
    return fixes;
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
