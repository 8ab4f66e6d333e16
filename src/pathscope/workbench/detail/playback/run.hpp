#pragma once

#include "pathscope/trace/detail/trace.hpp"
#include "pathscope/workbench/detail/jobs/deadline.hpp"
#include "pathscope/workbench/detail/jobs/job.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

#include <deque>

namespace pathscope::detail {

/// One configuration's live search and its recording.
class Run {
public:
    Run() = default;
    // The search writes to the trace beside it.
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    /// Past `recordingLimit` bytes the search goes on unrecorded. `generation` tells the trace from
    /// any earlier one at the same address. With a `recording`, that is shown and nothing is
    /// searched.
    void restart(const Scene& scene, const SearchOptions& options, const SharedRecording& recording,
                 std::uint64_t recordingLimit, std::uint64_t generation);
    /// Tables for a large map are made on a worker, which reads the scene. Returns whether they are
    /// done, after waiting until the deadline.
    bool awaitPreparation(Deadline deadline);
    bool isPreparing() const { return preparation_.isRunning(); }
    double preparedShare() const { return preparation_.share(); }
    /// Call before the scene changes.
    void stopPreparing() { preparation_.clear(); }
    /// Resumes the search until it has taken this many steps or ended.
    void runTo(Step step);

    const SearchOptions& options() const { return options_; }
    /// Null while it is being prepared, and if the options cannot be run.
    const Prepared* map() const { return map_.get(); }
    const std::shared_ptr<const Prepared>& sharedMap() const { return map_; }
    bool isRecorded() const { return recording_ != nullptr; }
    /// Worked out when it is first asked for.
    const Path& smoothedPath() const;
    const Trace& trace() const { return trace_; }
    /// More than the trace holds, if the recording was cut short.
    Step steps() const { return steps_; }
    bool isRecordingCut() const { return steps_ > trace_.steps(); }
    bool hasEnded() const { return result_.status != Status::Running; }
    /// Holds the path once the search has ended.
    const SearchResult& result() const { return result_; }
    /// The cost from the start to each cell of the path.
    const std::vector<double>& pathTotals() const { return pathTotals_; }
    /// Why these options cannot be run, or empty.
    const std::string& error() const { return error_; }

private:
    void begin(const Result<std::shared_ptr<const Prepared>>& map);
    void show(const RecordedSearch& search);
    void collect();
    void sumPath(const Prepared& map);

    SearchOptions options_;
    Search search_;
    Query query_;
    SharedRecording recording_;
    std::shared_ptr<const Prepared> map_;
    /// Kept through a preparation that is cut short, for its tables.
    std::shared_ptr<const Prepared> lastMap_;
    mutable Path smoothed_;
    Trace trace_;
    SearchResult result_;
    std::vector<double> pathTotals_;
    std::string error_;
    Step steps_ = 0;
    std::uint64_t recordingLimit_ = 0;
    /// Last, so that it is stopped before what it reads goes.
    Job<Result<std::shared_ptr<const Prepared>>> preparation_;
};

/// The first is the scene's own configuration.
using Runs = std::deque<Run>;

} // namespace pathscope::detail
