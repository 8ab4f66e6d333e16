#pragma once

#include "app/check/pathfinder.hpp"
#include "app/formats/traces/trace_reader.hpp"
#include <optional>
#include <string>
#include <string_view>

namespace pathscope::app {

/// Picks the answer to one question out of a program's output.
class AnswerReader {
public:
    explicit AnswerReader(const Question& question);

    /// Takes whole lines from the front of `output`, up to the path line or a line that spoils the
    /// answer. Returns nothing if more must come.
    std::optional<Answer> read(std::string& output);
    /// The events of a search that has not ended.
    RecordedSearch unfinished() const;

private:
    TraceReader reader_;
    /// So many bytes at the front of the output hold no line end.
    std::size_t searched_ = 0;
};

} // namespace pathscope::app
