// Saves what the window shows, with the trace behind it: as a scene file, or packed into letters
// for a link or a web page. docs/formats.md has the format.
#pragma once

#include "app/formats/document.hpp"

namespace pathscope::app {

/// What is shown besides the scene or the trace itself.
struct SharedView {
    /// Without a view, a trace opens as its file does, on the worst finding.
    std::optional<SavedView> view;
    bool isPresenting = false;
    /// Whether it is somebody's unsaved work, kept across a reload.
    bool isUnsaved = false;
    /// Whether it is kept for the same browser, and not sent to somebody else.
    bool isOwn = false;
};

struct SavedWork {
    std::string text;
    /// Whether it holds no more of its trace than the search on show.
    bool leavesSearchesOut = false;

    /// A sentence to end a message with, or nothing.
    const char* caveat() const {
        return leavesSearchesOut ? " The trace's other searches are left out, because it is too "
                                   "large or has changed."
                                 : "";
    }
};

Result<SavedWork> saveAsSceneFile(const Scene& scene, const SavedView& view,
                                  const std::optional<TraceInput>& trace);
/// The whole trace goes in only if all then takes at most `mostLetters`.
Result<SavedWork> saveAsLetters(const Scene& scene, const SharedView& shown,
                                const std::optional<TraceInput>& trace,
                                std::size_t mostLetters = SIZE_MAX);
/// Reads such letters. They can hold no path, so no other file is read.
Result<Document> unpackShared(std::string_view packed, Reading& reading);

} // namespace pathscope::app
