#pragma once

#include "pathscope/search/detail/options/option_table.hpp"
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pathscope::detail {

/// Reads "X,Y X,Y COST" or "X,Y X,Y blocked". On a graph the places are ids, quoted where they hold
/// a space.
Result<Edge> parseEdge(std::string_view text);
std::string formatEdge(const Edge& edge);
/// Writes a list as the `edges` option takes it.
std::string formatEdges(std::span<const Edge> edges);

std::size_t hashOfEdges(std::span<const Edge> edges);

/// A copy that is cheap however many edges there are, for work that is done in every frame. It
/// keeps the first edge, so it still tells whether there are any.
SearchOptions withFirstEdgeOnly(const SearchOptions& options);

} // namespace pathscope::detail
