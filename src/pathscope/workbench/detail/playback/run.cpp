#include "pathscope/workbench/detail/playback/run.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/search/detail/expanders/line_of_sight.hpp"
#include "pathscope/search/detail/search_state.hpp"
#include "pathscope/search/smoothing.hpp"

namespace pathscope::detail {

void Run::restart(const Scene& scene, const SearchOptions& options,
                  const SharedRecording& recording, std::uint64_t recordingLimit,
                  std::uint64_t generation) {
    stopPreparing();
    trace_.skipGenerations(generation);
    recordingLimit_ = recordingLimit;
    steps_ = 0;
    options_ = options;
    options_.offset = scene.offset;
    recording_ = recording;
    query_ = {scene.start, scene.goal};
    result_ = {};
    error_.clear();
    smoothed_.clear();
    map_.reset();
    if (!trace_.reset({scene.grid.width(), scene.grid.height(), {}})) {
        result_.status = Status::OutOfMemory;
        return;
    }

    // Of a recorded search only the movement rules count here; its heuristic is in its events.
    const SearchOptions prepared =
        recording ? shortestPathOptions(options_, scene.grid.data().summary()) : options_;
    const std::uint64_t work =
        passesToPrepare(prepared, scene.grid.data().summary()) * scene.grid.data().size();
    const auto prepareMap = [&grid = scene.grid, prepared, work, this](Progress& progress) {
        progress.total = work;
        return prepare(grid, prepared,
                       {.earlier = lastMap_.get(),
                        .query = query_,
                        .keepGoing = [&](std::uint64_t cells) { return progress.advance(cells); }});
    };
    constexpr std::uint64_t kWithinAFrame = 100'000;
    if (work <= kWithinAFrame) {
        Progress unwatched;
        return begin(prepareMap(unwatched));
    }
    result_.status = Status::Running;
    preparation_.start(prepareMap);
    // Tables that are shared with the last run are there at once.
    awaitPreparation(Deadline::in(std::chrono::milliseconds(3)));
}

bool Run::awaitPreparation(Deadline deadline) {
    while (isPreparing()) {
        const bool isLate = deadline.hasPassed();
        preparation_.poll(std::chrono::milliseconds(isLate ? 0 : 1));
        if (!isPreparing()) begin(*preparation_.result());
        if (isLate) break;
    }
    return !isPreparing();
}

void Run::begin(const Result<std::shared_ptr<const Prepared>>& map) {
    if (!map) {
        error_ = map.error().message;
        result_ = {};
        return;
    }
    map_ = lastMap_ = *map;
    if (recording_) return show(*recording_);
    trace_.reset(traceHeader(PreparedMap(map_), query_.start, query_.goal));
    search_.start(PreparedMap(map_), query_.start, query_.goal, &trace_.log());
    collect();
}

void Run::show(const RecordedSearch& search) {
    replay(search, trace_);
    steps_ = trace_.steps();
    result_ = {search.claimsPath() ? Status::Found : Status::NoPath,
               {},
               0,
               steps_ - (steps_ > 0 && trace_.tookGoal(steps_) ? 1 : 0)};
    for (const Cell cell : search.path) result_.path.push_back(search.onGrid(cell));
    sumPath(*map_);
    result_.cost = pathTotals_.back();
}

void Run::runTo(Step step) {
    if (hasEnded() || isPreparing() || step <= search_.steps()) return;
    search_.resume(step - search_.steps());
    collect();
}

const Path& Run::smoothedPath() const {
    if (smoothed_.empty() && map_) smoothed_ = smoothPath(PreparedMap(map_), result_.path);
    return smoothed_;
}

void Run::sumPath(const Prepared& map) {
    pathTotals_.assign(1, 0);
    const Path& path = result_.path;
    Fixed total = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        total += legCost(map, path[i - 1], path[i]);
        pathTotals_.push_back(map.scale.toCost(total));
    }
}

void Run::collect() {
    trace_.catchUp();
    result_ = search_.result();
    error_ = search_.problem();
    sumPath(*search_.state().map);
    steps_ = static_cast<Step>(search_.steps());
    if (trace_.eventBytes() > recordingLimit_) search_.state().log = nullptr;
}

} // namespace pathscope::detail
