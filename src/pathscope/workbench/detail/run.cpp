#include "pathscope/workbench/detail/run.hpp"

#include "pathscope/search/detail/search_state.hpp"
#include "pathscope/search/smoothing.hpp"

namespace pathscope::detail {

void Run::restart(const Scene& scene, const SearchOptions& options, std::uint64_t recordingLimit,
                  std::uint64_t generation) {
    trace_.skipGenerations(generation);
    recordingLimit_ = recordingLimit;
    steps_ = 0;
    options_ = options;
    result_ = {};
    error_.clear();
    const auto map = PreparedMap::prepare(scene.grid, options);
    map_ = map ? std::optional(*map) : std::nullopt;
    smoothed_.clear();
    if (!trace_.reset(map ? traceHeader(*map, scene.start, scene.goal)
                          : TraceHeader{scene.grid.width(), scene.grid.height(), {}})) {
        result_.status = Status::OutOfMemory;
    } else if (!map) {
        error_ = map.error().message;
    } else {
        search_.start(*map, scene.start, scene.goal, &trace_.log());
        collect();
    }
}

void Run::runTo(Step step) {
    if (hasEnded() || step <= search_.steps()) return;
    search_.resume(step - search_.steps());
    collect();
}

const Path& Run::smoothedPath() const {
    if (smoothed_.empty() && map_) smoothed_ = smoothPath(*map_, result_.path);
    return smoothed_;
}

void Run::sumPath(const Prepared& map) {
    pathTotals_.assign(1, 0);
    const Path& path = result_.path;
    Fixed total = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        total +=
            map.stepCost(path[i - 1], directionOf(path[i] - path[i - 1]).value_or(Direction::N));
        pathTotals_.push_back(map.scale.toCost(total));
    }
}

void Run::collect() {
    trace_.catchUp();
    result_ = search_.result();
    sumPath(*search_.state().map);
    steps_ = static_cast<Step>(search_.steps());
    if (trace_.eventBytes() > recordingLimit_) search_.state().log = nullptr;
}

} // namespace pathscope::detail
