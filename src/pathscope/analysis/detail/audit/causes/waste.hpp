#pragma once

#include "pathscope/analysis/detail/audit/checks/examination.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"
#include "pathscope/search/search.hpp"
#include <memory>

namespace pathscope::detail {

/// Tells why a correct search was slow or looks odd, and measures what a change would save.
class WasteAdvisor {
public:
    /// `own` is pathscope's search of the same query with the strongest safe heuristic, if it was
    /// run.
    void advise(Examination& exam, const Search* own);

private:
    void adviseOnHeuristic(Examination& exam, const Search& own);
    void adviseOnTies(Examination& exam);
    void adviseOnTurns(Examination& exam);

    Search search_;
    /// A map of the audit, and the same with ties going to the highest G.
    std::shared_ptr<const Prepared> tiesSource_;
    std::shared_ptr<const Prepared> tiesMap_;
    TrueCosts truth_;
    /// Looking for a straighter path costs more than the rest of the audit, so a long trace gets it
    /// only for its first searches.
    std::uint64_t expansionsStraightened_ = 0;
};

} // namespace pathscope::detail
