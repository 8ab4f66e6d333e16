#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/analysis/detail/session/session_profile.hpp"
#include <string>

namespace pathscope::app {

/// A session in the trace event format that Perfetto and chrome://tracing open. A trace has no
/// clock, so the frames are laid a sixtieth of a second apart, with each one's searches end to end.
std::string chromeTraceText(const SessionProfile& session);

} // namespace pathscope::app
