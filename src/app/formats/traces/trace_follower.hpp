#pragma once

#include "app/formats/traces/trace_reader.hpp"

namespace pathscope::app {

/// Reads what a running game appends to a trace. A file that is missing for a while, or written
/// anew by a game that has started again, is ordinary.
class TraceFollower {
public:
    explicit TraceFollower(FilePath path) : path_(std::move(path)) {}

    struct News {
        bool hasChanged = false;
        bool hasRestarted = false;
        /// A bad line, which is passed over.
        std::optional<Error> error;
    };
    /// Reads a few megabytes at most.
    News poll();
    std::vector<SharedRecording> searches() const { return reader_.searches(); }

private:
    FilePath path_;
    TraceReader reader_;
    std::uintmax_t position_ = 0;
    /// The bytes at the file's start and before `position_`, which a new file will not both have.
    std::string first_;
    std::string last_;
    bool hasBacklog_ = false;
};

} // namespace pathscope::app
