#pragma once

#include "pathscope/analysis/detail/findings/finding.hpp"
#include "pathscope/base/detail/progress.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include <optional>

namespace pathscope::detail {

/// Names the gap, step or T-junction of a navmesh that decides a query: one that is not joined and
/// keeps the goal away, or one that the path depends on and that some engines do not cross.
std::optional<Finding> findDecidingSeam(const Prepared& map, Query query, const Progress& progress);

} // namespace pathscope::detail
