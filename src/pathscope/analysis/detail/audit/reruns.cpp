#include "pathscope/analysis/detail/audit/reruns.hpp"

#include "pathscope/analysis/detail/truth/fewest_turns.hpp"
#include "pathscope/analysis/detail/verdict/profile.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include <utility>

namespace pathscope::detail {

SearchResult Reruns::run(const std::shared_ptr<const Prepared>& map, Query query) {
    return solveQuery(search_, PreparedMap(map), query, *progress_);
}

SearchResult Reruns::runWithHighG(const std::shared_ptr<const Prepared>& map, Query query) {
    if (std::exchange(plainMap_, map) != map) {
        auto twin = std::make_shared<Prepared>(*map);
        twin->options.ties = TieRule::HighG;
        twin->levels.reset();
        twin->openList = OpenListKind::General;
        highGMap_ = std::move(twin);
    }
    return run(highGMap_, query);
}

GraphMesh* Reruns::meshOf(const std::shared_ptr<const Prepared>& map) {
    if (std::exchange(meshMap_, map) != map) mesh_ = GraphMesh::of(*map);
    return mesh_ ? &*mesh_ : nullptr;
}

Path Reruns::straightestPath(const Prepared& map, Query query, std::uint64_t expansions) {
    constexpr std::uint64_t kMostExpansions = 200'000;
    if (expansionsStraightened_ > kMostExpansions || !truth_.aim(map.space, query)) return {};
    expansionsStraightened_ += expansions;
    return fewestTurnsPath(map, truth_, query);
}

} // namespace pathscope::detail
