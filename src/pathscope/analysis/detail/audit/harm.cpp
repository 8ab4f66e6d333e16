#include "pathscope/analysis/detail/audit/harm.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/analysis/detail/verdict/percent.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {

std::string searchesIn(std::uint64_t count) {
    return concat(formatCount(count), count == 1 ? " search" : " searches");
}

Harm Harm::of(const Audit& audit, std::uint64_t number) {
    const bool isLonger =
        std::ranges::count(audit.findings, FindingKind::LongerPath, &Finding::kind) > 0 &&
        audit.cost && audit.shortestCost > 0;
    const double excess = isLonger ? excessOver(*audit.cost, *audit.shortestCost) : 0;
    return {audit.hasError(FindingKind::FalseNoPath) ? 1U : 0U,
            audit.hasBadPath ? 1U : 0U,
            isLonger ? 1U : 0U,
            excess,
            excess,
            number};
}

Harm& Harm::operator+=(const Harm& other) {
    missedRoutes += other.missedRoutes;
    badPaths += other.badPaths;
    longPaths += other.longPaths;
    totalExcess += other.totalExcess;
    if (other.largestExcess > largestExcess) {
        largestExcess = other.largestExcess;
        longest = other.longest;
    }
    return *this;
}

std::string Harm::describe() const {
    std::vector<std::string> parts;
    if (missedRoutes > 0) parts.push_back(searchesIn(missedRoutes) + " wrongly found no path");
    if (badPaths > 0)
        parts.push_back(searchesIn(badPaths) +
                        " gave a path that cannot be walked from the start to the goal");
    if (longPaths > 0)
        parts.push_back(
            concat(searchesIn(longPaths), " gave a path longer than the shortest, by ",
                   longPaths > 1 ? formatPercent(totalExcess / static_cast<double>(longPaths), 1) +
                                       " on average and at most "
                                 : "",
                   formatPercent(largestExcess, 1)));
    return join(parts, "; ");
}

} // namespace pathscope::detail
