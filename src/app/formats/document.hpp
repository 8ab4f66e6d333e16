#pragma once

#include "app/formats/levels/load_options.hpp"
#include "app/formats/traces/trace_file.hpp"
#include "pathscope/workbench/detail/coloring.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"
#include "pathscope/workbench/detail/session/search_list.hpp"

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
    /// The time that the game gives to pathfinding in a frame, in milliseconds.
    std::optional<double> frameBudget = {};
    SessionChoices session = {};
    std::optional<Camera> sessionCamera = {};
    /// Whether searches of the trace had to be left out when it was saved.
    bool isPartial = false;
    /// The speed that the user chose, which only a link or a page keeps.
    std::optional<Speed> speed = {};

    static constexpr std::array<std::pair<const char*, bool SavedView::*>, 5> kSwitches = {
        {{"labels", &SavedView::labels},
         {"arrows", &SavedView::arrows},
         {"shortest", &SavedView::shortest},
         {"smoothed", &SavedView::smoothed},
         {"tree", &SavedView::tree}}};
};

/// The contents of any file that pathscope opens: a map, a scenario, a scene or a trace.
struct Document {
    Scene scene;
    bool hasStart = false;
    bool hasGoal = false;
    /// Whether the file says anything about the search options.
    bool hasRules = false;
    /// Only a scene file, a link and a web page have a view.
    std::optional<SavedView> view = {};
    /// The trace that the scene was made from, or was saved with. Only the search on show has been
    /// read.
    std::optional<TraceInput> trace = {};
    /// Only a link or a web page sets these.
    bool isPresenting = false;
    bool isUnsaved = false;
    /// Whether it was packed in the tab that opens it again, and so for this screen.
    bool isOwn = false;
};

/// Detects the format from the content. Paths in the content are relative to `folder`.
Result<Document> readDocument(std::string_view bytes, const FilePath& folder,
                              const LoadOptions& options, Reading& reading);
/// The scene is that of the search with this number.
Result<Document> openTrace(TraceInput trace, Reading& reading, std::uint64_t search = 0);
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
    std::optional<std::size_t> search = {};
    /// Whether tile types may stay unclear, because a window will ask about them.
    bool mayAsk = false;
};

/// Fails on an edge that the flags give and that has no place on the map or an end in a wall, and
/// on tile types whose meaning is still not clear.
Result<void> applyOverrides(Document& document, const Overrides& overrides);
/// A copy of the search whose header has the overriding rules. The origin is never overridden.
SharedRecording withOverrides(const SharedRecording& search, const Settings& rules);
/// Picks a start or a goal where the file has none, since a scene needs both.
void chooseMissingEndpoints(Document& document);
/// A scenario's first queries are a step or two long, so this picks the one of median length.
void chooseQueryToWatch(Document& document);

} // namespace pathscope::app
