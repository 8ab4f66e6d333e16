#pragma once

#include "pathscope/analysis/detail/findings/finding.hpp"

namespace pathscope::detail {

/// A trace without events may come from somebody who only calls a pathfinder. This replaces a fix
/// for the search's loop with one that they can carry out.
void adviseCaller(Finding& finding);

} // namespace pathscope::detail
