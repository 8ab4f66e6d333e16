#pragma once

#include "app/formats/levels/load_options.hpp"
#include "pathscope/workbench/detail/coloring.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::app {

/// What was being looked at when a scene was saved.
struct SavedView {
    struct Camera {
        double x = 0;
        double y = 0;
        double cellSize = 1;
    };

    Step step = 0;
    Coloring coloring = Coloring::State;
    /// Nothing to fit the map to the window.
    std::optional<Camera> camera;
    bool labels = true;
    bool arrows = true;
    bool shortest = false;
    bool smoothed = false;

    static constexpr std::array<std::pair<const char*, bool SavedView::*>, 4> kSwitches = {
        {{"labels", &SavedView::labels},
         {"arrows", &SavedView::arrows},
         {"shortest", &SavedView::shortest},
         {"smoothed", &SavedView::smoothed}}};
};

/// What a file holds.
struct Document {
    Scene scene;
    bool hasStart = false;
    bool hasGoal = false;
    /// Whether the file says anything about the search options.
    bool hasRules = false;
    /// Only a scene file has one.
    std::optional<SavedView> view = {};
    /// Only a trace has any. The scene is the first one's.
    std::vector<SharedRecording> searches = {};
};

/// Tells the format from the content. Files that it refers to are looked for from `folder`.
Result<Document> readDocument(std::string_view bytes, const FilePath& folder,
                              const LoadOptions& options, Reading& reading);
/// The error names the file.
Result<Document> loadDocument(const FilePath& path, const LoadOptions& options,
                              Reading* reading = nullptr);
/// As loadDocument, for a file that is not a scenario.
Result<Document> loadMap(const FilePath& path, const LoadOptions& options,
                         Reading* reading = nullptr);

/// What the command line says over the file. Cells are in the user's coordinates.
struct Overrides {
    Settings settings;
    std::optional<Cell> start;
    std::optional<Cell> goal;
    /// If there are any, they replace the file's.
    std::vector<Settings> comparisons = {};
    /// Which of a trace's searches.
    std::size_t search = 0;
};

/// The cell that the user means by a flag's value.
Result<Cell> cellOnMap(const Scene& scene, std::string_view flag, Cell user);
Result<void> applyOverrides(Document& document, const Overrides& overrides);
/// The same search, declaring the rules that these flags say. Its cells keep their origin.
SharedRecording withOverrides(const SharedRecording& search, const Overrides& overrides);
/// For the window, which needs somewhere to begin.
void chooseMissingEndpoints(Document& document);

} // namespace pathscope::app
