#pragma once

#include "app/formats/compression.hpp"
#include "app/formats/file_io.hpp"
#include "app/formats/text_decoder.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <string>

namespace pathscope::app {

/// The most text that a trace may hold, after any decompression.
inline constexpr std::uint64_t kMaxTraceBytes = std::uint64_t{64} << 30U;

struct TraceLevel;

/// Where a trace can be read, as often as needed.
struct TraceInput {
    FilePath path;
    /// In place of a file: the text of a trace that was pasted, piped or saved with a scene.
    std::shared_ptr<const std::string> text = {};
    /// The flags that replace the rules in its headers.
    Settings rules = {};
    /// The level that it was played on. Often null.
    std::shared_ptr<const TraceLevel> level = {};
};

/// The text of a trace file, a piece at a time. A file in gzip or zstd is unpacked on the way.
class TraceFile {
public:
    static Result<TraceFile> open(const TraceInput& input);

    /// Returns the next piece, which is valid until the next call. It is empty at the end.
    Result<std::string_view> read();
    /// Goes on from this byte of the text. Call it before the first read(). A file that is packed
    /// or in UTF-16 is decoded up to there.
    void skipTo(std::uint64_t offset);

    /// The bytes of the file itself that have been read.
    std::uint64_t fileBytesRead() const { return fileBytesRead_; }
    bool isPacked() const { return decompressor_.has_value(); }
    /// Whether a packed file has ended in the middle, as when its writer crashed.
    bool wasCutShort() const { return isPacked() && decompressor_->isMidStream(); }

private:
    Result<void> readBlock();
    Result<std::string_view> readPiece();

    std::unique_ptr<std::istream> file_;
    std::optional<Decompressor> decompressor_;
    TextDecoder decoder_;
    std::unique_ptr<std::string> block_ = std::make_unique<std::string>();
    std::string_view unread_;
    std::uint64_t fileBytesRead_ = 0;
    std::uint64_t textBytesRead_ = 0;
    std::uint64_t firstWanted_ = 0;
};

/// Whether this is a plain file with a trace's header in its first few megabytes. It may be packed.
bool isTraceFile(const FilePath& path);
/// Whether this is a plain file in gzip or zstd.
bool isPackedFile(const FilePath& path);

} // namespace pathscope::app
