#pragma once

#include "pathscope/grid/detail/text/cell_text.hpp"

namespace pathscope::app {

// The app ships with the library, so it may use the internals that games may not.
using namespace detail;

} // namespace pathscope::app
