#include "app/formats/traces/trace_file.hpp"

#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/base/detail/text.hpp"
#include <cerrno>
#include <system_error>
#include <utility>
#include <zstd.h>

#define ZLIB_CONST
#include <zlib.h>

namespace pathscope::app {

namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 18U;

TraceFile::Unpacker gzipUnpacker() {
    const std::shared_ptr<z_stream> stream(new z_stream{}, [](z_stream* ended) {
        inflateEnd(ended);
        delete ended;
    });
    constexpr int kGzipHeader = MAX_WBITS + 16;
    const bool isReady = inflateInit2(stream.get(), kGzipHeader) == Z_OK;
    return [stream, isReady](std::string_view& packed,
                             std::string& text) -> std::optional<TraceFile::Unpacked> {
        stream->next_in = reinterpret_cast<const Bytef*>(packed.data());
        stream->avail_in = static_cast<uInt>(packed.size());
        stream->next_out = reinterpret_cast<Bytef*>(text.data());
        stream->avail_out = static_cast<uInt>(text.size());
        const int status = isReady ? inflate(stream.get(), Z_NO_FLUSH) : Z_MEM_ERROR;
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) return std::nullopt;
        packed.remove_prefix(packed.size() - stream->avail_in);
        const std::size_t size = text.size() - stream->avail_out;
        // A game that appends to its log starts a new stream each time.
        if (status == Z_STREAM_END) inflateReset(stream.get());
        return TraceFile::Unpacked{size, status != Z_STREAM_END};
    };
}

TraceFile::Unpacker zstdUnpacker() {
    const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    return [context](std::string_view& packed,
                     std::string& text) -> std::optional<TraceFile::Unpacked> {
        if (!context) return std::nullopt;
        ZSTD_inBuffer in{packed.data(), packed.size(), 0};
        ZSTD_outBuffer out{text.data(), text.size(), 0};
        const std::size_t left = ZSTD_decompressStream(context.get(), &out, &in);
        if (ZSTD_isError(left) != 0) return std::nullopt;
        packed.remove_prefix(in.pos);
        return TraceFile::Unpacked{out.pos, left != 0};
    };
}

} // namespace

Result<TraceFile> TraceFile::open(const FilePath& path) {
    TraceFile trace;
    errno = 0;
    trace.file_ = std::make_unique<std::ifstream>(path.base(), std::ios::binary);
    if (!trace.file_->is_open())
        return Error{"cannot open it: " + lowercase(std::generic_category().message(errno))};
    if (auto read = trace.readBlock(); !read) return read.error();
    if (trace.unread_.starts_with("\x1F\x8B")) trace.unpack_ = gzipUnpacker();
    if (trace.unread_.starts_with("\x28\xB5\x2F\xFD")) trace.unpack_ = zstdUnpacker();
    return trace;
}

Result<void> TraceFile::readBlock() {
    block_->resize(kBlockBytes);
    errno = 0;
    file_->read(block_->data(), std::ssize(*block_));
    if (file_->bad())
        return Error{"cannot read it: " + lowercase(std::generic_category().message(errno))};
    unread_ = {block_->data(), static_cast<std::size_t>(file_->gcount())};
    fileBytesRead_ += unread_.size();
    return {};
}

void TraceFile::skipTo(std::uint64_t offset) {
    firstWanted_ = offset;
    if (unpack_) return;
    file_->clear();
    file_->seekg(static_cast<std::streamoff>(offset));
    unread_ = {};
    textBytesRead_ = offset;
}

Result<std::string_view> TraceFile::readPiece() {
    for (;;) {
        if (unread_.empty())
            if (auto read = readBlock(); !read) return read.error();
        if (!unpack_) return std::exchange(unread_, {});
        const bool isAtEnd = unread_.empty();
        if (isAtEnd && !isMidStream_) return std::string_view();
        text_.resize(kBlockBytes);
        const auto unpacked = unpack_(unread_, text_);
        if (!unpacked) return Error{"the compressed data is damaged"};
        isMidStream_ = unpacked->isMidStream;
        if (unpacked->size > 0 || isAtEnd) return std::string_view(text_.data(), unpacked->size);
    }
}

Result<std::string_view> TraceFile::read() {
    for (;;) {
        auto piece = readPiece();
        if (!piece || piece->empty()) return piece;
        const std::uint64_t first = std::exchange(textBytesRead_, textBytesRead_ + piece->size());
        if (textBytesRead_ > kMaxTraceBytes)
            return Error{concat("the trace is past the limit of ", formatBytes(kMaxTraceBytes))};
        if (textBytesRead_ > firstWanted_)
            return piece->substr(
                static_cast<std::size_t>(firstWanted_ - std::min(first, firstWanted_)));
    }
}

bool isPackedFile(const FilePath& path) {
    std::error_code ignored;
    const auto file =
        std::filesystem::is_regular_file(path, ignored) ? TraceFile::open(path) : Error{};
    return file && file->isPacked();
}

bool isTraceFile(const FilePath& path) {
    std::error_code ignored;
    auto file = std::filesystem::is_regular_file(path, ignored) ? TraceFile::open(path) : Error{};
    std::string text;
    constexpr std::size_t kMostBytes = std::size_t{4} << 20U;
    while (file && text.size() < kMostBytes) {
        const auto piece = file->read();
        if (!piece || piece->empty()) break;
        text += *piece;
        if (isTrace(text)) return true;
    }
    return false;
}

} // namespace pathscope::app
