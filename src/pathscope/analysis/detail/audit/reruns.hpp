#pragma once

#include "pathscope/analysis/detail/navmesh/graph_mesh.hpp"
#include "pathscope/analysis/detail/truth/route_pool.hpp"
#include "pathscope/base/detail/progress.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"
#include "pathscope/search/search.hpp"
#include <memory>
#include <optional>

namespace pathscope::detail {

/// Runs pathscope's own search on the queries of an audit, to find the shortest cost and to measure
/// what a change would save.
class Reruns {
public:
    explicit Reruns(std::shared_ptr<RoutePool> routes) : routes_(std::move(routes)) {}

    /// The reruns that follow stop early if this is canceled.
    void watch(const Progress& progress) { progress_ = &progress; }

    const Progress& progress() const { return *progress_; }

    /// Plain A* on this map, so that its expansions can be held against a search's.
    SearchResult run(const std::shared_ptr<const Prepared>& map, Query query);
    /// The same with ties going to the highest G.
    SearchResult runWithHighG(const std::shared_ptr<const Prepared>& map, Query query);
    /// Finds routes in the fastest way, on a grid that suits a RouteFinder.
    const std::shared_ptr<RoutePool>& routes() const { return routes_; }
    /// Null unless the map is a navmesh. The faces that have been worked out are kept.
    GraphMesh* meshOf(const std::shared_ptr<const Prepared>& map);
    /// Of the shortest paths, one with the fewest turns. That takes longer than the rest of an
    /// audit, so it is empty once the searches that asked have made 200,000 expansions.
    Path straightestPath(const Prepared& map, Query query, std::uint64_t expansions);

private:
    const Progress* progress_ = nullptr;
    Search search_;
    /// The last map that runWithHighG was given, and its twin.
    std::shared_ptr<const Prepared> plainMap_;
    std::shared_ptr<const Prepared> highGMap_;
    std::shared_ptr<RoutePool> routes_;
    std::shared_ptr<const Prepared> meshMap_;
    std::optional<GraphMesh> mesh_;
    TrueCosts truth_;
    std::uint64_t expansionsStraightened_ = 0;
};

} // namespace pathscope::detail
