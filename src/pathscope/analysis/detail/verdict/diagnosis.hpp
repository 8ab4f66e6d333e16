#pragma once

#include "pathscope/analysis/detail/findings/finding.hpp"
#include "pathscope/analysis/detail/navmesh/pulled_path.hpp"
#include "pathscope/analysis/detail/truth/heuristic_check.hpp"
#include "pathscope/analysis/detail/verdict/profile.hpp"
#include "pathscope/search/detail/heuristics/estimator.hpp"
#include "pathscope/search/detail/prepared.hpp"

namespace pathscope::detail {

/// One query under one configuration, against the ground truth.
struct Diagnosis {
    std::shared_ptr<const Prepared> map;
    Query query;
    Estimator estimator;
    TrueCosts truth;
    Regions regions;
    std::vector<std::uint16_t> clearance;

    SearchResult result;
    std::optional<double> shortestCost;
    Path shortestPath;
    HeuristicCheck heuristic;
    Profile profile;
    /// On a navmesh, the path pulled tight, and any shorter one through another corridor.
    std::optional<MeshPaths> mesh;
    /// Whether the algorithm finds a shortest path on this map when its heuristic is good.
    bool seeksShortest = true;
    /// The likely root cause comes first. Empty for an all-clear, or a blocked start or goal.
    std::vector<Finding> findings;

    /// How much more the path costs than the shortest, in percent.
    double excess() const {
        return shortestCost && result.found() ? excessOver(result.cost, *shortestCost) : 0;
    }
    /// Under a turn cost, the way on costs least with no heading.
    std::optional<double> remainingFrom(Cell cell, Heading heading = {}) const {
        const bool mayTurn = heading && map->space->layers() > 1 && map->grid->contains(cell);
        const auto remaining =
            mayTurn ? truth.from(map->space->nodeAt(cell, layerOf(heading))) : truth.from(cell);
        return remaining ? std::optional(map->scale.toCost(*remaining)) : std::nullopt;
    }
    double estimateAt(Cell cell) const { return map->scale.toCost(estimator(cell)); }
    bool hasErrors() const { return detail::hasErrors(findings); }
    /// How the path compares with the shortest, in a sentence.
    std::string describePath() const;
    /// Points to tuning if the search does much work for its path, and is otherwise empty.
    std::string describeExpense() const;
};

/// Works out the figures, and gives no findings. Fails if it is canceled or runs out of memory. The
/// tables of `earlier` are shared where they hold.
Result<Diagnosis> measureQuery(const Grid& grid, const SearchOptions& options, Query query,
                               Progress& progress, const Prepared* earlier = nullptr);

/// The same with the verdict, which is the audit of a record of this search.
Result<Diagnosis> diagnose(const Grid& grid, const SearchOptions& options, Query query,
                           Progress& progress, const Prepared* earlier = nullptr);

} // namespace pathscope::detail
