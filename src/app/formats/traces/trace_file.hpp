#pragma once

#include "app/formats/file_io.hpp"
#include <cstdint>
#include <fstream>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace pathscope::app {

/// The most text that a trace may hold, after any decompression.
inline constexpr std::uint64_t kMaxTraceBytes = std::uint64_t{64} << 30U;

/// The text of a trace file, a piece at a time. A file in gzip or zstd is unpacked on the way.
class TraceFile {
public:
    static Result<TraceFile> open(const FilePath& path);

    /// Returns the next piece, which is valid until the next call. It is empty at the end.
    Result<std::string_view> read();
    /// Goes on from this byte of the text. Call it before the first read(). A packed file is
    /// unpacked up to there.
    void skipTo(std::uint64_t offset);

    /// The bytes of the file itself that have been read.
    std::uint64_t fileBytesRead() const { return fileBytesRead_; }
    bool isPacked() const { return static_cast<bool>(unpack_); }
    /// Whether a packed file has ended in the middle, as when its writer crashed.
    bool wasCutShort() const { return isMidStream_; }

    /// Unpacks the start of `packed` into `text`, drops what it used, and says how much it wrote.
    struct Unpacked {
        std::size_t size = 0;
        bool isMidStream = false;
    };
    using Unpacker =
        std::function<std::optional<Unpacked>(std::string_view& packed, std::string& text)>;

private:
    Result<void> readBlock();
    Result<std::string_view> readPiece();

    std::unique_ptr<std::ifstream> file_;
    /// It is empty for a file of plain text.
    Unpacker unpack_;
    std::unique_ptr<std::string> block_ = std::make_unique<std::string>();
    std::string_view unread_;
    std::string text_;
    std::uint64_t fileBytesRead_ = 0;
    std::uint64_t textBytesRead_ = 0;
    std::uint64_t firstWanted_ = 0;
    bool isMidStream_ = false;
};

/// Whether this is a plain file with a trace's header in its first few megabytes. It may be packed.
bool isTraceFile(const FilePath& path);
/// Whether this is a plain file in gzip or zstd.
bool isPackedFile(const FilePath& path);

} // namespace pathscope::app
