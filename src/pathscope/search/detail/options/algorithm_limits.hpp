#pragma once

#include "pathscope/base/result.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/search/options.hpp"

namespace pathscope::detail {

/// Fills in what depends on the map: on a graph, the default heuristic is Euclidean.
SearchOptions withMapDefaults(SearchOptions options, const GridData& grid);

/// Whether the map is square cells under the plain rules, which the tuned expanders are written
/// for.
bool isPlainGrid(const SearchOptions& options, const GridData& grid, const TerrainSummary& terrain);

/// Says why, if these rules make no sense together or on this map.
Result<void> checkWorld(const SearchOptions& options, const GridData& grid,
                        const TerrainSummary& terrain);

/// Says why, if the algorithm cannot honor these options on this map.
Result<void> checkAlgorithm(const SearchOptions& options, const GridData& grid,
                            const TerrainSummary& terrain);

} // namespace pathscope::detail
