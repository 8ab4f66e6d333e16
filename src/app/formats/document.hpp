#pragma once

#include "app/formats/levels/load_options.hpp"
#include "pathscope/workbench/detail/coloring.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::app {

/// The state of the view that a scene file stores.
struct SavedView {
    struct Camera {
        double x = 0;
        double y = 0;
        double cellSize = 1;
    };

    Step step = 0;
    Coloring coloring = Coloring::State;
    /// Without a camera, the map is fitted to the window.
    std::optional<Camera> camera;
    bool labels = true;
    bool arrows = true;
    bool shortest = false;
    bool smoothed = false;
    bool tree = false;
    float artShare = 0.7F;
    /// Whether the file keeps the level's art, which a link and a draft are too small or hasty for.
    bool holdsArt = false;

    static constexpr std::array<std::pair<const char*, bool SavedView::*>, 5> kSwitches = {
        {{"labels", &SavedView::labels},
         {"arrows", &SavedView::arrows},
         {"shortest", &SavedView::shortest},
         {"smoothed", &SavedView::smoothed},
         {"tree", &SavedView::tree}}};
};

/// A trace that is read as a stream: one with frames, or a large or packed one of several searches.
struct SessionFile {
    FilePath path;
    /// The flags that replace the rules in its headers.
    Settings settings = {};
    /// The number of the search that the document's scene shows.
    std::size_t shown = 0;
};

/// A larger trace is never read whole.
inline constexpr std::uintmax_t kLargestWholeTrace = std::uintmax_t{16} << 20U;

/// The contents of any file that pathscope opens: a map, a scenario, a scene or a trace.
struct Document {
    Scene scene;
    bool hasStart = false;
    bool hasGoal = false;
    /// Whether the file says anything about the search options.
    bool hasRules = false;
    /// Only a scene file, a link and a web page have a view.
    std::optional<SavedView> view = {};
    /// Only a trace has recorded searches. `scene` is made from the first of them.
    std::vector<SharedRecording> searches = {};
    /// If this is set, `searches` may hold only the one that is shown.
    std::optional<SessionFile> session = {};
    /// Only a link, a web page or a built-in example sets these.
    bool isPresenting = false;
    bool showsSession = false;
    bool isUnsaved = false;
};

/// Detects the format from the content. Paths in the content are relative to `folder`.
Result<Document> readDocument(std::string_view bytes, const FilePath& folder,
                              const LoadOptions& options, Reading& reading);
Result<Document> readWholeTrace(std::string_view text, Reading& reading);
/// Errors name the file.
Result<Document> loadDocument(const FilePath& path, const LoadOptions& options,
                              Reading* reading = nullptr);
/// As loadDocument, but never reads the file as a scenario.
Result<Document> loadMap(const FilePath& path, const LoadOptions& options,
                         Reading* reading = nullptr);

/// Command-line values that replace the file's own. Places are as the user typed them.
struct Overrides {
    Settings settings;
    std::optional<std::string> start;
    std::optional<std::string> goal;
    /// If any comparisons are given, they replace all of the file's.
    std::vector<Settings> comparisons = {};
    /// The index of the search to show, if the file is a trace.
    std::size_t search = 0;
    /// Whether tile types may stay unclear, because a window will ask about them.
    bool mayAsk = false;
};

/// Fails on an edge that the flags give and that has no place on the map or an end in a wall, and
/// on tile types whose meaning is still not clear.
Result<void> applyOverrides(Document& document, const Overrides& overrides);
/// A copy of the search whose header has the overriding rules. The origin is never overridden.
SharedRecording withOverrides(const SharedRecording& search, const Overrides& overrides);
/// Picks a start or a goal where the file has none, since a scene needs both.
void chooseMissingEndpoints(Document& document);
/// A scenario's first queries are a step or two long, so this picks the one of median length.
void chooseQueryToWatch(Document& document);

} // namespace pathscope::app
