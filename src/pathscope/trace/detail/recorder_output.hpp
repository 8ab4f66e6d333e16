#pragma once

#include "pathscope/trace/detail/game_event.hpp"
#include "pathscope/trace/detail/map_journal.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include "pathscope/trace/recorder.hpp"

#include <array>
#include <chrono>
#include <fstream>
#include <memory>
#include <string>
#include <thread>
#include <vector>

namespace pathscope::detail {

inline constexpr std::size_t kEventsInBlock = 256;
using EventBlock = std::array<BufferedEvent, kEventsInBlock>;

struct RecorderRules {
    SearchOptions options;
    DeclaredRules declared;
};

/// A search on its way from the game to the file. It is reused. While the search runs, the writer
/// may be formatting its header, so neither changes what the other reads.
struct RecordingInProgress {
    /// This has no events, and its grid is the one that the map's edits began from.
    RecordedSearch search;
    /// No two running searches share one.
    std::uint32_t id = 0;
    /// It has no journal if the game has set no map.
    MapMoment map;
    std::shared_ptr<const RecorderRules> rules;
    /// The names in the header, and those in all of the search.
    EventNames headerNames;
    EventNames names;
    /// The number of the file that has its header, or 0. Only the writer uses it.
    std::uint32_t file = 0;
    /// The queue was full when it began.
    bool isDropped = false;

    std::vector<std::unique_ptr<EventBlock>> blocks;
    /// While it runs: the thread that last took a block, and where its next event goes.
    std::thread::id thread;
    BufferedEvent* const* next = nullptr;
    /// How many of the buffered events count, and how many were written while it still ran.
    std::size_t eventCount = 0;
    std::size_t earlyEvents = 0;
    std::chrono::steady_clock::time_point began;
    EventLines events = EventLines::Written;

    /// Sets `eventCount`. Only the search's own thread may call it.
    void countEvents();
    LineContext lineContext() const { return {search.grid.get(), &names, id}; }
};

/// Appends the lines of the buffered events from `first` on.
void appendEvents(std::string& text, const RecordingInProgress& recording,
                  const LineContext& context, std::size_t first);
/// Appends the lines of an ended search that have not been written early.
void appendEnding(std::string& text, const RecordingInProgress& recording);

/// A trace file that a recorder writes. Each map goes in once, and then its edits.
class RecorderFile {
public:
    RecorderFile() = default;
    explicit RecorderFile(const char* path) : file_(path, std::ios::binary) {}

    bool isOpen() const { return file_.is_open(); }
    void writeHeader(const RecordingInProgress& recording, std::uint32_t id,
                     std::uint64_t droppedSearches);
    /// `map` is the latest change, which goes first if the file lacks it.
    void writeReport(const GameEvent& event, const MapChange& map);
    void write(const std::string& lines) { file_ << lines; }
    /// Writes a search that has ended in one piece, which needs no id.
    void writeWhole(const RecordingInProgress& recording);
    /// Returns whether everything so far has been written.
    bool flush() { return file_.flush().good(); }

private:
    /// Returns the edits that lead to this map from the file's, or from its base if that is new.
    std::vector<MapEdit> moveTo(const MapMoment& map);

    std::ofstream file_;
    TraceWriter writer_;
    MapMoment map_;
    bool hasHeader_ = false;
    std::string text_;
};

/// The search with its events. Returns null if they make no world.
SharedRecording copyForOverlay(const RecordingInProgress& recording);

} // namespace pathscope::detail
