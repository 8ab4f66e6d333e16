#pragma once

#include "pathscope/overlay/detail/ui.hpp"

#include "app/formats/app_namespace.hpp"

namespace pathscope::app {

/// Shows how to record a game's searches in each language, and copies the recorder.
class RecorderDialog {
public:
    void open() { opening_ = true; }
    /// Returns whether the user wants to open a trace.
    bool draw(Ui& ui);

private:
    std::size_t language_ = 0;
    std::string note_;
    bool opening_ = false;
};

} // namespace pathscope::app
