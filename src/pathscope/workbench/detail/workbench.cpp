#include "pathscope/workbench/detail/workbench.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/grid/detail/line.hpp"

namespace pathscope::detail {

Workbench::Workbench(Scene scene, MemoryBudget memory) : memory_(memory), runs_(1) {
    open(std::move(scene));
}

void Workbench::open(Scene scene) {
    scene_ = std::move(scene);
    ++sceneNumber_;
    gridChanges_.addEverything();
    playback_.pause();
    restart();
}

Result<void> Workbench::apply(const Settings& settings) {
    auto options = withSettings(scene_.options, settings);
    if (!options) return options.error();
    scene_.options = *std::move(options);
    restartRuns(true);
    return {};
}

void Workbench::setQuery(Query query) {
    if (!scene_.grid.contains(query.start) || !scene_.grid.contains(query.goal) ||
        query == Query{scene_.start, scene_.goal})
        return;
    scene_.start = query.start;
    scene_.goal = query.goal;
    restartRuns(true);
}

void Workbench::paint(Cell from, Cell to, Terrain terrain) {
    bool changed = false;
    forEachOnLine(from, to, [&](Cell cell) {
        if (terrain.isWall() && (cell == scene_.start || cell == scene_.goal)) return;
        if (!scene_.grid.set(cell, terrain)) return;
        gridChanges_.add(CellRect::around(cell));
        changed = true;
    });
    if (changed) restartRuns(true);
}

void Workbench::restart() { restartRuns(false); }

void Workbench::play() {
    if (playback_.isAtEnd()) restart();
    playback_.play();
}

void Workbench::restartRuns(bool keepFinished) {
    runs_.front().restart(scene_, scene_.options,
                          memory_.recordingBytes(scene_.grid.data().size(), runs_.size()));
    playback_.rewind(keepFinished);
    justChanged_ = true;
}

void Workbench::advance(double seconds) {
    // On a huge map no frame is long enough to show a new result, so the brush comes first.
    constexpr std::size_t kHugeMap = std::size_t{2048} * 2048;
    const bool hurry = std::exchange(justChanged_, false) && scene_.grid.data().size() >= kHugeMap;
    playback_.advance(seconds, Deadline::in(std::chrono::milliseconds(hurry ? 1 : 20)));
}

bool Workbench::isBusy() const {
    return (playback_.isPlaying() || playback_.isSeeking()) && !playback_.isAtEnd();
}

} // namespace pathscope::detail
