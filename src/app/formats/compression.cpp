#include "app/formats/compression.hpp"

#include "pathscope/base/detail/background.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace pathscope::app {

std::optional<Compression> compressionOf(std::string_view bytes) {
    if (bytes.starts_with("\x1F\x8B")) return Compression::Zlib;
    if (bytes.starts_with("\x28\xB5\x2F\xFD")) return Compression::Zstd;
    return std::nullopt;
}

Decompressor::Decompressor(Compression compression) {
    if (compression == Compression::Zstd) {
        zstd_.reset(ZSTD_createDCtx(), ZSTD_freeDCtx);
        return;
    }
    zlib_.reset(new z_stream{}, [](z_stream* stream) {
        inflateEnd(stream);
        delete stream;
    });
    constexpr int kEitherHeader = MAX_WBITS + 32;
    if (inflateInit2(zlib_.get(), kEitherHeader) != Z_OK) zlib_.reset();
}

Result<std::string_view> Decompressor::next(std::string_view& packed) {
    if (!zlib_ && !zstd_) return Error{"there is not enough memory"};
    const Error damaged{"the compressed data is damaged"};
    std::size_t size = 0;
    for (bool hasMore = isMidStream_ || !packed.empty(); hasMore && size == 0;
         hasMore = !packed.empty()) {
        if (zstd_) {
            ZSTD_inBuffer in{packed.data(), packed.size(), 0};
            ZSTD_outBuffer out{block_.data(), block_.size(), 0};
            const std::size_t left = ZSTD_decompressStream(zstd_.get(), &out, &in);
            if (ZSTD_isError(left) != 0) return damaged;
            packed.remove_prefix(in.pos);
            size = out.pos;
            isMidStream_ = left != 0;
            continue;
        }
        zlib_->next_in = reinterpret_cast<const Bytef*>(packed.data());
        zlib_->avail_in = static_cast<uInt>(packed.size());
        zlib_->next_out = reinterpret_cast<Bytef*>(block_.data());
        zlib_->avail_out = static_cast<uInt>(block_.size());
        const int status = inflate(zlib_.get(), Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) return damaged;
        packed.remove_prefix(packed.size() - zlib_->avail_in);
        size = block_.size() - zlib_->avail_out;
        isMidStream_ = status != Z_STREAM_END;
        if (!isMidStream_) inflateReset(zlib_.get());
    }
    return std::string_view(block_.data(), size);
}

Result<void> decompress(std::string_view packed, Compression compression, std::size_t declaredSize,
                        const std::function<void(std::string_view)>& sink) {
    Decompressor decompressor(compression);
    for (std::size_t total = 0; total == 0 || decompressor.isMidStream();) {
        const auto block = decompressor.next(packed);
        if (!block) return block.error();
        if (block->empty() && decompressor.isMidStream())
            return Error{"the compressed data is cut short"};
        if (block->empty()) break;
        total += block->size();
        if (total > declaredSize)
            return Error{"the compressed data is larger than its declared size"};
        sink(*block);
        allowPause();
    }
    return {};
}

} // namespace pathscope::app
