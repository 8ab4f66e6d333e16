#include "app/formats/traces/trace_stream.hpp"

#include "app/formats/document.hpp"
#include "app/formats/traces/trace_file.hpp"
#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/analysis/detail/session/session_log.hpp"
#include "pathscope/base/detail/text.hpp"

namespace pathscope::app {

Result<std::vector<std::string>>
streamTrace(const FilePath& path, Progress& progress,
            const std::function<Result<void>(const SharedRecording&)>& visit) {
    std::error_code isNotPlain;
    const std::uintmax_t size = std::filesystem::file_size(path, isNotPlain);
    progress.total = isNotPlain ? 0 : size;
    if (progress.total > kMaxTraceBytes)
        return Error{concat("the trace is past the limit of ", formatBytes(kMaxTraceBytes))};
    auto file = TraceFile::open(path);
    if (!file) return file.error();
    TraceReader reader;
    for (bool hasEnded = false; !hasEnded;) {
        const auto piece = file->read();
        if (!piece) return piece.error();
        hasEnded = piece->empty();
        if (auto read = hasEnded ? reader.finish() : reader.feed(*piece); !read)
            return hasEnded && file->wasCutShort()
                       ? Error{"the compressed data is cut short before its first search"}
                       : read.error();
        for (const SharedRecording& search : reader.takeEnded())
            if (auto visited = visit(search); !visited) return visited.error();
        progress.done = file->fileBytesRead();
        if (progress.isCanceled()) return Error{"the reading was canceled"};
    }
    std::vector<std::string> notes = reader.notes();
    if (file->wasCutShort())
        notes.emplace_back("The compressed data is cut short, and was read as far as it goes.");
    return notes;
}

Result<LoadedSession> loadSession(const FilePath& path, const Settings& settings,
                                  double frameBudget, Progress& progress) {
    SessionLog log;
    Overrides overrides;
    overrides.settings = settings;
    auto notes = streamTrace(path, progress, [&](const SharedRecording& search) {
        log.add(*withOverrides(search, overrides));
        return Result<void>();
    });
    if (!notes) return notes.error();
    return LoadedSession{std::move(log).profile(frameBudget), *std::move(notes)};
}

Result<SharedRecording> loadSearch(const FilePath& path, const SessionProfile& session,
                                   std::size_t number, const Progress& progress) {
    const SearchRow& row = session.rows[number];
    auto file = TraceFile::open(path);
    if (!file) return file.error();
    file->skipTo(row.fileOffset);
    TraceReader reader =
        TraceReader::forOneSearch({session.maps.gridAt(row.map), session.rules[row.rules].edges});
    for (bool hasEnded = false; !hasEnded && !progress.isCanceled();) {
        const auto piece = file->read();
        if (!piece) return piece.error();
        hasEnded = piece->empty();
        const auto read = hasEnded ? reader.finish() : reader.feed(*piece);
        const std::vector<SharedRecording> ended = reader.takeEnded();
        if (!ended.empty() && Query{ended.front()->start, ended.front()->goal} == row.query)
            return ended.front();
        if (!read || !ended.empty()) break;
    }
    return Error{"the trace has changed since it was read; open it again"};
}

} // namespace pathscope::app
