#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/trace/detail/trace.hpp"

namespace pathscope::app {

/// Writes a search in the trace format of the Posthoc visualizer, and its walls as a .map beside
/// it. The error names the file.
Result<void> savePosthoc(const FilePath& path, const Grid& grid, const Trace& trace,
                         const SearchResult& result);

} // namespace pathscope::app
