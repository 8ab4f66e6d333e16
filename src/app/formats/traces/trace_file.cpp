#include "app/formats/traces/trace_file.hpp"

#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/base/detail/text.hpp"
#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

namespace pathscope::app {

namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 18U;

} // namespace

Result<TraceFile> TraceFile::open(const TraceInput& input) {
    TraceFile trace;
    errno = 0;
    if (input.text)
        trace.file_ = std::make_unique<std::istringstream>(*input.text);
    else
        trace.file_ = std::make_unique<std::ifstream>(input.path.base(), std::ios::binary);
    if (trace.file_->fail())
        return Error{"cannot open it: " + lowercase(std::generic_category().message(errno))};
    if (auto read = trace.readBlock(); !read) return read.error();
    if (const auto compression = compressionOf(trace.unread_))
        trace.decompressor_.emplace(*compression);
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
    TextDecoder probe;
    probe.decode(unread_.substr(0, 2));
    if (isPacked() || probe.isUtf16()) return;
    file_->clear();
    file_->seekg(static_cast<std::streamoff>(offset));
    unread_ = {};
    textBytesRead_ = offset;
}

Result<std::string_view> TraceFile::readPiece() {
    for (;;) {
        if (unread_.empty())
            if (auto read = readBlock(); !read) return read.error();
        const bool isAtEnd = unread_.empty();
        const auto bytes = isPacked() ? decompressor_->next(unread_) : std::exchange(unread_, {});
        if (!bytes) return bytes.error();
        const std::string_view text = decoder_.decode(*bytes);
        if (!text.empty() || isAtEnd) return text;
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
        std::filesystem::is_regular_file(path, ignored) ? TraceFile::open({path}) : Error{};
    return file && file->isPacked();
}

bool isTraceFile(const FilePath& path) {
    std::error_code ignored;
    auto file = std::filesystem::is_regular_file(path, ignored) ? TraceFile::open({path}) : Error{};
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
