// The library always has the real recorder, whatever the game that builds it defines.
#undef PATHSCOPE_RECORDER_OFF
#include "pathscope/trace/detail/recorder_core.hpp"

#include <chrono>
#include <utility>

namespace pathscope::detail {

namespace {

/// Waking a thread costs as much as a short search, so the writer looks by itself this often.
constexpr std::chrono::milliseconds kWriterPeriod{10};

std::size_t bytesInQueue(const RecordingInProgress& recording) {
    const RecordedSearch& search = recording.search;
    return sizeof recording + recording.blocks.size() * sizeof(EventBlock) + recording.body.size() +
           search.path.size() * sizeof(Cell) + search.name.size() + search.agent.size();
}

} // namespace

RecorderCore::RecorderCore(const RecorderSettings& settings)
    : settings_(settings),
      map_{std::make_shared<MapJournal>(std::make_shared<Grid>(), SearchOptions{})} {
    if (settings.backgroundThread) writer_ = std::thread([this] { writeInBackground(); });
}

RecorderCore::~RecorderCore() {
    if (!writer_.joinable()) return;
    Lock lock(mutex_);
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
    const Graph* graph = map_.journal->base()->graph();
    if (grid.graph() == nullptr || graph == nullptr || *grid.graph() != *graph)
        map_ = {std::move(journal)};
    rules_ = std::move(shared);
}

void RecorderCore::setEdges(const std::vector<Edge>& edges) {
    const Lock lock(mutex_);
    auto rules = std::make_shared<RecorderRules>(*rules_);
    rules->options.edges = edges;
    rules_ = std::move(rules);
}

void RecorderCore::setCell(MapEdit edit) {
    const Lock lock(mutex_);
    MapJournal& journal = *map_.journal;
    if (journal.add(edit)) ++map_.edits;
    if (journal.isLong())
        map_ = {std::make_shared<MapJournal>(journal.moved(journal.base(), 0, map_.edits),
                                             rules_->options)};
}

void RecorderCore::setFrame(std::int64_t frame) {
    const Lock lock(mutex_);
    frame_ = frame;
}

RecorderCore::Recording RecorderCore::begin() {
    const Lock lock(mutex_);
    if (spareRecordings_.empty())
        spareRecordings_.push_back(std::make_unique<RecordingInProgress>());
    Recording recording = std::move(spareRecordings_.back());
    spareRecordings_.pop_back();
    recording->map = map_;
    recording->rules = rules_;
    recording->search.grid = map_.journal->base();
    recording->search.frame = frame_;
    return recording;
}

std::unique_ptr<EventBlock> RecorderCore::takeBlock() {
    if (const Lock lock(mutex_); !spareBlocks_.empty()) {
        auto block = std::move(spareBlocks_.back());
        spareBlocks_.pop_back();
        return block;
    }
    return std::make_unique<EventBlock>();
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
}

void RecorderCore::recycle(Recording recording) {
    releaseEvents(*recording);
    recording->map = {};
    recording->rules = nullptr;
    recording->droppedSearches = 0;
    recording->events = EventLines::Written;
    recording->search.grid = nullptr;
    recording->search.ending = Ending::Unfinished;
    recording->search.path.clear();
    recording->search.status.clear();
    spareRecordings_.push_back(std::move(recording));
}

void RecorderCore::makeRoomFor(RecordingInProgress& recording) {
    if (!recording.blocks.empty() &&
        queuedBytes_ + bytesInQueue(recording) > settings_.queueBytes / 4 * 3) {
        releaseEvents(recording);
        recording.events = EventLines::Dropped;
    }
    // The new search stays and earlier ones go, so that there is always a header to count them.
    while (!queue_.empty() && queuedBytes_ + bytesInQueue(recording) > settings_.queueBytes) {
        recording.droppedSearches += 1 + queue_.back()->droppedSearches;
        queuedBytes_ -= bytesInQueue(*queue_.back());
        recycle(std::move(queue_.back()));
        queue_.pop_back();
    }
}

void RecorderCore::submit(Recording recording) {
    Lock lock(mutex_);
    const bool isOnlyCounted = recording->blocks.empty() && recording->search.expansions > 0;
    if (!wantsEvents(recording->search) || isOnlyCounted) {
        releaseEvents(*recording);
        recording->events = EventLines::LeftOut;
    }
    if (settings_.backgroundThread) {
        makeRoomFor(*recording);
    } else if (isStreaming_) {
        lock.unlock();
        appendBody(recording->body, *recording);
        lock.lock();
    }
    queuedBytes_ += bytesInQueue(*recording);
    queue_.push_back(std::move(recording));
    if (settings_.backgroundThread) return;
    if (queuedBytes_ <= settings_.queueBytes) return drain(lock);
    // Without a thread of its own the recorder loses nothing, so a full queue has to be waited for.
    lock.unlock();
    flush();
}

void RecorderCore::writeQueue(Lock& lock) {
    for (std::size_t left = queue_.size(); left > 0 && !queue_.empty(); --left) {
        RecordingInProgress& recording = *kept_.emplace_back(std::move(queue_.front()));
        queue_.pop_front();
        const bool isLast = left == 1 || queue_.empty();
        lock.unlock();
        const std::size_t bytes = bytesInQueue(recording);
        recording.search.options = recording.rules->options;
        recording.search.declared = recording.rules->declared;
        if (file_.isOpen()) file_.write(recording);
        if (file_.isOpen() && isLast) file_.flush();
        if (isWatched_) overlay_.add(recording, settings_.searchesToKeep);
        std::string().swap(recording.body);
        ++written_;
        lock.lock();
        queuedBytes_ -= bytes;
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
        for (const Recording& recording : kept_) file.write(*recording);
        isSaved = file.isOpen() && file.flush();
    });
    return isSaved;
}

bool RecorderCore::streamTo(const char* path) {
    bool isOpen = false;
    inTurn([&] {
        file_ = RecorderFile(path);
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

const std::shared_ptr<RecorderLog>& RecorderCore::watch() {
    if (isWatched_) return overlay_.log();
    inTurn([&] {
        if (isWatched_) return;
        overlay_.log()->total = written_ - kept_.size();
        for (const Recording& recording : kept_) overlay_.add(*recording, settings_.searchesToKeep);
        isWatched_ = true;
    });
    return overlay_.log();
}

} // namespace pathscope::detail
