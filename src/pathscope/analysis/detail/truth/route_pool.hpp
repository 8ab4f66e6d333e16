#pragma once

#include "pathscope/analysis/detail/truth/route_finder.hpp"
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

namespace pathscope::detail {

/// Finds the shortest routes of searches that wait for their audits, a batch at a time and on
/// several threads, and keeps them until they are asked for.
///
/// Each thread has its own RouteFinder, which follows the map's edits from one of its queries to
/// the next. The first finder chooses the method for all of them, so the routes do not depend on
/// the number of threads.
class RoutePool {
public:
    /// Without a number of threads, it uses all cores.
    explicit RoutePool(MemoryBudget memory = {}, std::optional<unsigned> threads = {})
        : memory_(memory), threads_(threads), finder_(MemoryBudget{memory.bytes / 4}) {}

    /// Forgets the routes of the last batch. Returns how many queries the next should have, so
    /// that it neither takes long nor keeps many routes.
    std::size_t beginBatch();
    /// Finds the first `count` of the queries that are known to come. They have one base, which
    /// suits a RouteFinder.
    void findAhead(const SearchOptions& rules, std::span<const RouteQuery> coming,
                   std::size_t count, const Progress& progress);

    /// Finds the route now, unless it was found ahead.
    SearchResult find(const SearchOptions& rules, const RouteQuery& query,
                      const Progress& progress);
    RouteFinder& finderOn(const MapState& map) {
        finder_.moveTo(map);
        return finder_;
    }
    /// How many threads beside the caller's have found routes on this level.
    std::size_t helperCount() const { return helpers_.size(); }

private:
    /// Routes under one set of rules.
    struct Found {
        SearchOptions rules;
        std::vector<RouteQuery> queries;
        std::vector<SearchResult> routes;
    };

    std::size_t hireHelpers(const SearchOptions& rules, std::size_t count);
    void findTogether(const SearchOptions& rules, std::span<const RouteQuery> coming,
                      std::size_t count, const Progress& progress);

    MemoryBudget memory_;
    std::optional<unsigned> threads_;
    RouteFinder finder_;
    std::deque<RouteFinder> helpers_;
    std::vector<Found> found_;
    /// The expansions of all the routes found ahead, and of each of the latest.
    std::uint64_t expansions_ = 0;
    std::optional<std::uint64_t> expansionsEach_;
};

} // namespace pathscope::detail
