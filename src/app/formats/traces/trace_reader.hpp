#pragma once

#include "app/formats/traces/game_lines.hpp"
#include "app/formats/traces/trace_objects.hpp"
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace pathscope::app {

/// Whether a line of the text has a trace's header.
bool isTrace(std::string_view text);

/// Reads a trace file, whole or a piece at a time. A bad line costs its search, and gets a note.
class TraceReader {
public:
    explicit TraceReader(TraceWorld world = {}) : world_(std::move(world)) {}
    /// Makes a reader that starts at a header in the middle of a trace, and skips every other
    /// search.
    static TraceReader forOneSearch(TraceWorld world);

    /// Reads the complete lines, and keeps the rest for the next call. It fails only if the bytes
    /// are not lines of text.
    Result<void> feed(std::string_view bytes);
    /// Call this at the end of the file. It reads a last line without a line end, unless that is
    /// half written. It fails if no search could be read, with the first bad line.
    Result<void> finish();

    /// The searches in the order in which they ended, and then those that are still being written.
    std::vector<SharedRecording> searches() const;
    /// Hands over the searches that have ended, so that a long trace is never in memory at once.
    /// Their edits are pending.
    std::vector<SharedRecording> takeEnded() { return std::exchange(ended_, {}); }
    /// Hands over the positions and edits. Call it together with takeEnded().
    std::vector<GameEvent> takeEvents() { return gameLines_.take(); }
    /// Counts the searches that were left out for a bad line.
    std::uint64_t skippedSearches() const { return skippedSearches_; }
    /// Counts the lines that were meant for the trace and could not be read.
    std::uint64_t unreadLines() const { return badGameLines_ + badSearchLines_; }
    /// A sentence for each thing that was skipped, such as a half-written line.
    std::vector<std::string> notes() const;

private:
    /// A search whose path line has not come yet.
    struct OpenSearch : SearchBeingRead {
        std::optional<Cell> lastExpanded;
        std::size_t firstLine = 0;
        std::size_t lastLine = 0;
    };
    using OpenSearches = std::map<std::string, OpenSearch, std::less<>>;

    /// A line that could not be read.
    struct BadLine {
        std::size_t number = 0;
        std::string searchId;
        std::string cause;
        bool isHeader = false;
    };

    /// How many notes may name a line.
    static constexpr std::size_t kMostLineNotes = 5;

    // Reading lines.
    void readLine(std::string_view line);
    /// Returns false unless it is a usual path line, on a grid.
    bool readPathQuickly(std::string_view object);
    void readDamagedLine(std::string_view line);
    void settleCutLine(bool isForgiven);
    /// `pathPoints` are those of a path line that was read quickly.
    void readObject(ParsedJson& json, std::span<const GraphPoint> pathPoints = {});
    void readGameLine(std::string_view line);
    GameLines::Place place() const { return {run_, ended_.size()}; }

    // Putting searches together.
    Result<void> beginSearch(ParsedJson& json, const std::string& id);
    Result<void> continueSearch(const ParsedJson& json, std::span<const GraphPoint> pathPoints,
                                const std::string& id);
    bool restartsFrames(const ParsedJson& header) const;
    OpenSearches::iterator findSearch(std::string_view id);
    void addEvent(OpenSearch& open, EventLine& line) const;
    void endSearch(OpenSearches::iterator open);
    void endOpenSearches();
    void abandonSearch(const std::string& id);
    std::vector<const OpenSearches::value_type*> openInOrder() const;
    /// Leaves out the search that the line belongs to.
    void skipSearch(const BadLine& line);
    void noteSkipped(const BadLine& line);

    std::string pending_;
    std::size_t line_ = 0;
    /// Where `pending_`, and the line that is being read, begin among all the bytes.
    std::uint64_t pendingOffset_ = 0;
    std::uint64_t lineOffset_ = 0;
    bool readsOneSearch_ = false;
    /// A line that stops short. It is forgiven if it is the last or a header follows, since the
    /// game then crashed.
    std::optional<BadLine> cutLine_;
    TraceWorld world_;
    GameLines gameLines_;
    std::uint64_t badGameLines_ = 0;
    std::uint64_t badSearchLines_ = 0;
    /// Whether the latest header only set the world.
    bool followsWorld_ = false;
    /// By the value of their "search" key, which is empty where they have none.
    OpenSearches open_;
    /// The ids of the searches that have had a bad line, and whose other lines are passed over.
    std::set<std::string, std::less<>> skipped_;
    /// The line on which the latest search began, of those that have a path line.
    std::size_t latestEndedBegan_ = 0;
    std::vector<SharedRecording> ended_;
    std::uint64_t headerCount_ = 0;
    std::uint64_t endedCount_ = 0;
    std::uint64_t skippedSearches_ = 0;
    std::optional<Error> firstError_;
    /// The number of the game's current run, and the frames of its first and latest searches.
    std::uint32_t run_ = 0;
    std::optional<std::int64_t> firstFrame_;
    std::int64_t latestFrame_ = 0;
    bool marksRuns_ = false;
    std::size_t lastEventCount_ = 0;
    /// What a recorder left out to keep up with its game.
    std::uint64_t searchesWithoutDetails_ = 0;
    std::uint64_t droppedSearches_ = 0;
    std::vector<std::string> notes_;
};

/// Refuses a text without any search.
Result<TraceReader> readTrace(std::string_view text);

/// The error for a file that has no header.
Error noSearchInTrace();

} // namespace pathscope::app
