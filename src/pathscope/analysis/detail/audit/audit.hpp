#pragma once

#include "pathscope/analysis/detail/audit/event_audit.hpp"

namespace pathscope::detail {

struct Audit {
    /// One for each kind of fault, the likely root cause first.
    std::vector<Finding> findings;
    std::vector<FindingKind> skipped;
    /// Other rules than those declared, under which the search's moves are all right. Often empty.
    std::string fits;
    /// The path's cost, if the path is whole and legal.
    std::optional<double> cost;
    /// The shortest cost is empty without a route, and for a search that gave up or has not ended.
    std::optional<double> shortestCost;

    bool hasErrors() const { return detail::hasErrors(findings); }
};

/// Holds recorded searches against their own rules and the ground truth. One that is kept from
/// search to search reads each map only once.
class Auditor {
public:
    /// Fails if the rules cannot be run on the map, or it is cancelled.
    Result<Audit> audit(const RecordedSearch& search, const Progress& progress);

private:
    Result<std::shared_ptr<const Prepared>> mapFor(const RecordedSearch& search,
                                                   const MovementRules& movement);
    std::string findOtherRules(const RecordedSearch& search, const Progress& progress);

    /// For each size of agent, on the last search's map.
    std::map<int, std::shared_ptr<const Prepared>> lastMaps_;
    QueryTruth truth_;
};

} // namespace pathscope::detail
