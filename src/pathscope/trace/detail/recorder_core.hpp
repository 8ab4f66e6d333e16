#pragma once

#include "pathscope/trace/detail/recorder_log.hpp"
#include "pathscope/trace/detail/recorder_output.hpp"
#include "recorders/pathscope_recorder.hpp"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace pathscope::detail {

/// What a Recorder and its recordings share. The beginnings and ends of searches, and the reports
/// between them, wait in a queue, which one thread at a time has the turn to write out. It does
/// that without the lock.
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
    void setCellSize(CellSize size);
    void setFrame(std::int64_t frame);
    void position(const std::string& agent, const SearchPlace& place);
    void idle(const std::string& agent);

    /// Returns a recording that has the current map, rules and frame.
    Recording takeRecording();
    /// Writes the header, or leaves that to the background thread.
    void begin(RecordingInProgress& recording);
    EventBlock& addBlock(RecordingInProgress& recording);
    void end(Recording recording);

    bool save(const char* path);
    bool streamTo(const char* path);
    bool flush();
    void flushRunningSearches();
    /// Searches are copied to the log only from the first call on, starting with those kept.
    const std::shared_ptr<RecorderLog>& watch();

private:
    using Lock = std::unique_lock<std::mutex>;

    /// A part of a search: its header alone, the events that it has so far, or its end. A piece
    /// without a recording holds reports.
    struct Piece {
        RecordingInProgress* recording = nullptr;
        /// The lines after the header, if the search's own thread has formatted them.
        std::string lines = {};
        /// The last piece owns the recording.
        Recording ended = {};
        std::size_t bytes = sizeof(RecordingInProgress);
        std::vector<GameEvent> reports = {};

        bool isHeader() const { return recording != nullptr && lines.empty() && !ended; }
    };

    /// Queues up to `limit` of the events of a search that is running on this thread.
    void queueEarlyEvents(RecordingInProgress& recording, std::size_t limit);
    /// Needs the turn, and not the lock.
    void write(Piece& piece, std::uint64_t droppedSearches);
    void writeReports(std::vector<GameEvent>& reports);

    // These need the lock.
    /// Returns nothing for a place that is nowhere.
    std::optional<GraphPoint> pointInTrace(const SearchPlace& place) const;
    void setIdle(const std::string& agent, bool isIdle);
    void report(GameEvent event);
    /// Until there are positions, a change of the map waits for the next search.
    void reportMap();
    void writeReportsIfDue(Lock& lock);
    void enqueue(Piece piece);
    bool wantsEvents(const RecordedSearch& search);
    void releaseEvents(RecordingInProgress& recording);
    void recycle(Recording recording);
    /// Needs the turn too, and lets go of the lock while it writes.
    void writeQueue(Lock& lock);
    /// Writes until the queue is empty, unless another thread has the turn or waits for it.
    void drain(Lock& lock);

    /// Waits for the turn, writes the queue, and then does the work without the lock.
    void inTurn(const std::function<void()>& work);
    void writeInBackground();
    void addToLog(const RecordingInProgress& recording);

    RecorderSettings settings_;
    std::atomic<bool> isStreaming_ = false;

    std::mutex mutex_;
    MapMoment map_;
    std::shared_ptr<const RecorderRules> rules_ = std::make_shared<RecorderRules>();
    std::optional<CellSize> cellSize_;
    std::optional<std::int64_t> frame_;
    path_recording::PositionFilter positions_;
    std::uint32_t lastId_ = 0;
    bool countsFrames_ = true;
    bool hasPositions_ = false;
    std::uint64_t ended_ = 0;
    std::vector<RecordingInProgress*> running_;
    std::vector<Recording> spareRecordings_;
    std::vector<std::unique_ptr<EventBlock>> spareBlocks_;
    std::deque<Piece> queue_;
    /// This includes the piece that is being written.
    std::size_t queuedBytes_ = 0;
    std::size_t queuedHeaders_ = 0;
    /// Searches that were left out, and that no header has counted yet.
    std::uint64_t droppedSearches_ = 0;
    std::size_t waitingForTurn_ = 0;
    bool isTurnTaken_ = false;
    bool isClosing_ = false;
    std::condition_variable turnEnded_;
    std::condition_variable wakeWriter_;

    // These belong to the thread that has the turn.
    RecorderFile file_;
    std::uint32_t fileNumber_ = 1;
    MapChange reportedMap_;
    std::optional<std::int64_t> reportedFrame_;
    std::shared_ptr<RecorderLog> log_ = std::make_shared<RecorderLog>();
    std::deque<Recording> kept_;
    std::uint64_t written_ = 0;
    std::atomic<bool> isWatched_ = false;

    std::thread writer_;
};

} // namespace pathscope::detail
