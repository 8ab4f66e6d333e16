#pragma once

#include "app/formats/traces/trace_objects.hpp"
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace pathscope::app {

/// Whether a line of the text has a trace's header.
bool isTrace(std::string_view text);

/// Reads a trace file, whole or a piece at a time.
class TraceReader {
public:
    /// Makes a reader that starts at a header in the middle of a trace, and skips every other
    /// search.
    static TraceReader forOneSearch(TraceWorld world);

    /// Reads the complete lines, and keeps the rest for the next call. An error names its line, and
    /// the lines after it are left for the next call too.
    Result<void> feed(std::string_view bytes);
    /// Call this at the end of the file. It reads a last line without a line end, unless that is
    /// half written.
    Result<void> finish();

    /// The searches in the order in which they ended, and then those that are still being written.
    std::vector<SharedRecording> searches() const;
    /// Hands over the searches that have ended, so that a long trace is never in memory at once.
    std::vector<SharedRecording> takeEnded() { return std::exchange(ended_, {}); }
    /// Counts every search whose header has been read.
    std::uint64_t searchCount() const { return searchCount_; }
    /// A sentence for each thing that was skipped, such as a half-written line.
    std::vector<std::string> notes() const;

private:
    /// A search whose path line has not come yet.
    struct OpenSearch {
        RecordedSearch search;
        std::optional<Cell> lastExpanded;
        std::size_t firstLine = 0;
        std::size_t lastLine = 0;
    };
    using OpenSearches = std::map<std::string, OpenSearch, std::less<>>;

    Result<void> readLine(std::string_view line);
    Result<void> readDamagedLine(std::string_view object);
    Result<void> readObject(ParsedJson& json);
    Result<void> beginSearch(const ParsedJson& json, const std::string& id);
    OpenSearches::iterator findSearch(std::string_view id);
    void addEvent(OpenSearch& open, EventLine& line) const;
    void endSearch(OpenSearches::iterator search);
    std::vector<const OpenSearch*> openInOrder() const;
    void noteTruncatedLine(std::size_t line);

    std::string pending_;
    /// Whether `pending_` has complete lines that an error left unread.
    bool hasBacklog_ = false;
    std::size_t line_ = 0;
    /// Where `pending_`, and the line that is being read, begin among all the bytes.
    std::uint64_t pendingOffset_ = 0;
    std::uint64_t lineOffset_ = 0;
    bool readsOneSearch_ = false;
    /// The number and error of a truncated line. It is forgiven if a header follows, since the game
    /// then crashed and was restarted.
    std::optional<std::pair<std::size_t, Error>> truncatedLine_;
    TraceWorld world_;
    /// By the value of their "search" key, which is empty where they have none.
    OpenSearches open_;
    /// The line on which the latest search began, of those that have a path line.
    std::size_t latestEndedBegan_ = 0;
    std::vector<SharedRecording> ended_;
    std::uint64_t searchCount_ = 0;
    std::size_t lastEventCount_ = 0;
    /// What a recorder left out to keep up with its game.
    std::uint64_t searchesWithoutDetails_ = 0;
    std::uint64_t droppedSearches_ = 0;
    std::vector<std::string> notes_;
};

/// Refuses a text without any search.
Result<TraceReader> readTrace(std::string_view text);

/// The error for a file that has no header.
/// `notes` are the reader's, which tell why if the trace was cut off in its first header.
Error noSearchInTrace(const std::vector<std::string>& notes = {});

} // namespace pathscope::app
