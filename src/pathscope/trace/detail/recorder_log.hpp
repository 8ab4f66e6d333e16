#pragma once

#include "pathscope/trace/detail/recorded_search.hpp"

#include "pathscope/trace/detail/trace_writer.hpp"
#include <chrono>
#include <deque>
#include <fstream>
#include <mutex>

namespace pathscope::detail {

/// What a Recorder, its recordings and the overlays that watch it share, under one lock.
struct RecorderLog {
    std::mutex mutex;
    std::size_t keep = 0;
    std::shared_ptr<const Grid> grid = std::make_shared<Grid>();
    SearchOptions rules;
    DeclaredRules declared = DeclaredRules::usual({});
    /// The searches that are kept, oldest first.
    std::deque<SharedRecording> searches;
    /// Counts every search that has ended.
    std::uint64_t total = 0;

    std::ofstream file;
    TraceWriter writer;
};

/// A search that one thread is still writing.
struct RecordingInProgress {
    std::shared_ptr<RecorderLog> log;
    RecordedSearch search;
    std::chrono::steady_clock::time_point began;
};

} // namespace pathscope::detail
