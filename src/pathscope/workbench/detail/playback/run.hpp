#pragma once

#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/workbench/detail/jobs/deadline.hpp"
#include "pathscope/workbench/detail/jobs/job.hpp"
#include "pathscope/workbench/detail/playback/run_source.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

#include <deque>

namespace pathscope::detail {

/// What one pane shows: a trace and a result, from a live search or from a recording.
class Run {
public:
    Run() = default;
    // A live search keeps the address of the trace.
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    /// Shows `recording` if there is one, and otherwise starts a search, which goes on unrecorded
    /// past `recordingLimit` bytes. `generation` tells the trace from any earlier one at the same
    /// address.
    void restart(const Scene& scene, const SearchOptions& options, const SharedRecording& recording,
                 const Result<std::uint64_t>& recordingLimit, std::uint64_t generation);

    /// The tables of a large map are made on a worker thread, which reads the scene. This waits
    /// for them until the deadline, and returns whether they are done.
    bool awaitPreparation(Deadline deadline);
    bool isPreparing() const { return preparation_.isRunning(); }
    double preparedShare() const { return preparation_.share(); }
    /// Call before the scene changes.
    void stopPreparing() { preparation_.clear(); }

    /// Resumes the search until it has taken this many steps or ended.
    void runTo(Step step);

    /// Gives a recorded path the G that was logged along it, in place of its cost by the map's
    /// rules.
    /// A cost that was not logged is NaN.
    void takeLoggedCosts();
    bool hasLoggedCosts() const { return hasLoggedCosts_; }

    const SearchOptions& options() const { return options_; }
    /// The scene's grid, unless the run has another table of tile types.
    const Grid& grid() const { return ownGrid_ ? *ownGrid_ : *sceneGrid_; }
    bool hasOwnGrid() const { return ownGrid_.has_value(); }
    /// A hash of the options' edges, so that a frame can compare two long lists at once.
    std::size_t edgesHash() const { return edgesHash_; }
    /// The map is null while it is being prepared, and if the options cannot be run.
    const Prepared* map() const { return map_.get(); }
    const std::shared_ptr<const Prepared>& sharedMap() const { return map_; }
    bool isRecorded() const { return recorded_.has_value(); }
    /// Only for a run that is recorded.
    const RecordedSearch& recording() const { return recorded_->search(); }

    const Trace& trace() const { return trace_; }
    /// The search's steps, which are more than the trace holds if the recording was cut short.
    Step steps() const { return outcome_.steps; }
    bool isRecordingCut() const { return steps() > trace_.steps(); }
    bool hasEnded() const { return outcome_.hasEnded; }
    const SearchResult& result() const { return outcome_.result; }
    /// The cost from the start to each cell of the path.
    const std::vector<double>& pathTotals() const { return pathTotals_; }
    /// The smoothed path is worked out when it is first asked for.
    const Path& smoothedPath() const;
    /// Why these options cannot be run, or empty.
    const std::string& error() const { return outcome_.error; }

private:
    RunSource& source() { return recorded_ ? static_cast<RunSource&>(*recorded_) : live_; }
    void begin(const Result<std::shared_ptr<const Prepared>>& map);
    void take(RunOutcome outcome);

    SearchOptions options_;
    std::size_t edgesHash_ = 0;
    const Grid* sceneGrid_ = nullptr;
    std::optional<Grid> ownGrid_;
    Query query_;
    /// The live source is kept while a recording is shown, so that its memory is reused.
    LiveSource live_;
    std::optional<RecordedSource> recorded_;
    std::shared_ptr<const Prepared> map_;
    /// The last map that was prepared in full. The next one shares its tables where it can.
    std::shared_ptr<const Prepared> lastMap_;
    Trace trace_;
    RunOutcome outcome_;
    std::vector<double> pathTotals_;
    mutable Path smoothed_;
    std::uint64_t recordingLimit_ = 0;
    bool hasLoggedCosts_ = false;
    /// The job comes last, so that it is stopped before anything that it reads is destroyed.
    Job<Result<std::shared_ptr<const Prepared>>> preparation_;
};

/// The first run has the scene's own options, and the others are its comparisons.
using Runs = std::deque<Run>;

} // namespace pathscope::detail
