// The part of the Auditor that has the routes of waiting searches found before they are needed.
#include "pathscope/analysis/detail/audit/audit.hpp"

#include <algorithm>
#include <vector>

namespace pathscope::detail {

namespace {

/// Whether findShortestCost() is likely to ask for the route from the search's start to its goal.
bool willNeedRoute(const RecordedSearch& search) {
    return search.events.empty() && search.claimsPath() && search.goalRadius == 0 &&
           search.options.agentSize == 1 && RouteFinder::suits(*search.grid);
}

bool sharesBaseAndRules(const RecordedSearch& a, const RecordedSearch& b) {
    return a.grid == b.grid && a.declared == b.declared && isSameWorld(a.options, b.options) &&
           a.options.origin == b.options.origin && a.options.offset == b.options.offset;
}

} // namespace

std::size_t Auditor::lookAhead(const std::deque<SharedRecording>& waiting,
                               const Progress& progress) {
    RoutePool& routes = *examiner_.routes();
    const std::size_t batch = std::min(routes.beginBatch(), waiting.size());
    // Under these readings, the world differs from search to search.
    if (reading().freesEnds || reading().wrapsX || reading().wrapsY || reading().agentSize > 1)
        return batch;
    // Until the reading is chosen the rules may change, so no table is made for later searches.
    const std::size_t known = samplesWhenChosen_ == 0 ? batch : waiting.size();

    std::vector<bool> isTaken(known);
    for (std::size_t first = 0; first < batch; ++first) {
        if (isTaken[first] || !willNeedRoute(*waiting[first])) continue;
        const RecordedSearch read = reading().appliedTo(*waiting[first]);
        const Coordinates coordinates = read.coordinates();
        std::vector<RouteQuery> coming;
        std::size_t count = 0;
        for (std::size_t index = first; index < known; ++index) {
            const RecordedSearch& search = *waiting[index];
            if (!sharesBaseAndRules(search, *waiting[first]) || !willNeedRoute(search)) continue;
            isTaken[index] = true;
            count += index < batch ? 1U : 0U;
            coming.push_back({MapState::of(search),
                              {coordinates.toGrid(search.start), coordinates.toGrid(search.goal)}});
        }
        SearchOptions rules = worldOf(read.options);
        rules.movement = rulesOf(read);
        routes.findAhead(rules, coming, count, progress);
    }
    return batch;
}

} // namespace pathscope::detail
