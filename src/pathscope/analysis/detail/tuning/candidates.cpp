#include "pathscope/analysis/detail/tuning/candidates.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/options/algorithm_limits.hpp"
#include "pathscope/search/detail/options/option_table.hpp"

namespace pathscope::detail {

namespace {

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
    for (int count = request.maxLandmarks; count > 0 && 8 * count >= request.maxLandmarks;
         count /= 2) {
        std::uint64_t needed = 0;
        options.landmarks = count;
        for (const TunedLevel& level : levels)
            needed += Landmarks::bytesFor(options, level.grid.data(), level.grid.data().summary());
        if (bytes + needed > std::min(request.memory.bytes / 2, Landmarks::kMaxBytes)) continue;
        bytes += needed;
        list.push_back(options);
    }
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

std::vector<Settings> listCandidates(std::span<const TunedLevel> levels,
                                     const TuningRequest& request) {
    SearchOptions base = withMapDefaults(levels.front().options, levels.front().grid.data());
    std::vector<Algorithm> algorithms{base.algorithm};
    if (request.anyAlgorithm)
        algorithms = {Algorithm::AStar, Algorithm::JumpPoints, Algorithm::Bidirectional};
    const double withinLimit = 1 + request.maxExcess / 100;

    std::vector<Settings> candidates;
    const auto add = [&](const SearchOptions& options) {
        Settings settings = tunableSettings(options, request.anyAlgorithm);
        if (base.stop != StopRule::Expanded) settings.push_back({"stop", "expanded"});
        if (forgetsHeadings(base)) settings.push_back({"turn-state", "heading"});
        candidates.push_back(std::move(settings));
    };
    for (const Algorithm algorithm : algorithms) {
        base.algorithm = algorithm;
        if (!base.usesHeuristic()) {
            add(base);
            continue;
        }
        for (SearchOptions options : listHeuristics(levels, request, base)) {
            const double safe = safeWeight(levels, options);
            // One cheap road makes the safe weight tiny, though most paths never meet it.
            for (const double unit : {safe, safe < 0.6 ? 1.0 : safe})
                for (const double factor :
                     {1.0, withinLimit, 1.02, 1.05, 1.1, 1.15, 1.25, 1.35, 1.5, 1.7, 2.0, 3.0}) {
                    options.weight = roundWeightDown(unit * factor);
                    add(options);
                }
        }
    }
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
