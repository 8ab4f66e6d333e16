#pragma once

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
    /// The reruns that follow stop early if this is canceled.
    void watch(const Progress& progress) { progress_ = &progress; }

    /// The result is valid until the next rerun.
    const Search& run(const std::shared_ptr<const Prepared>& map, Query query);
    /// The same with ties going to the highest G.
    const Search& runWithHighG(const std::shared_ptr<const Prepared>& map, Query query);

    /// Of the shortest paths, one with the fewest turns. That takes longer than the rest of an
    /// audit, so it is empty once the searches that asked have made 200,000 expansions.
    Path straightestPath(const Prepared& map, Query query, std::uint64_t expansions);

private:
    const Progress* progress_ = nullptr;
    Search search_;
    /// The last map that runWithHighG was given, and its twin.
    std::shared_ptr<const Prepared> plainMap_;
    std::shared_ptr<const Prepared> highGMap_;
    TrueCosts truth_;
    std::uint64_t expansionsStraightened_ = 0;
};

} // namespace pathscope::detail
