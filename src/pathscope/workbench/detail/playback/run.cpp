#include "pathscope/workbench/detail/playback/run.hpp"

#include "pathscope/search/detail/options/world_options.hpp"
#include "pathscope/search/detail/search_state.hpp"
#include "pathscope/search/detail/spaces/legs.hpp"
#include "pathscope/search/smoothing.hpp"
#include "pathscope/workbench/detail/playback/logged_totals.hpp"
#include "pathscope/workbench/detail/scene/retile.hpp"

namespace pathscope::detail {

void Run::restart(const Scene& scene, const SearchOptions& options,
                  const SharedRecording& recording, const Result<std::uint64_t>& recordingLimit,
                  std::uint64_t generation) {
    stopPreparing();
    trace_.skipGenerations(generation);
    recordingLimit_ = recordingLimit ? *recordingLimit : 0;

    options_ = scene.onMap(options);
    edgesHash_ = hashOfEdges(options_.edges);
    sceneGrid_ = &scene.grid;
    // A restart without an edit stops no worker, so an unchanged grid is left alone.
    if (auto own = ownGridOf(scene, options_); own != ownGrid_) ownGrid_ = std::move(own);
    recorded_.reset();
    hasLoggedCosts_ = false;
    if (recording) recorded_.emplace(recording);
    query_ = {scene.start, scene.goal};
    outcome_ = {};
    smoothed_.clear();
    map_.reset();
    if (!trace_.reset({scene.grid.width(), scene.grid.height(), {}})) {
        outcome_.result.status = Status::OutOfMemory;
        return;
    }

    if (!recordingLimit && !recording) return begin(recordingLimit.error());
    const SearchOptions prepared = source().optionsToPrepare(options_, grid());
    const std::uint64_t work =
        passesToPrepare(prepared, grid().data().summary()) * stateCount(grid(), prepared);
    const auto prepareMap = [prepared, work, this](Progress& progress) {
        progress.total = work;
        return prepare(grid(), prepared,
                       {.earlier = lastMap_.get(),
                        .query = query_,
                        .keepGoing = [&](std::uint64_t cells) { return progress.advance(cells); }});
    };
    constexpr std::uint64_t kWithinAFrame = 100'000;
    if (work <= kWithinAFrame) {
        Progress unwatched;
        return begin(prepareMap(unwatched));
    }
    outcome_ = {{Status::Running, {}}, 0, false};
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
        outcome_ = {{}, 0, true, map.error().message};
        return;
    }
    map_ = lastMap_ = *map;
    take(source().begin(PreparedMap(map_), query_, trace_));
}

void Run::runTo(Step step) {
    if (hasEnded() || isPreparing() || step <= steps()) return;
    take(source().runTo(step, trace_, trace_.eventBytes() <= recordingLimit_));
}

void Run::take(RunOutcome outcome) {
    outcome_ = std::move(outcome);
    pathTotals_.clear();
    for (const Fixed total : totalsAlong(*map_, options_.algorithm, result().path))
        pathTotals_.push_back(map_->scale.toCost(total));
}

void Run::takeLoggedCosts() {
    hasLoggedCosts_ = true;
    pathTotals_ = loggedTotalsOf(recording());
    if (!pathTotals_.empty()) outcome_.result.cost = pathTotals_.back();
}

const Path& Run::smoothedPath() const {
    if (smoothed_.empty() && map_) smoothed_ = smoothPath(PreparedMap(map_), result().path);
    return smoothed_;
}

} // namespace pathscope::detail
