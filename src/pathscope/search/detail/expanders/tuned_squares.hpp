#pragma once

#include "pathscope/search/detail/search_state.hpp"

namespace pathscope::detail {

/// Runs A*, Dijkstra's algorithm or jump point search on plain squares, with the expander that
/// suits the heuristic, the ground and the open list.
Status resumeOnSquares(SearchState& state, std::uint64_t budget);

} // namespace pathscope::detail
