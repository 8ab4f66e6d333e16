// The library always has the real recorder, whatever the game that builds it defines.
#undef PATHSCOPE_RECORDER_OFF
#include "pathscope/trace/detail/recorder_core.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace pathscope::detail {

namespace {

/// Waking a thread costs as much as a short search, so the writer looks by itself this often.
constexpr std::chrono::milliseconds kWriterPeriod{10};

/// A search that has run for this long may never end, so its first events are written.
constexpr std::chrono::seconds kLongSearch{1};
constexpr std::size_t kMostEarlyEvents = 100'000;

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool kCanStartThreads = false;
#else
constexpr bool kCanStartThreads = true;
#endif

std::size_t bytesInQueue(const RecordingInProgress& recording) {
    return sizeof recording + recording.blocks.size() * sizeof(EventBlock) +
           recording.search.path.size() * sizeof(Cell);
}

} // namespace

RecorderCore::RecorderCore(const RecorderSettings& settings) : settings_(settings) {
    settings_.backgroundThread = settings.backgroundThread && kCanStartThreads;
    if (settings_.backgroundThread) writer_ = std::thread([this] { writeInBackground(); });
}

RecorderCore::~RecorderCore() {
    Lock lock(mutex_);
    if (!writer_.joinable()) {
        drain(lock);
        return;
    }
    isClosing_ = true;
    lock.unlock();
    wakeWriter_.notify_one();
    writer_.join();
}

void RecorderCore::setMap(const Grid& grid, RecorderRules rules) {
    auto journal = std::make_shared<MapJournal>(std::make_shared<Grid>(grid), rules.options);
    auto shared = std::make_shared<const RecorderRules>(std::move(rules));
    const Lock lock(mutex_);
    // A graph that is set again unchanged is not written again.
    const Graph* graph = map_.journal ? map_.journal->base()->graph() : nullptr;
    if (grid.graph() == nullptr || graph == nullptr || *grid.graph() != *graph)
        map_ = {std::move(journal)};
    rules_ = std::move(shared);
    reportMap();
}

void RecorderCore::setEdges(const std::vector<Edge>& edges) {
    const Lock lock(mutex_);
    auto rules = std::make_shared<RecorderRules>(*rules_);
    rules->options.edges = edges;
    rules_ = std::move(rules);
}

void RecorderCore::setCell(MapEdit edit) {
    const Lock lock(mutex_);
    if (!map_.journal) return;
    MapJournal& journal = *map_.journal;
    if (!journal.add(edit)) return;
    ++map_.edits;
    if (journal.isLong()) {
        const auto base = std::make_shared<Grid>(*journal.base());
        journal.move(*base, 0, map_.edits);
        map_ = {std::make_shared<MapJournal>(base, rules_->options)};
    }
    reportMap();
}

void RecorderCore::setCellSize(CellSize size) {
    const Lock lock(mutex_);
    cellSize_ = size;
}

void RecorderCore::setFrame(std::int64_t frame) {
    Lock lock(mutex_);
    frame_ = frame;
    countsFrames_ = false;
    if (!settings_.backgroundThread && !queue_.empty()) drain(lock);
}

RecorderCore::Recording RecorderCore::takeRecording() {
    const Lock lock(mutex_);
    if (spareRecordings_.empty())
        spareRecordings_.emplace_back(std::make_unique<RecordingInProgress>())->id = ++lastId_;
    Recording recording = std::move(spareRecordings_.back());
    spareRecordings_.pop_back();
    recording->map = map_;
    recording->rules = rules_;
    if (map_.journal) recording->search.grid = map_.journal->base();
    recording->search.cellSize = cellSize_;
    recording->search.frame = frame_;
    return recording;
}

void RecorderCore::begin(RecordingInProgress& recording) {
    Lock lock(mutex_);
    recording.thread = std::this_thread::get_id();
    running_.push_back(&recording);
    // One of the headers that wait will count a search that is dropped.
    recording.isDropped =
        settings_.backgroundThread && queuedBytes_ > settings_.queueBytes && queuedHeaders_ > 0;
    // The trace then lacks its agent's path, so the agent must not be judged by the last one.
    if (hasPositions_) setIdle(recording.search.agent, recording.isDropped);
    if (!settings_.backgroundThread) {
        if (!isStreaming_) return;
        enqueue({&recording});
        lock.unlock();
        inTurn([] {});
    } else if (recording.isDropped) {
        ++droppedSearches_;
    } else {
        enqueue({&recording});
    }
}

EventBlock& RecorderCore::addBlock(RecordingInProgress& recording) {
    if (!recording.blocks.empty() && recording.earlyEvents == 0 &&
        std::chrono::steady_clock::now() - recording.began > kLongSearch)
        queueEarlyEvents(recording, kMostEarlyEvents);
    const Lock lock(mutex_);
    recording.thread = std::this_thread::get_id();
    if (spareBlocks_.empty()) spareBlocks_.push_back(std::make_unique<EventBlock>());
    recording.blocks.push_back(std::move(spareBlocks_.back()));
    spareBlocks_.pop_back();
    return *recording.blocks.back();
}

void RecorderCore::queueEarlyEvents(RecordingInProgress& recording, std::size_t limit) {
    if (!isStreaming_ || recording.isDropped) return;
    const auto paused = std::chrono::steady_clock::now();
    recording.countEvents();
    recording.eventCount = std::min(recording.eventCount, limit);
    Piece piece{&recording};
    appendEvents(piece.lines, recording, recording.lineContext(),
                 std::exchange(recording.earlyEvents, recording.eventCount));
    Lock lock(mutex_);
    enqueue(std::move(piece));
    if (!settings_.backgroundThread) drain(lock);
    recording.began += std::chrono::steady_clock::now() - paused;
}

void RecorderCore::enqueue(Piece piece) {
    piece.bytes += piece.lines.size();
    queuedBytes_ += piece.bytes;
    queuedHeaders_ += piece.isHeader() ? 1U : 0U;
    queue_.push_back(std::move(piece));
}

bool RecorderCore::wantsEvents(const RecordedSearch& search) {
    const bool isSampled = settings_.sampleEvery > 0 && ended_++ % settings_.sampleEvery == 0;
    return !settings_.summary || isSampled || !search.claimsPath() ||
           1000 * search.seconds.value_or(0) >= settings_.slowMilliseconds;
}

void RecorderCore::releaseEvents(RecordingInProgress& recording) {
    // The next search gets the first block first, which is the likeliest to be in the cache.
    for (; !recording.blocks.empty(); recording.blocks.pop_back())
        spareBlocks_.push_back(std::move(recording.blocks.back()));
    recording.eventCount = 0;
}

void RecorderCore::recycle(Recording recording) {
    releaseEvents(*recording);
    recording->map = {};
    recording->rules = nullptr;
    if (!recording->search.grid) recording->headerNames = {};
    if (!recording->search.grid || !recording->names.states().empty()) recording->names = {};
    recording->file = 0;
    recording->isDropped = false;
    recording->earlyEvents = 0;
    recording->events = EventLines::Written;
    recording->search.grid = nullptr;
    recording->search.ending = Ending::Unfinished;
    recording->search.goals.clear();
    recording->search.path.clear();
    recording->search.status.clear();
    recording->search.source.path.clear();
    spareRecordings_.push_back(std::move(recording));
}

void RecorderCore::end(Recording recording) {
    Lock lock(mutex_);
    std::erase(running_, recording.get());
    if (recording->isDropped) return recycle(std::move(recording));
    const bool isOnlyCounted = recording->blocks.empty() && recording->search.expansions > 0;
    const bool isBehind = settings_.backgroundThread && !recording->blocks.empty() &&
                          queuedBytes_ + bytesInQueue(*recording) > settings_.queueBytes / 4 * 3;
    const bool isWanted = wantsEvents(recording->search) && !isOnlyCounted;
    // Once some events are in the file, the rest must follow.
    if ((!isWanted || isBehind) && recording->earlyEvents == 0) {
        releaseEvents(*recording);
        recording->events = isWanted ? EventLines::Dropped : EventLines::LeftOut;
    }
    Piece piece{recording.get()};
    piece.bytes = bytesInQueue(*recording);
    if (!settings_.backgroundThread && isStreaming_) {
        lock.unlock();
        appendEnding(piece.lines, *recording);
        lock.lock();
    }
    piece.ended = std::move(recording);
    enqueue(std::move(piece));
    if (settings_.backgroundThread) return;
    if (queuedBytes_ <= settings_.queueBytes) return drain(lock);
    // Without a thread of its own the recorder loses nothing, so a full queue has to be waited for.
    lock.unlock();
    flush();
}

void RecorderCore::write(Piece& piece, std::uint64_t droppedSearches) {
    if (piece.recording == nullptr) return writeReports(piece.reports);
    RecordingInProgress& recording = *piece.recording;
    // The file may have been started while the search ran.
    if (std::exchange(recording.file, fileNumber_) != fileNumber_) {
        recording.search.options = recording.rules->options;
        recording.search.declared = recording.rules->declared;
        if (file_.isOpen()) file_.writeHeader(recording, recording.id, droppedSearches);
    }
    if (file_.isOpen()) {
        if (piece.ended && piece.lines.empty()) appendEnding(piece.lines, recording);
        file_.write(piece.lines);
    }
    if (!piece.ended) return;
    if (isWatched_) addToLog(recording);
    kept_.push_back(std::move(piece.ended));
    ++written_;
}

void RecorderCore::addToLog(const RecordingInProgress& recording) {
    if (SharedRecording search = copyForOverlay(recording))
        log_->add(std::move(search), settings_.searchesToKeep);
}

void RecorderCore::writeQueue(Lock& lock) {
    for (std::size_t left = queue_.size(); left > 0; --left) {
        Piece piece = std::move(queue_.front());
        queue_.pop_front();
        queuedHeaders_ -= piece.isHeader() ? 1U : 0U;
        const std::uint64_t dropped = piece.isHeader() ? std::exchange(droppedSearches_, 0) : 0;
        lock.unlock();
        write(piece, dropped);
        if (file_.isOpen() && left == 1) file_.flush();
        lock.lock();
        queuedBytes_ -= piece.bytes;
        if (kept_.size() <= settings_.searchesToKeep) continue;
        recycle(std::move(kept_.front()));
        kept_.pop_front();
    }
}

void RecorderCore::drain(Lock& lock) {
    if (std::exchange(isTurnTaken_, true)) return;
    while (!queue_.empty() && waitingForTurn_ == 0) writeQueue(lock);
    isTurnTaken_ = false;
    turnEnded_.notify_all();
}

void RecorderCore::inTurn(const std::function<void()>& work) {
    Lock lock(mutex_);
    ++waitingForTurn_;
    turnEnded_.wait(lock, [&] { return !isTurnTaken_; });
    --waitingForTurn_;
    isTurnTaken_ = true;
    writeQueue(lock);
    lock.unlock();
    work();
    lock.lock();
    isTurnTaken_ = false;
    turnEnded_.notify_all();
    if (!settings_.backgroundThread) drain(lock);
}

void RecorderCore::writeInBackground() {
    Lock lock(mutex_);
    while (!isClosing_) {
        wakeWriter_.wait_for(lock, kWriterPeriod, [&] { return isClosing_; });
        drain(lock);
    }
    drain(lock);
}

bool RecorderCore::save(const char* path) {
    bool isSaved = false;
    inTurn([&] {
        RecorderFile file(path);
        for (const Recording& recording : kept_) file.writeWhole(*recording);
        isSaved = file.isOpen() && file.flush();
    });
    return isSaved;
}

bool RecorderCore::streamTo(const char* path) {
    bool isOpen = false;
    inTurn([&] {
        file_ = RecorderFile(path);
        ++fileNumber_;
        isOpen = file_.isOpen();
        isStreaming_ = isOpen;
    });
    return isOpen;
}

bool RecorderCore::flush() {
    bool isWritten = false;
    inTurn([&] { isWritten = file_.flush(); });
    return isWritten;
}

void RecorderCore::flushRunningSearches() {
    Lock lock(mutex_);
    std::vector<RecordingInProgress*> own = running_;
    std::erase_if(own,
                  [](const auto* other) { return other->thread != std::this_thread::get_id(); });
    lock.unlock();
    for (RecordingInProgress* recording : own) queueEarlyEvents(*recording, SIZE_MAX);
    flush();
}

const std::shared_ptr<RecorderLog>& RecorderCore::watch() {
    if (isWatched_) return log_;
    inTurn([&] {
        if (isWatched_) return;
        log_->total = written_ - kept_.size();
        for (const Recording& recording : kept_) addToLog(*recording);
        if (reportedMap_.grid) log_->add({reportedMap_, *reportedFrame_});
        // Whether their agents have stopped on purpose since is no longer known.
        for (const Recording& recording : kept_)
            if (reportedFrame_ && !recording->search.agent.empty())
                log_->add({AgentIdle{recording->search.agent}, *reportedFrame_});
        isWatched_ = true;
    });
    return log_;
}

} // namespace pathscope::detail
