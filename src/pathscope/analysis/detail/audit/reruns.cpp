#include "pathscope/analysis/detail/audit/reruns.hpp"

#include "pathscope/analysis/detail/truth/fewest_turns.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include <utility>

namespace pathscope::detail {

const Search& Reruns::run(const std::shared_ptr<const Prepared>& map, Query query) {
    constexpr std::uint64_t kStepsBetweenLooks = 4096;
    search_.start(PreparedMap(map), query.start, query.goal);
    while (search_.resume(kStepsBetweenLooks) == Status::Running && !progress_->isCanceled()) {
    }
    return search_;
}

const Search& Reruns::runWithHighG(const std::shared_ptr<const Prepared>& map, Query query) {
    if (std::exchange(plainMap_, map) != map) {
        auto twin = std::make_shared<Prepared>(*map);
        twin->options.ties = TieRule::HighG;
        twin->levels.reset();
        twin->openList = OpenListKind::General;
        highGMap_ = std::move(twin);
    }
    return run(highGMap_, query);
}

Path Reruns::straightestPath(const Prepared& map, Query query, std::uint64_t expansions) {
    constexpr std::uint64_t kMostExpansions = 200'000;
    if (expansionsStraightened_ > kMostExpansions || !truth_.aim(map.space, query)) return {};
    expansionsStraightened_ += expansions;
    return fewestTurnsPath(map, truth_, query);
}

} // namespace pathscope::detail
