#pragma once

#include "app/formats/document.hpp"
#include "app/formats/file_io.hpp"

namespace pathscope::app {

inline constexpr std::string_view kGraphExtension = ".graph.json";

/// The extension in lower case, where that of a graph file is told from a scene's .json.
std::string exportExtensionOf(const FilePath& path);

/// `extension` is .txt, .csv, .map or .png, or kGraphExtension for a graph. A graph file holds the
/// start and the goal, and so does text where they stand on ground of cost 1. Refuses a format that
/// cannot hold the terrain.
Result<std::string> exportMap(const Grid& grid, std::string_view extension,
                              std::optional<Cell> start, std::optional<Cell> goal);

} // namespace pathscope::app
