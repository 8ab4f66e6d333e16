#pragma once

#include "app/formats/file_io.hpp"
#include "app/formats/json_input.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"

namespace pathscope::app {

/// Whether the first line that begins like JSON is a trace's header.
bool isTrace(std::string_view text);

/// Reads a trace file, whole or a piece at a time.
class TraceReader {
public:
    /// Reads the complete lines, and keeps the rest for the next call. An error names its line, and
    /// the lines after it are left for the next call too.
    Result<void> feed(std::string_view bytes);
    /// Call this at the end of the file. It reads a last line without a line end, unless that is
    /// half written.
    Result<void> finish();

    /// The searches read so far. The last may still be unfinished.
    std::vector<SharedRecording> searches() const;
    /// A sentence for each thing that was skipped, such as a half-written line.
    const std::vector<std::string>& notes() const { return notes_; }

private:
    Result<void> readLine(std::string_view line);
    Result<void> readHeader(const ParsedJson& json);
    Result<void> readEvent(const ParsedJson& json);
    Result<void> readPath(const ParsedJson& json);
    void endSearch();
    void noteTruncatedLine(std::size_t line);

    std::string pending_;
    std::size_t line_ = 0;
    /// The number and error of a truncated line. It is forgiven if a header follows, since the game
    /// then crashed and was restarted.
    std::optional<std::pair<std::size_t, Error>> truncatedLine_;
    std::shared_ptr<const Grid> grid_;
    std::optional<RecordedSearch> current_;
    std::optional<Cell> lastExpanded_;
    std::vector<SharedRecording> ended_;
    std::vector<std::string> notes_;
};

/// Refuses a text without any search.
Result<TraceReader> readTrace(std::string_view text);

} // namespace pathscope::app
