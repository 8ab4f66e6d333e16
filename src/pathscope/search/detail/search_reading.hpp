#pragma once

// What a search has found so far, read from its nodes.

#include "pathscope/search/detail/search_state.hpp"
#include "pathscope/search/search.hpp"

namespace pathscope::detail {

CellState stateOf(const SearchState& state, Cell cell);
/// Where both halves of a bidirectional search have seen the cell, the forward one answers.
CellInfo inspectCell(const SearchState& state, Cell cell);
/// The path from where this half of the search began. It is empty for an unseen cell.
Path pathTo(const SearchState& state, Cell cell);
Path foundPath(const SearchState& state);
/// The path to the node that came nearest to the goal.
Path partialPath(const SearchState& state);
Fixed costAlong(const SearchState& state, const Path& path);

} // namespace pathscope::detail
