#pragma once

#include "app/formats/text_decoder.hpp"
#include "app/formats/traces/trace_stream.hpp"
#include <cstdint>
#include <string>
#include <vector>

namespace pathscope::app {

/// Reads what a running game appends to a trace. It is not an error if the file is missing for a
/// while, or if a restarted game rewrites it. A packed file is read anew whenever it has changed.
class TraceFollower final : public TraceStream {
public:
    using TraceStream::TraceStream;

    SearchBatch read(Progress& progress) override;
    bool isLive() const override { return true; }
    bool hasNews() const override;

private:
    class File;

    bool wasRewritten(File& file) const;
    void advanceTo(std::uint64_t position, File& file);

    std::uint64_t position_ = 0;
    /// The file's first bytes, and those just before `position_`. If either changes, the file was
    /// rewritten.
    std::string firstBytes_;
    std::string lastBytes_;
    TextDecoder decoder_;
    bool isUnpacking_ = false;
    std::vector<std::string> notes_;
};

} // namespace pathscope::app
