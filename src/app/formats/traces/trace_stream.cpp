#include "app/formats/traces/trace_stream.hpp"

#include "app/formats/traces/trace_reader.hpp"

namespace pathscope::app {

Result<std::vector<std::string>>
streamTrace(const FilePath& path, Progress& progress,
            const std::function<Result<void>(const SharedRecording&)>& visit) {
    const auto bytes = readFile(path);
    if (!bytes) return bytes.error();
    progress.total = bytes->size();
    constexpr std::size_t kPieceBytes = std::size_t{1} << 20U;
    TraceReader reader;
    for (std::string_view rest = *bytes;;) {
        const std::string_view piece = rest.substr(0, kPieceBytes);
        rest.remove_prefix(piece.size());
        if (auto read = piece.empty() ? reader.finish() : reader.feed(piece); !read)
            return read.error();
        for (const SharedRecording& search : reader.takeEnded())
            if (auto visited = visit(search); !visited) return visited.error();
        if (!progress.advance(piece.size())) return Error{"the reading was canceled"};
        if (piece.empty()) break;
    }
    if (reader.searchCount() == 0) return noSearchInTrace();
    return reader.notes();
}

} // namespace pathscope::app
