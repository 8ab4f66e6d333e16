// A scene or a trace, packed into letters that fit in a link or a web page. docs/sharing.md has the
// format.
#pragma once

#include "app/formats/document.hpp"

namespace pathscope::app {

/// The most that a link or a page may unpack to. Every build can open this much.
inline constexpr std::size_t kMaxSharedBytes = std::size_t{64} << 20U;

/// What is shown besides the scene or the trace itself.
struct SharedView {
    SavedView view;
    bool isPresenting = false;
    bool showsSession = false;
    /// Whether it is somebody's unsaved work, kept across a reload.
    bool isUnsaved = false;
};

Result<std::string> packScene(const Scene& scene, const SharedView& shown);
/// `scene` shows the trace's search with the number `search`.
Result<std::string> packTrace(std::string_view trace, std::size_t search, const Scene& scene,
                              const SharedView& shown);
/// Reads what either of those has packed. It can hold no path, so no other file is read.
Result<Document> unpackShared(std::string_view packed, Reading& reading);

/// The text of a trace file, or an error if that is more than can be packed.
Result<std::string> readTraceToShare(const FilePath& path);

} // namespace pathscope::app
