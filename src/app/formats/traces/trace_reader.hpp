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
    /// Takes the whole lines, and keeps the rest for the next call. An error names its line, and
    /// the lines after it are left for the next call too.
    Result<void> feed(std::string_view bytes);
    /// At the end of a file: takes a last line that has no line end, unless it is half written.
    Result<void> finish();

    /// The last one may not have ended.
    std::vector<SharedRecording> searches() const;
    /// What was passed over, such as a line that a game did not finish.
    const std::vector<std::string>& notes() const { return notes_; }

private:
    Result<void> readLine(std::string_view line);
    Result<void> readHeader(const ParsedJson& json);
    Result<void> readEvent(const ParsedJson& json);
    Result<void> readPath(const ParsedJson& json);
    void endSearch();
    void noteCutLine(std::size_t line);

    std::string pending_;
    std::size_t line_ = 0;
    /// A line that stops short is an error, unless a header follows: then a game died and started
    /// again.
    std::optional<std::pair<std::size_t, Error>> cutLine_;
    std::shared_ptr<const Grid> grid_;
    std::optional<RecordedSearch> current_;
    std::optional<Cell> lastExpanded_;
    std::vector<SharedRecording> ended_;
    std::vector<std::string> notes_;
};

/// Refuses a text without any search.
Result<TraceReader> readTrace(std::string_view text);

} // namespace pathscope::app
