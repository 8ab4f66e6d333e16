#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"
#include <span>
#include <vector>

namespace pathscope::detail {

/// A count for each cell of a session's latest level.
struct SessionHeat {
    /// `expansions` has one for each cell. If all are 0, as in a session of paths alone, the routes
    /// over each cell are counted.
    SessionHeat(const SessionProfile& session, std::span<const std::uint32_t> expansions);

    /// Whether the counts are of a map of this size.
    bool covers(const Grid& map) const {
        return size == Cell{map.width(), map.height()} && isGraph == (map.graph() != nullptr);
    }
    const char* noun() const { return countsRoutes ? "route" : "expansion"; }

    std::vector<std::uint32_t> counts;
    std::uint32_t most = 0;
    Cell size;
    bool isGraph = false;
    bool countsRoutes = false;
};

} // namespace pathscope::detail
