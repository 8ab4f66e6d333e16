#pragma once

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/base/detail/progress.hpp"
#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/search/search.hpp"
#include "pathscope/trace/detail/trace.hpp"

namespace pathscope::detail {

/// Why a cell was expanded: its F was below the shortest cost, equal to it, or neither.
enum class Work : std::uint8_t { Forced, Tie, Rest };

/// Without a path, every expansion is forced.
constexpr Work classifyWork(double f, std::optional<double> shortest) {
    if (!shortest || excessOver(*shortest, f) > 0) return Work::Forced;
    return excessOver(f, *shortest) > 0 ? Work::Rest : Work::Tie;
}

struct Profile {
    /// The number of expansions of each kind of Work.
    std::array<std::uint64_t, 3> expansions{};
    std::uint64_t pushes = 0;
    std::uint64_t improvements = 0;
    std::uint64_t reopenings = 0;
    std::uint64_t peakOpen = 0;
    std::size_t memoryBytes = 0;
    /// The search's time with warm memory, and without recording.
    double seconds = 0;
    /// The cell of least F that was still open at the end, other than the goal.
    std::optional<Cell> bestOpenCell;
    double bestOpenF = 0;

    std::uint64_t count(Work work) const { return expansions[static_cast<std::size_t>(work)]; }
    std::uint64_t framesAt(double millisecondsEach) const;
};

/// The part of a profile that a trace alone can tell.
Profile profileOf(const Trace& trace, std::optional<double> seconds);
/// Runs a query to its end, unless that is canceled; the status is then Running.
SearchResult solveQuery(Search& search, const PreparedMap& map, Query query,
                        const Progress& progress);
Profile profileQuery(Search& search, const PreparedMap& map, Query query,
                     std::optional<double> shortest, Progress& progress);

} // namespace pathscope::detail
