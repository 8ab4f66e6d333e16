#pragma once

#include "app/window/window_report.hpp"

namespace pathscope::app {

/// Draws frames until the window closes or the options say that it is done.
Result<FrameStatistics> runFrames(MainWindow& window, const WindowOptions& options);

} // namespace pathscope::app
