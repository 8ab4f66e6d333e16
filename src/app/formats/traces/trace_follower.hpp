#pragma once

#include "app/formats/file_io.hpp"
#include "app/formats/text_decoder.hpp"
#include "app/formats/traces/trace_reader.hpp"

namespace pathscope::app {

/// Reads what a running game appends to a trace. It is not an error if the file is missing for a
/// while, or if a restarted game rewrites it.
class TraceFollower {
public:
    explicit TraceFollower(FilePath path) : path_(std::move(path)) {}

    struct News {
        bool hasChanged = false;
        bool hasRestarted = false;
        /// The error for a bad line. Its search is skipped, and reading goes on.
        std::optional<Error> error;
    };
    /// Reads what is new, up to a few megabytes for each call.
    News poll();
    std::vector<SharedRecording> searches() const { return reader_.searches(); }
    /// Hands over the searches that have ended, which searches() then no longer has.
    std::vector<SharedRecording> takeEnded() { return reader_.takeEnded(); }
    std::uintmax_t bytesRead() const { return position_; }

private:
    FilePath path_;
    TextDecoder decoder_;
    TraceReader reader_;
    std::uintmax_t position_ = 0;
    /// The file's first bytes, and those just before `position_`. If either changes, the file was
    /// rewritten.
    std::string firstBytes_;
    std::string lastBytes_;
};

} // namespace pathscope::app
