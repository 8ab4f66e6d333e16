#include "pathscope/trace/detail/recorder_log.hpp"

#include <optional>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <variant>

namespace pathscope::detail {

void RecorderLog::add(SharedRecording search, std::size_t keep) {
    constexpr std::size_t kMostSearches = 2000;
    constexpr std::size_t kMostSizes = 250'000;
    const auto sizeOf = [](const RecordedSearch& one) {
        return one.events.size() + one.path.size();
    };
    const std::scoped_lock lock(mutex);
    searchSizes_ += sizeOf(*search);
    searches.push_back(std::move(search));
    ++total;
    while (searches.size() > keep &&
           (totalEvents == 0 || searches.size() > kMostSearches || searchSizes_ > kMostSizes)) {
        searchSizes_ -= sizeOf(*searches.front());
        searches.pop_front();
    }
}

void RecorderLog::add(GameEvent event) {
    const std::scoped_lock lock(mutex);
    events.push_back({std::move(event), totalEvents++, total});
    if (events.size() > kMostEvents) forgetOldEvents();
}

/// Forgets the older half, except for its last map, and the last idle of each agent whose search is
/// kept: without that, the agent would look stuck.
void RecorderLog::forgetOldEvents() {
    std::unordered_set<std::string_view> agents;
    for (const SharedRecording& search : searches) agents.insert(search->agent);
    bool needsMap = true;
    std::size_t firstKept = events.size() / 2;
    for (std::size_t i = firstKept; i-- > 0;) {
        const auto& what = events[i].event.what;
        const auto* idle = std::get_if<AgentIdle>(&what);
        const bool matters = idle != nullptr ? agents.erase(idle->agent) > 0
                                             : std::holds_alternative<MapChange>(what) &&
                                                   std::exchange(needsMap, false);
        if (matters) std::swap(events[--firstKept], events[i]);
    }
    events.erase(events.begin(), events.begin() + static_cast<std::ptrdiff_t>(firstKept));
}

} // namespace pathscope::detail
