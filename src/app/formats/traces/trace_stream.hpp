#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/base/detail/progress.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <functional>
#include <string>
#include <vector>

namespace pathscope::app {

/// Reads a trace file a piece at a time, and calls `visit` with each search as it ends. `progress`
/// counts the file's bytes. Returns the reader's notes, or the first error of the file or of
/// `visit`.
Result<std::vector<std::string>>
streamTrace(const FilePath& path, Progress& progress,
            const std::function<Result<void>(const SharedRecording&)>& visit);

} // namespace pathscope::app
