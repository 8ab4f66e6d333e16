#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/trace/detail/trace.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::app {

/// A search in the trace format of the Posthoc visualizer. Its maps are square cells, so the walls
/// of hexes and the nodes of a graph are drawn by the trace itself.
std::string posthocText(const Scene& scene, const Trace& trace, const SearchResult& result);

/// Whether the walls go in a .map beside the trace.
bool posthocHasMap(const Scene& scene);

/// Where the walls go for the Posthoc trace `tracePath`: "a.map" for "a.trace.json".
FilePath posthocMapPath(const FilePath& tracePath);
/// The .map to write beside a Posthoc trace, or nothing if a map with these walls is there already.
/// Fails if any other file has that name.
Result<std::optional<FileContents>> posthocMapFile(const FilePath& tracePath, const Grid& grid);

} // namespace pathscope::app
