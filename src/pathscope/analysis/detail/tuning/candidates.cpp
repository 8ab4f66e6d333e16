#include "pathscope/analysis/detail/tuning/candidates.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/heuristics/safe_heuristic.hpp"
#include "pathscope/search/detail/options/option_table.hpp"

namespace pathscope::detail {

namespace {

std::uint64_t tableBytesOn(std::span<const TunedLevel> levels, SearchOptions options,
                           Algorithm algorithm) {
    options.algorithm = algorithm;
    std::uint64_t bytes = 0;
    for (const TunedLevel& level : levels) bytes += tableBytesFor(level.grid, options);
    return bytes;
}

std::vector<SearchOptions> listHeuristics(std::span<const TunedLevel> levels,
                                          const TuningRequest& request, SearchOptions options) {
    std::vector<SearchOptions> list;
    if (options.namedHeuristic() == Heuristic::Custom) list.push_back(options);
    std::vector heuristics{Heuristic::Octile, Heuristic::Manhattan, Heuristic::Euclidean,
                           Heuristic::Chebyshev};
    // On hexes a diagonal offset costs a straight step, so octile is Chebyshev.
    if (options.movement.hex != HexLayout::None) heuristics.front() = Heuristic::Hex;
    const auto needsLinks = [](const TunedLevel& level) {
        return shortestPathOptions(level.options, level.grid.data()).heuristic == Heuristic::Links;
    };
    if (std::ranges::any_of(levels, needsLinks)) heuristics.push_back(Heuristic::Links);
    for (const Heuristic heuristic : heuristics) {
        options.heuristic = heuristic;
        list.push_back(options);
    }
    options.heuristic = Heuristic::Landmarks;
    std::uint64_t bytes = 0;
    const auto add = [&](int count) {
        options.landmarks = count;
        const std::uint64_t needed = tableBytesOn(levels, options, options.algorithm);
        if (needed > request.maxTableBytes || bytes + needed > Landmarks::kMaxBytes ||
            !MemoryBudget{request.memory.leftAfter(request.memory.bytes / 4 + bytes)}.besideTables(
                levels.front().grid, options) ||
            bytes + needed > request.memory.bytes / 2)
            return false;
        bytes += needed;
        list.push_back(options);
        return true;
    };
    // Jump point search has rows only at corners, where fewer landmarks save little.
    int wanted = options.algorithm == Algorithm::JumpPoints ? 2 : 4;
    for (int count = request.maxLandmarks;
         count > 0 && 8 * count >= request.maxLandmarks && wanted > 0; count /= 2)
        if (add(count) || (count >= 32 && add(count * 3 / 4))) --wanted;
    return list;
}

/// The weight at which a heuristic is safe on every level.
double safeWeight(std::span<const TunedLevel> levels, SearchOptions options) {
    if (options.namedHeuristic() == Heuristic::Custom) return 1;
    double weight = kMaxWeight;
    for (const TunedLevel& level : levels) {
        options.movement = level.options.movement;
        options.edges = level.options.edges;
        options.offset = level.options.offset;
        weight = std::min(weight, provablyConsistentWeight(options, level.grid.data()));
    }
    return weight;
}

} // namespace

Settings tunableSettings(const SearchOptions& options, bool withAlgorithm) {
    Settings settings;
    const auto add = [&](const char* name) {
        if (std::string value = optionValue(options, name); !value.empty())
            settings.push_back({name, std::move(value)});
    };
    if (withAlgorithm) add("algorithm");
    add(options.namedHeuristic() == Heuristic::Custom ? "formula" : "heuristic");
    add("landmarks");
    if (!options.landmarkCells.empty()) add("landmark-cells");
    add("weight");
    add("ties");
    return settings;
}

namespace {

/// Adds each heuristic at each of these multiples of its safe weight.
void addCandidates(std::span<const TunedLevel> levels, const TuningRequest& request,
                   Algorithm algorithm, bool namesAlgorithm, std::span<const double> factors,
                   std::vector<Settings>& candidates) {
    SearchOptions base = withMapDefaults(levels.front().options, levels.front().grid.data());
    base.algorithm = algorithm;
    if (tableBytesOn(levels, SearchOptions{}, algorithm) >
        std::min(request.maxTableBytes, request.memory.bytes / 4))
        return;
    const auto add = [&](const SearchOptions& options) {
        Settings settings = tunableSettings(options, namesAlgorithm);
        if (base.stop != StopRule::Expanded) settings.push_back({"stop", "expanded"});
        if (forgetsHeadings(base)) settings.push_back({"turn-state", "heading"});
        candidates.push_back(std::move(settings));
    };
    if (!base.usesHeuristic()) return add(base);
    for (SearchOptions options : listHeuristics(levels, request, base)) {
        const double safe = safeWeight(levels, options);
        // One cheap road makes the safe weight tiny, though most paths never meet it.
        for (const double unit : {safe, safe < 0.6 ? 1.0 : safe})
            for (const double factor : factors) {
                options.weight = roundWeightDown(unit * factor);
                add(options);
            }
    }
}

std::array<double, 12> allFactors(const TuningRequest& request) {
    return {1.0, 1 + request.maxExcess / 100, 1.15, 1.02, 1.05, 1.1, 1.25, 1.35, 1.5, 1.7, 2.0,
            3.0};
}

} // namespace

std::vector<Settings> listCandidates(std::span<const TunedLevel> levels,
                                     const TuningRequest& request) {
    std::vector<Algorithm> algorithms{levels.front().options.algorithm};
    if (request.anyAlgorithm)
        algorithms = {Algorithm::AStar, Algorithm::JumpPoints, Algorithm::Bidirectional};
    std::vector<Settings> candidates;
    for (const Algorithm algorithm : algorithms)
        addCandidates(levels, request, algorithm, request.anyAlgorithm, allFactors(request),
                      candidates);
    return candidates;
}

std::vector<Settings> listOtherAlgorithms(std::span<const TunedLevel> levels,
                                          const TuningRequest& request) {
    using enum Algorithm;
    const auto factors = allFactors(request);
    std::vector<Settings> candidates;
    for (const Algorithm algorithm :
         {AStar, JumpPoints, Bidirectional, Greedy, Dijkstra, BreadthFirst}) {
        const std::size_t weights = algorithm == AStar    ? factors.size()
                                    : algorithm == Greedy ? 1
                                                          : 3;
        if (request.anyAlgorithm || algorithm != levels.front().options.algorithm)
            addCandidates(levels, request, algorithm, true, std::span(factors).first(weights),
                          candidates);
    }
    // The quickest open lists break ties by age.
    for (Settings& settings : candidates)
        std::ranges::find(settings, "ties", &Setting::name)->value = "newest";
    return candidates;
}

std::vector<Settings> withEachTieRule(const Settings& candidate) {
    std::vector<Settings> variants;
    for (const Choice& rule : findOption("ties")->choices) {
        variants.push_back(candidate);
        std::ranges::find(variants.back(), "ties", &Setting::name)->value = rule.name;
    }
    return variants;
}

} // namespace pathscope::detail
