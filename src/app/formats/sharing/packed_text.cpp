#include "app/formats/sharing/packed_text.hpp"

#include "app/formats/base64.hpp"
#include "app/formats/compression.hpp"
#include "pathscope/base/detail/text.hpp"

#define ZLIB_CONST
#include <zlib.h>

namespace pathscope::app {

namespace {

Error tooLargeToShare() {
    return {
        concat("it is past the limit of ", formatBytes(kMaxSharedBytes), " for a link or a page")};
}

} // namespace

Result<std::string> packText(std::string_view text) {
    if (text.size() > kMaxSharedBytes) return tooLargeToShare();

    const auto textSize = static_cast<uLong>(text.size());
    uLongf size = compressBound(textSize);
    std::string bytes(size, '\0');
    const int effort = text.size() < 1'000'000 ? Z_BEST_COMPRESSION : Z_BEST_SPEED;
    if (compress2(reinterpret_cast<Bytef*>(bytes.data()), &size,
                  reinterpret_cast<const Bytef*>(text.data()), textSize, effort) != Z_OK)
        return Error{"there is not enough memory"};
    bytes.resize(size);
    return encodeBase64Url(bytes);
}

Result<std::string> unpackText(std::string_view packed) {
    const auto bytes = decodeBase64(packed);
    std::string text;
    const auto unpacked = bytes ? decompress(*bytes, Compression::Zlib, kMaxSharedBytes,
                                             [&](std::string_view block) { text += block; })
                                : bytes.error();
    if (unpacked) return text;
    constexpr std::size_t kLastBlock = std::size_t{1} << 16U;
    if (text.size() + kLastBlock > kMaxSharedBytes) return tooLargeToShare();
    return Error{"the scene in it is damaged or cut short; some programs shorten a long link"};
}

} // namespace pathscope::app
