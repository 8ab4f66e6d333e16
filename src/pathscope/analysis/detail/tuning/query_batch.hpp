#pragma once

#include "pathscope/analysis/detail/stopwatch.hpp"
#include "pathscope/base/detail/progress.hpp"
#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/search.hpp"

namespace pathscope::detail {

struct QueryOutcome {
    Status status = Status::NotStarted;
    double cost = 0;
    /// How much more the path costs than the shortest, in percent.
    double excess = 0;
    std::uint64_t expanded = 0;
    double seconds = 0;

    bool wasSkipped() const {
        return status == Status::StartBlocked || status == Status::GoalBlocked;
    }
};

/// The work of these queries, counted in expansions.
double effortOf(std::span<const QueryOutcome> outcomes);
/// The time is one reading of the clock.
QueryOutcome timeQuery(Search& search, const PreparedMap& map, Query query,
                       TimeSource clock = steadySeconds);
/// Whether the query has a route, and what the shortest costs.
QueryOutcome trueOutcome(TrueCosts& truth, const Prepared& map, Query query);

/// Returns the error, if this outcome ends the whole batch: a lack of memory, or a bad estimate.
std::optional<Error> fatalErrorOf(const QueryOutcome& outcome, const PreparedMap& map, Query query);
/// How often each cell is expanded, over all the queries.
std::vector<std::uint32_t> sumExpansions(const PreparedMap& map, std::span<const Query> queries,
                                         unsigned threads, Progress& progress);

/// Runs every query. Apart from the times, the outcomes do not depend on the number of threads.
Result<std::vector<QueryOutcome>> runQueries(const Grid& grid, const SearchOptions& options,
                                             std::span<const Query> queries, unsigned threads,
                                             Progress& progress);

/// Pairs of different cells that can reach each other, the same for one seed on every platform.
Result<std::vector<Query>> randomQueries(const Grid& grid, const SearchOptions& options,
                                         std::size_t count, std::uint64_t seed);

struct Spread {
    double mean = 0;
    double median = 0;
    double percentile95 = 0;
    double worst = 0;

    static Spread of(std::vector<double> values);
};

} // namespace pathscope::detail
