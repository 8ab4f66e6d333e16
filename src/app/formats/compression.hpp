#pragma once

#include "app/formats/app_namespace.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct z_stream_s;
struct ZSTD_DCtx_s;

namespace pathscope::app {

/// Zlib stands for gzip too, which differs only in its header.
enum class Compression : std::uint8_t { Zlib, Zstd };

/// The compression of a .gz or .zst file that begins with these bytes.
std::optional<Compression> compressionOf(std::string_view bytes);

/// Unpacks data that comes a piece at a time. Streams may follow one another, as when a game
/// appends to its log.
class Decompressor {
public:
    explicit Decompressor(Compression compression);

    /// Unpacks the start of `packed`, and drops what it used. The block that it returns is valid
    /// until the next call, and is empty once more input is needed.
    Result<std::string_view> next(std::string_view& packed);
    bool isMidStream() const { return isMidStream_; }

private:
    std::shared_ptr<z_stream_s> zlib_;
    std::shared_ptr<ZSTD_DCtx_s> zstd_;
    std::string block_ = std::string(std::size_t{1} << 16U, '\0');
    bool isMidStream_ = false;
};

/// Passes one whole stream to `sink` a block at a time, and gives up as soon as there are more than
/// `declaredSize` bytes.
Result<void> decompress(std::string_view packed, Compression compression, std::size_t declaredSize,
                        const std::function<void(std::string_view)>& sink);

} // namespace pathscope::app
