#include "pathscope/workbench/detail/playback/logged_totals.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace pathscope::detail {

namespace {

/// Among the events at one place that come before `end`, finds the open with the least G for the
/// state that was last expanded there.
const RecordedEvent* bestOpenAmong(const std::vector<const RecordedEvent*>& events,
                                   const RecordedEvent* end) {
    const RecordedEvent* expanded = nullptr;
    for (const RecordedEvent* event : events)
        if (event < end && event->kind == RecordedEvent::Kind::Expand) expanded = event;
    const RecordedEvent* best = nullptr;
    for (const RecordedEvent* event : events)
        if (event < end && event->kind == RecordedEvent::Kind::Open &&
            (expanded == nullptr ||
             (event->state == expanded->state && event->heading == expanded->heading)) &&
            (best == nullptr || event->g < best->g))
            best = event;
    return best;
}

} // namespace

std::vector<double> loggedTotalsOf(const RecordedSearch& search) {
    Path path = search.path;
    std::vector<double> totals(path.size(), std::numeric_limits<double>::quiet_NaN());
    // Neither half of a bidirectional search logs the whole cost.
    if (path.empty() || search.events.empty() ||
        search.options.algorithm == Algorithm::Bidirectional)
        return totals;
    const bool isBackward =
        search.events.front().cell == path.back() && path.front() != path.back();
    if (isBackward) std::ranges::reverse(path);

    std::map<std::pair<int, int>, std::vector<const RecordedEvent*>> eventsAt;
    for (const Cell cell : path) eventsAt.try_emplace({cell.x, cell.y});
    for (const RecordedEvent& event : search.events)
        if (const auto found = eventsAt.find({event.cell.x, event.cell.y}); found != eventsAt.end())
            found->second.push_back(&event);
    const RecordedEvent* end = search.events.data() + search.events.size();
    for (std::size_t i = path.size(); i-- > 0;) {
        const RecordedEvent* open = bestOpenAmong(eventsAt[{path[i].x, path[i].y}], end);
        if (open == nullptr) continue;
        totals[i] = open->g;
        end = open;
    }
    if (!isBackward) return totals;
    std::ranges::reverse(totals);
    const double whole = totals.front();
    for (double& total : totals) total = whole - total;
    return totals;
}

} // namespace pathscope::detail
