#pragma once

#include "pathscope/overlay/detail/canvas/camera.hpp"
#include "pathscope/workbench/detail/session/search_list.hpp"

namespace pathscope::detail {

/// What the user has chosen to see of a play session.
struct SessionState : SessionChoices {
    /// The list that the table last drew, and the part of a very long one that it scrolls through.
    ListRequest drawnList;
    std::size_t page = 0;
    Camera camera;
    bool isHeld = false;
    /// Whether the user has yet to choose what to see of a trace, so that it opens on its worst
    /// finding once it is read.
    bool isUntouched = false;

    /// Lists the searches of these frames, or of all, the slowest first.
    void showFrames(std::optional<FrameRange> frames) {
        list = {};
        list.frames = frames;
        selected.reset();
    }
};

} // namespace pathscope::detail
