#pragma once

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/search/options.hpp"

namespace pathscope::detail {

/// Says why, if the algorithm cannot honor these options on this ground.
Result<void> checkAlgorithm(const SearchOptions& options, const TerrainSummary& terrain);

} // namespace pathscope::detail
