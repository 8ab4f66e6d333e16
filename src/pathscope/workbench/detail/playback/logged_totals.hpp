#pragma once

#include "pathscope/trace/detail/recorded_search.hpp"

#include <vector>

namespace pathscope::detail {

/// The cost from the start to each cell of a search's path, by the G that it logged. It is NaN
/// where the events do not tell.
std::vector<double> loggedTotalsOf(const RecordedSearch& search);

} // namespace pathscope::detail
