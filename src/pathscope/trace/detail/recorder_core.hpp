#pragma once

#include "pathscope/trace/detail/recorder_output.hpp"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace pathscope::detail {

/// What a Recorder and its recordings share. Ended searches wait in a queue, which one thread at a
/// time has the turn to write out. It does that without the lock, so no search waits for a file.
class RecorderCore {
public:
    using Recording = std::unique_ptr<RecordingInProgress>;

    explicit RecorderCore(const RecorderSettings& settings);
    RecorderCore(const RecorderCore&) = delete;
    RecorderCore& operator=(const RecorderCore&) = delete;
    ~RecorderCore();

    void setMap(const Grid& grid, RecorderRules rules);
    void setEdges(const std::vector<Edge>& edges);
    void setCell(MapEdit edit);
    void setFrame(std::int64_t frame);

    /// Returns a recording that has the current map, rules and frame.
    Recording begin();
    std::unique_ptr<EventBlock> takeBlock();
    void submit(Recording recording);

    bool save(const char* path);
    bool streamTo(const char* path);
    bool flush();
    /// Searches are copied to the log only from the first call on, starting with those kept.
    const std::shared_ptr<RecorderLog>& watch();

private:
    using Lock = std::unique_lock<std::mutex>;

    // These need the lock.
    bool wantsEvents(const RecordedSearch& search);
    void releaseEvents(RecordingInProgress& recording);
    void recycle(Recording recording);
    void makeRoomFor(RecordingInProgress& recording);
    /// Needs the turn too, and lets go of the lock while it writes.
    void writeQueue(Lock& lock);
    /// Writes until the queue is empty, unless another thread has the turn or waits for it.
    void drain(Lock& lock);

    /// Waits for the turn, writes the queue, and then does the work without the lock.
    void inTurn(const std::function<void()>& work);
    void writeInBackground();

    const RecorderSettings settings_;
    std::atomic<bool> isStreaming_ = false;

    std::mutex mutex_;
    MapMoment map_;
    std::shared_ptr<const RecorderRules> rules_ = std::make_shared<RecorderRules>();
    std::optional<std::int64_t> frame_;
    std::uint64_t ended_ = 0;
    std::vector<Recording> spareRecordings_;
    std::vector<std::unique_ptr<EventBlock>> spareBlocks_;
    std::deque<Recording> queue_;
    /// This includes the search that is being written.
    std::size_t queuedBytes_ = 0;
    std::size_t waitingForTurn_ = 0;
    bool isTurnTaken_ = false;
    bool isClosing_ = false;
    std::condition_variable turnEnded_;
    std::condition_variable wakeWriter_;

    // These belong to the thread that has the turn.
    RecorderFile file_;
    OverlayFeed overlay_;
    std::deque<Recording> kept_;
    std::uint64_t written_ = 0;
    std::atomic<bool> isWatched_ = false;

    std::thread writer_;
};

} // namespace pathscope::detail
