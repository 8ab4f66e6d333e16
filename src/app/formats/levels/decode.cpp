#include "app/formats/levels/decode.hpp"
#include "pathscope/base/detail/background.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

namespace pathscope::app {

namespace {

enum class Unpacking : std::uint8_t { More, Done, Broken };

/// Passes blocks to `sink` until the data ends. `fill` unpacks one block, and returns its state and
/// size.
template <class Fill>
Result<std::size_t> unpackBlocks(std::size_t declaredSize,
                                 const std::function<void(std::string_view)>& sink,
                                 const Fill& fill) {
    std::string block(std::min<std::size_t>(declaredSize + 1, 1U << 16U), '\0');
    for (std::size_t total = 0;;) {
        const auto [state, count] = fill(block);
        if (state == Unpacking::Broken) return Error{"the compressed data is damaged or cut short"};
        total += count;
        if (total > declaredSize)
            return Error{"the compressed data is larger than its declared size"};
        sink({block.data(), count});
        allowPause();
        if (state == Unpacking::Done) return total;
    }
}

} // namespace

Result<std::string> decodeBase64(std::string_view text) {
    constexpr std::string_view kAlphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> valuesPlusOne{};
    for (std::size_t i = 0; i < kAlphabet.size(); ++i)
        valuesPlusOne[static_cast<unsigned char>(kAlphabet[i])] = static_cast<std::uint8_t>(i + 1);
    std::string bytes;
    std::uint32_t bits = 0;
    unsigned count = 0;
    for (const char c : text) {
        const std::uint8_t value = valuesPlusOne[static_cast<unsigned char>(c)];
        if (value == 0 && (c == '=' || kBlanks.find(c) != std::string_view::npos)) continue;
        if (value == 0) return Error{"the data is not base64"};
        bits = bits << 6U | (value - 1U);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes += static_cast<char>(bits >> count & 0xFFU);
    }
    return bytes;
}

Result<std::string> decodeBase64Url(std::string_view text) {
    std::string letters(text);
    std::ranges::replace(letters, '-', '+');
    std::ranges::replace(letters, '_', '/');
    return decodeBase64(letters);
}

std::string encodeBase64Url(std::string_view bytes) {
    constexpr std::string_view kAlphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    std::string text;
    std::uint32_t bits = 0;
    unsigned count = 0;
    for (const char byte : bytes) {
        bits = bits << 8U | static_cast<unsigned char>(byte);
        for (count += 8; count >= 6; count -= 6) text += kAlphabet[bits >> (count - 6) & 63U];
    }
    if (count > 0) text += kAlphabet[bits << (6 - count) & 63U];
    return text;
}

Result<std::size_t> decompress(std::string_view packed, std::string_view method,
                               std::size_t declaredSize,
                               const std::function<void(std::string_view)>& sink) {
    if (method == "zstd") {
        const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                           ZSTD_freeDCtx);
        if (!context) return Error{"there is not enough memory"};
        ZSTD_inBuffer in{packed.data(), packed.size(), 0};
        return unpackBlocks(declaredSize, sink, [&](std::string& block) {
            ZSTD_outBuffer out{block.data(), block.size(), 0};
            const std::size_t left = ZSTD_decompressStream(context.get(), &out, &in);
            if (left == 0) return std::pair(Unpacking::Done, out.pos);
            return std::pair(ZSTD_isError(left) != 0 || (in.pos == in.size && out.pos == 0)
                                 ? Unpacking::Broken
                                 : Unpacking::More,
                             out.pos);
        });
    }
    if (method != "zlib" && method != "gzip")
        return Error{concat("the compression ", inQuotes(method), " is not zlib, gzip or zstd")};

    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    constexpr int kEitherHeader = MAX_WBITS + 32;
    if (inflateInit2(&stream, kEitherHeader) != Z_OK) return Error{"there is not enough memory"};
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> end(&stream, inflateEnd);
    return unpackBlocks(declaredSize, sink, [&](std::string& block) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = static_cast<uInt>(block.size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        const Unpacking unfinished = status == Z_OK ? Unpacking::More : Unpacking::Broken;
        return std::pair(status == Z_STREAM_END ? Unpacking::Done : unfinished,
                         block.size() - stream.avail_out);
    });
}

} // namespace pathscope::app
