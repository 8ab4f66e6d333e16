#include "app/formats/traces/trace_stream.hpp"

#include "app/formats/document.hpp"
#include "app/formats/traces/trace_level.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/workbench/detail/scene/retile.hpp"
#include <algorithm>

namespace pathscope::app {

std::vector<SharedRecording> TraceStream::withRules(std::vector<SharedRecording> searches) const {
    for (SharedRecording& search : searches) search = withOverrides(search, input_.rules);
    return searches;
}

void TraceStream::rewind() {
    file_.reset();
    isInLevelPixels_ = isInLevelPixels(input_);
    reader_ = TraceReader(TraceWorld::on(input_.level, isInLevelPixels_));
}

SearchBatch TraceStream::read(Progress& progress) {
    SearchBatch batch;
    std::error_code isNotPlain;
    const std::uintmax_t size =
        input_.text ? input_.text->size() : std::filesystem::file_size(input_.path, isNotPlain);
    progress.total = isNotPlain ? 0 : size;
    if (progress.total > kMaxTraceBytes)
        file_ = Error{concat("the trace is past the limit of ", formatBytes(kMaxTraceBytes))};
    if (!file_) {
        rewind();
        file_ = TraceFile::open(input_);
    }
    Result<TraceFile>& file = *file_;
    const auto piece = file ? file->read() : file.error();
    if (!piece) {
        batch.error = piece.error();
        return batch;
    }
    progress.done = file->fileBytesRead();
    const auto fed = piece->empty() ? reader_.finish() : reader_.feed(*piece);
    batch.ended = withRules(reader_.takeEnded());
    batch.events = reader_.takeEvents();
    batch.hasMore = fed && !piece->empty();
    // Data that is cut short may end exactly at the end of a line, and still lacks the next.
    batch.unreadLines = std::max<std::uint64_t>(reader_.unreadLines(), file->wasCutShort() ? 1 : 0);
    if (batch.hasMore) return batch;

    batch.notes = reader_.notes();
    if (file->wasCutShort())
        batch.notes.emplace_back(
            "The compressed data is cut short, and was read as far as it goes.");
    if (!fed)
        batch.error = piece->empty() && file->wasCutShort()
                          ? Error{"the compressed data is cut short before its first search"}
                          : fed.error();
    return batch;
}

Result<SharedRecording> TraceStream::load(const SessionProfile& contents, std::size_t row,
                                          const Progress& progress) const {
    const SearchRow& wanted = contents.rows[row];
    auto file = TraceFile::open(input_);
    if (!file) return file.error();
    file->skipTo(wanted.fileOffset);
    TraceWorld world;
    world.cellSize = contents.cellSizes[wanted.rules];
    if (!wanted.isWorldFromEvents) {
        world.grid = std::make_shared<Grid>(contents.maps.gridAt(wanted.map));
        const SearchOptions& rules = contents.rules[wanted.rules];
        world.edges = rules.edges;
        // A search on the level's own map has the level's numbering.
        if (const auto& level = input_.level;
            level && rules.offset == level->scene.offset &&
            rules.movement.hex == level->scene.options.movement.hex &&
            !hasUnclearTiles(level->scene))
            world.level = level;
    }
    TraceReader reader = TraceReader::forOneSearch(std::move(world));
    for (bool hasEnded = false; !hasEnded && !progress.isCanceled();) {
        const auto piece = file->read();
        if (!piece) return piece.error();
        hasEnded = piece->empty();
        const auto fed = hasEnded ? reader.finish() : reader.feed(*piece);
        const std::vector<SharedRecording> ended = withRules(reader.takeEnded());
        if (!ended.empty() && Query{ended.front()->start, ended.front()->goal} == wanted.query)
            return ended.front();
        if (!fed || !ended.empty()) break;
    }
    return Error{"the trace has changed since it was read; open it again"};
}

Result<SharedRecording> readSearch(const TraceInput& input, std::uint64_t number) {
    TraceStream stream(input);
    Progress progress;
    while (!progress.isCanceled()) {
        const SearchBatch batch = stream.read(progress);
        if (number < batch.ended.size()) return batch.ended[static_cast<std::size_t>(number)];
        if (batch.error) return *batch.error;
        if (!batch.hasMore) break;
        number -= batch.ended.size();
    }
    return SharedRecording();
}

Result<SharedRecording> readShownSearch(const TraceInput& input, std::uint64_t number) {
    // The audit takes its reading from the first searches, and from any later one that does not
    // fit.
    constexpr std::size_t kMostSearches = 32;
    constexpr std::size_t kMostEvents = 60'000;
    SearchStore store(std::nullopt);
    std::size_t events = 0;
    const auto hasRoom = [&] { return store.size() < kMostSearches && events < kMostEvents; };
    TraceStream stream(input);
    Progress progress;
    SharedRecording wanted;
    std::size_t row = 0;
    std::uint64_t count = 0;
    for (bool hasMore = true; hasMore && (!wanted || hasRoom());) {
        const SearchBatch batch = stream.read(progress);
        for (const SharedRecording& search : batch.ended) {
            if (count++ == number) {
                wanted = search;
                row = store.size();
            } else if (!hasRoom()) {
                continue;
            }
            store.add(search);
            events += search->events.size();
        }
        if (batch.error && !wanted) return *batch.error;
        hasMore = batch.hasMore;
    }
    if (!wanted) return wanted;
    // A search that cannot be audited is still shown.
    static_cast<void>(store.auditAgain(wanted, row, progress));
    return store.asShown(wanted);
}

Result<std::vector<std::string>> readIntoStore(const TraceInput& input, SearchStore& store,
                                               Progress& progress, const AuditVisitor& visit) {
    TraceStream stream(input);
    const auto auditDue = [&](bool hasMoreToRead) -> Result<void> {
        while (store.isAuditDue(hasMoreToRead)) {
            const SearchStore::Audited audited = store.auditNext(progress);
            if (auto visited = visit ? visit(audited) : Result<void>(); !visited) return visited;
        }
        return {};
    };
    for (;;) {
        SearchBatch batch = stream.read(progress);
        if (batch.error) return *batch.error;
        store.add(batch.ended, batch.events, progress);
        if (batch.unreadLines) store.setUnreadLines(*batch.unreadLines);
        if (auto audited = auditDue(batch.hasMore); !audited) return audited.error();
        if (!batch.hasMore) return std::move(batch.notes);
    }
}

Result<LoadedSession> loadSession(const TraceInput& input, SearchStore store, double frameBudget,
                                  Progress& progress, const AuditVisitor& visit) {
    auto notes = readIntoStore(input, store, progress, visit);
    if (!notes) return notes.error();
    SessionProfile profile = std::move(store).profile(frameBudget);
    if (!profile.wrongUnits.empty()) return Error{profile.wrongUnits};
    notes->insert(notes->end(), profile.notes.begin(), profile.notes.end());
    return LoadedSession{std::move(profile), *std::move(notes)};
}

} // namespace pathscope::app
