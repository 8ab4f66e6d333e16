#pragma once

#include "app/window/project/project.hpp"

namespace pathscope::app {

/// What the window shows, packed for a link or a web page.
struct PackedView {
    std::string letters;
    /// Whether it holds one search of a trace that has more.
    bool leavesSearchesOut = false;

    /// A sentence to end a message with, or nothing.
    const char* caveat() const {
        return leavesSearchesOut
                   ? " The whole trace is too large, so it holds only the search on show."
                   : "";
    }
};

/// Packs the whole trace if that takes at most `mostLetters`, and otherwise the search on show.
/// With `keepsUnsavedMark`, edits that are not saved are still unsaved when it is opened.
Result<PackedView> packView(const Project& project, const Ui& ui, std::size_t mostLetters,
                            bool keepsUnsavedMark = false);

} // namespace pathscope::app
