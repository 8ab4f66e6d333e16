#pragma once

#include "app/formats/document.hpp"
#include "pathscope/workbench/detail/session/play_session.hpp"

namespace pathscope::app {

/// Reads a trace for the session view. With `follows`, it then waits for what the game appends.
SessionStream streamOfTrace(const SessionFile& file, bool follows);

} // namespace pathscope::app
