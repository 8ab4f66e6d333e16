#include "pathscope/workbench/detail/workbench.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/grid/detail/line.hpp"

namespace pathscope::detail {

Result<void> checkComparisons(const Scene& scene, const std::vector<Settings>& comparisons,
                              MemoryBudget memory) {
    if (comparisons.size() >= kMaxRuns)
        return Error{"at most three configurations can be compared with the main one"};
    if (!memory.allowsRuns(scene.grid.data().size(), comparisons.size() + 1))
        return Error{"so many searches of this map do not fit in the memory budget; "
                     "--memory-budget raises it"};
    for (const Settings& settings : comparisons)
        if (const auto options = withSettings(scene.options, settings); !options)
            return Error{"in a comparison, " + options.error().message};
    return {};
}

Workbench::Workbench(Scene scene, MemoryBudget memory) : memory_(memory), runs_(1) {
    open(std::move(scene));
}

void Workbench::open(Scene scene) {
    findings_.clear();
    scene_ = std::move(scene);
    gridChanges_.addEverything();
    playback_.pause();
    restart();
}

Result<void> Workbench::apply(const Settings& settings, std::size_t run) {
    auto options = withSettings(runs_[run].options(), settings);
    if (!options) return options.error();
    edit([&] {
        // The map has one origin, whichever configuration it was chosen in.
        scene_.options.origin = options->origin;
        if (run == 0)
            scene_.options = *std::move(options);
        else
            scene_.comparisons[run - 1] = differences(scene_.options, *options);
    });
    return {};
}

Result<void> Workbench::setComparisons(std::vector<Settings> comparisons) {
    if (auto valid = checkComparisons(scene_, comparisons, memory_); !valid) return valid;
    edit([&] { scene_.comparisons = std::move(comparisons); });
    return {};
}

bool Workbench::hasBreakpoint(const Breakpoint& breakpoint) const {
    return std::ranges::count(scene_.breakpoints, breakpoint) > 0;
}

void Workbench::toggleBreakpoint(const Breakpoint& breakpoint) {
    if (std::erase(scene_.breakpoints, breakpoint) == 0) scene_.breakpoints.push_back(breakpoint);
}

void Workbench::setQuery(Query query) {
    if (!scene_.grid.contains(query.start) || !scene_.grid.contains(query.goal) ||
        query == Query{scene_.start, scene_.goal})
        return;
    edit([&] {
        scene_.start = query.start;
        scene_.goal = query.goal;
    });
}

void Workbench::paint(Cell from, Cell to, Terrain terrain) {
    Path cells;
    forEachOnLine(from, to, [&](Cell cell) {
        const bool isEndpoint = cell == scene_.start || cell == scene_.goal;
        if (scene_.grid.contains(cell) && scene_.grid.at(cell) != terrain &&
            !(terrain.isWall() && isEndpoint))
            cells.push_back(cell);
    });
    if (cells.empty()) return;
    edit([&] {
        for (const Cell cell : cells) {
            scene_.grid.set(cell, terrain);
            gridChanges_.add(CellRect::around(cell));
        }
    });
}

void Workbench::restart() { restartRuns(false); }

void Workbench::play() {
    if (playback_.isAtEnd()) restart();
    playback_.play();
}

void Workbench::restartRuns(bool keepFinished) {
    const std::uint64_t generation = mainRun().trace().generation();
    runs_.resize(scene_.comparisons.size() + 1);
    const std::uint64_t recordingLimit =
        memory_.recordingBytes(scene_.grid.data().size(), runs_.size());
    runs_.front().restart(scene_, scene_.options, recordingLimit, generation);
    for (std::size_t run = 1; run < runs_.size(); ++run) {
        auto options = withSettings(scene_.options, scene_.comparisons[run - 1]);
        if (options) options->origin = scene_.options.origin;
        runs_[run].restart(scene_, options ? *options : scene_.options, recordingLimit, generation);
    }
    playback_.rewind(keepFinished);
    justChanged_ = true;
}

void Workbench::advance(double seconds) {
    // On a huge map no frame is long enough to show a new result, so the brush comes first.
    constexpr std::size_t kHugeMap = std::size_t{2048} * 2048;
    const bool hurry = std::exchange(justChanged_, false) && scene_.grid.data().size() >= kHugeMap;
    playback_.advance(seconds, Deadline::in(std::chrono::milliseconds(hurry ? 1 : 20)));
    findings_.update(scene_, runs_,
                     memory_.allowsGroundTruth(scene_.grid.data().size(), runs_.size()));
}

bool Workbench::isBusy() const {
    return findings_.isBusy() ||
           ((playback_.isPlaying() || playback_.isSeeking()) && !playback_.isAtEnd());
}

} // namespace pathscope::detail
