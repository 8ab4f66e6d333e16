#pragma once

#include "pathscope/overlay/detail/canvas/camera.hpp"
#include "pathscope/workbench/detail/session/search_list.hpp"
#include "pathscope/workbench/detail/session/session_feed.hpp"
#include <optional>
#include <string>
#include <utility>

namespace pathscope::detail {

/// What the user has chosen to see of a play session.
struct SessionState {
    ListRequest list;
    /// The list that the table last drew, and the part of a very long one that it scrolls through.
    ListRequest drawnList;
    std::size_t page = 0;
    /// The chart's left and right edges, in frames. Without them it shows the whole session.
    std::optional<std::pair<double, double>> zoom;
    /// The number of the chosen search. Without one, the first in the list stands out.
    std::optional<std::uint64_t> selected;
    Camera camera;

    /// The search that was last opened in the debugger.
    struct Opened {
        /// The workbench's `history().openedAt()`, which tells whether it is still on show.
        std::uint64_t openedAt = 0;
        std::uint64_t number = 0;
        std::string caption;
        bool isRerun = false;
    };
    std::optional<Opened> opened;
    /// This search waits until the user has decided to discard or keep their edits.
    std::optional<std::pair<SharedSnapshot, std::uint32_t>> waiting;

    bool isShown = false;
    bool isHeld = false;
    bool showsHeat = true;
    bool showsEnds = true;

    /// Lists the searches of these frames, or of all, the slowest first.
    void showFrames(std::optional<FrameRange> frames) {
        list = {};
        list.frames = frames;
        selected.reset();
    }
};

} // namespace pathscope::detail
