#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/analysis/detail/session/session_profile.hpp"
#include "pathscope/base/detail/progress.hpp"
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

/// A trace's session, with the reader's notes.
struct LoadedSession {
    SessionProfile profile;
    std::vector<std::string> notes;
};

/// `settings` replace the rules in the headers. The budget is in milliseconds.
Result<LoadedSession> loadSession(const FilePath& path, const Settings& settings,
                                  double frameBudget, Progress& progress);

/// Reads one search of that session from its trace again, with its events.
Result<SharedRecording> loadSearch(const FilePath& path, const SessionProfile& session,
                                   std::size_t number, const Progress& progress);

} // namespace pathscope::app
