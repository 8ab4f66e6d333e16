#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/grid/text_map.hpp"
#include "pathscope/workbench/detail/scene.hpp"

namespace pathscope::app {

/// How to read a file that can be read in several ways.
struct LoadOptions {
    TextMapOptions text;
};

/// What a file holds.
struct Document {
    Scene scene;
    bool hasStart = false;
    bool hasGoal = false;
    /// Whether the file says anything about the search options.
    bool hasRules = false;
};

/// Tells the format from the content. The error names the file.
Result<Document> loadDocument(const FilePath& path, const LoadOptions& options);
/// As loadDocument, for a file that is not a scenario.
Result<Document> loadMap(const FilePath& path, const LoadOptions& options);

/// What the command line says over the file. Cells are in the user's coordinates.
struct Overrides {
    Settings settings;
    std::optional<Cell> start;
    std::optional<Cell> goal;
};

/// The cell that the user means by a flag's value.
Result<Cell> cellOnMap(const Scene& scene, std::string_view flag, Cell user);
Result<void> applyOverrides(Document& document, const Overrides& overrides);
/// For the window, which needs somewhere to begin.
void chooseMissingEndpoints(Document& document);

} // namespace pathscope::app
