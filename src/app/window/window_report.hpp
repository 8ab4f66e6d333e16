#pragma once

#include "app/window/main_window.hpp"
#include "app/window/window_options.hpp"

namespace pathscope::app {

struct FrameStatistics {
    std::uint64_t frames = 0;
    /// The times of the latest frames only, so that a window left open does not grow.
    std::vector<double> milliseconds;
    std::uint64_t uploadedTexels = 0;
    double slowest = 0;

    void add(double frameMilliseconds);
    double median() const;
};

/// What the window prints when it closes.
std::string windowReport(MainWindow& window, const FrameStatistics& statistics,
                         const WindowOptions& options);

} // namespace pathscope::app
