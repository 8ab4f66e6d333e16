#pragma once

#include "pathscope/trace/detail/map_journal.hpp"
#include "pathscope/trace/detail/recorder_log.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include "pathscope/trace/recorder.hpp"

#include <array>
#include <chrono>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

namespace pathscope::detail {

using EventBlock = std::array<BufferedEvent, 256>;

struct RecorderRules {
    SearchOptions options;
    DeclaredRules declared = DeclaredRules::usual({});
};

/// A search on its way from the game to the file. One thread has it at a time, and it is reused.
struct RecordingInProgress {
    /// This has no events, and its grid is the one that the map's edits began from.
    RecordedSearch search;
    MapMoment map;
    std::shared_ptr<const RecorderRules> rules;
    std::vector<std::unique_ptr<EventBlock>> blocks;
    /// How much of the last block is unused.
    std::size_t unused = 0;
    std::chrono::steady_clock::time_point began;
    /// How many searches the queue left out just before this one.
    std::uint64_t droppedSearches = 0;
    /// The lines after the header, if the search's own thread has formatted them.
    std::string body;
    EventLines events = EventLines::Written;
};

/// Appends the lines that follow a search's header.
void appendBody(std::string& text, const RecordingInProgress& recording);

/// A trace file that a recorder writes. Each map goes in once, and then its edits.
class RecorderFile {
public:
    RecorderFile() = default;
    explicit RecorderFile(const char* path) : file_(path, std::ios::binary) {}

    bool isOpen() const { return file_.is_open(); }
    void write(const RecordingInProgress& recording);
    /// Returns whether everything so far has been written.
    bool flush();

private:
    std::ofstream file_;
    TraceWriter writer_;
    MapMoment map_;
    std::string text_;
};

/// Adds searches to the log that overlays read, where each needs a whole map.
class OverlayFeed {
public:
    const std::shared_ptr<RecorderLog>& log() const { return log_; }
    void add(const RecordingInProgress& recording, std::size_t keep);

private:
    std::shared_ptr<RecorderLog> log_ = std::make_shared<RecorderLog>();
    MapMoment map_;
    std::shared_ptr<const Grid> grid_;
};

} // namespace pathscope::detail
