#pragma once

#include "pathscope/analysis/detail/memory_budget.hpp"
#include "pathscope/workbench/detail/change_log.hpp"
#include "pathscope/workbench/detail/playback.hpp"

namespace pathscope::detail {

/// A scene with its searches. Every change goes through here, and restarts them.
class Workbench {
public:
    explicit Workbench(Scene scene, MemoryBudget memory = {});

    const Scene& scene() const { return scene_; }
    const Runs& runs() const { return runs_; }
    const Run& mainRun() const { return runs_.front(); }
    Playback& playback() { return playback_; }
    const Playback& playback() const { return playback_; }
    MemoryBudget memory() const { return memory_; }
    const ChangeLog& gridChanges() const { return gridChanges_; }
    /// Changes whenever another scene is opened.
    std::uint64_t sceneNumber() const { return sceneNumber_; }

    /// Opens it paused, at step 0.
    void open(Scene scene);
    /// After an error the options are as they were.
    Result<void> apply(const Settings& settings);
    void setQuery(Query query);
    void setStart(Cell cell) { setQuery({cell, scene_.goal}); }
    void setGoal(Cell cell) { setQuery({scene_.start, cell}); }
    /// Paints a line without gaps. Walls leave the start and the goal alone.
    void paint(Cell from, Cell to, Terrain terrain);
    /// Runs the searches again from step 0.
    void restart();
    /// At the end, runs the searches again.
    void play();

    /// Call once a frame.
    void advance(double seconds);
    /// Whether the next frame will differ even without input.
    bool isBusy() const;

private:
    void restartRuns(bool keepFinished);

    MemoryBudget memory_;
    Scene scene_;
    Runs runs_;
    Playback playback_{runs_};
    ChangeLog gridChanges_;
    std::uint64_t sceneNumber_ = 0;
    bool justChanged_ = false;
};

} // namespace pathscope::detail
