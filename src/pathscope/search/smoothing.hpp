#pragma once

#include "pathscope/search/search.hpp"

namespace pathscope {

/// The few cells of a path that an agent must visit, walking straight from each to the next. On a
/// shortcut the agent's whole square stays clear of walls, and its position stays off ground that
/// costs more than the cheapest on the stretch that it replaces. On hexes, on a graph and with
/// edges, the path is returned as it is.
Path smoothPath(const PreparedMap& map, const Path& path);

} // namespace pathscope
