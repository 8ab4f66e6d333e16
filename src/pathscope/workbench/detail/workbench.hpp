#pragma once

#include "pathscope/analysis/detail/memory_budget.hpp"
#include "pathscope/grid/detail/editing/shapes.hpp"
#include "pathscope/workbench/detail/jobs/diagnosis_jobs.hpp"
#include "pathscope/workbench/detail/jobs/tuning_jobs.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"
#include "pathscope/workbench/detail/scene/change_log.hpp"
#include "pathscope/workbench/detail/scene/undo_history.hpp"
#include "pathscope/workbench/detail/session/recorded_searches.hpp"
#include <functional>
#include <mutex>
#include <string>
#include <utility>

namespace pathscope::detail {

class EdgeEditor;

/// Whether each comparison can be applied, and all fit in the memory.
Result<void> checkComparisons(const Scene& scene, const std::vector<Settings>& comparisons,
                              MemoryBudget memory);

/// A scene that another has replaced, with all that could be undone in it.
struct ClosedScene {
    Scene scene;
    UndoHistory history;
};

/// A scene with its searches. Every change goes through here, and restarts them.
class Workbench {
public:
    explicit Workbench(Scene scene, MemoryBudget memory = {});

    const Scene& scene() const { return scene_; }
    /// Any thread may call this. Returns nothing if the map changed while it was being copied.
    std::optional<Scene> copyOfScene() const;
    const Runs& runs() const { return runs_; }
    const Run& mainRun() const { return runs_.front(); }
    Playback& playback() { return playback_; }
    const Playback& playback() const { return playback_; }
    DiagnosisJobs& diagnoses() { return diagnoses_; }
    const DiagnosisJobs& diagnoses() const { return diagnoses_; }
    RecordedSearches& searches() { return searches_; }
    const RecordedSearches& searches() const { return searches_; }
    TuningJobs& tuning() { return tuning_; }
    const TuningJobs& tuning() const { return tuning_; }
    MemoryBudget memory() const { return memory_; }
    const ChangeLog& gridChanges() const { return gridChanges_; }

    /// Opens a scene, paused at step 0, and returns the last one. That can be opened again with its
    /// history.
    ClosedScene open(Scene scene, std::optional<UndoHistory> history = {});
    /// Opens a recorded search at its end. The comparisons stay, and so do the breakpoints that
    /// fit. Edits to the map are lost, so ask the user first.
    void showRecording(const NumberedSearch& search);
    /// Runs pathscope's own search in place of the recorded one.
    void dropRecording() {
        edit([] {});
    }
    /// Changes the options of a run: the scene's own for run 0, and a comparison's otherwise. After
    /// an error nothing has changed.
    Result<void> apply(const Settings& settings, std::size_t run = 0);
    Result<void> setComparisons(std::vector<Settings> comparisons);
    bool hasBreakpoint(const Breakpoint& breakpoint) const;
    void toggleBreakpoint(const Breakpoint& breakpoint);
    void setQuery(Query query);
    void setStart(Cell cell) { setQuery({cell, scene_.goal}); }
    void setGoal(Cell cell) { setQuery({scene_.start, cell}); }
    /// Moves one landmark of a run, and pins the others where they are.
    void moveLandmark(std::size_t run, std::size_t landmark, Cell cell);
    void paint(const Shape& shape, Terrain terrain, bool sparesEndpoints = true);
    /// Replaces the map. The start, the goal and breakpoints keep their places, as far as the new
    /// map has them.
    /// So do the edges, and on a graph all of these go by their ids.
    /// `tiles` and `art` belong to the new map, whose grid follows the scene's table.
    void replaceMap(Grid grid, Cell offset, std::shared_ptr<const TileMap> tiles = {},
                    LevelArt art = {});
    /// Crops or extends the map at its right and bottom edges. New cells are free for every unit.
    void resize(int width, int height);
    /// Replaces the marked queries, and leaves a scenario's alone.
    void setMarkedQueries(std::vector<ListedQuery> queries);
    /// Keeps a run's table and agent size as a unit profile, which that run then uses.
    Result<void> saveUnit(std::size_t run, std::string_view name);
    void removeUnit(const std::string& name);
    /// Changes the edges that a run shows: its own if it has any, and otherwise the scene's.
    void editEdges(std::size_t run, const std::function<void(EdgeEditor&)>& change);
    /// Takes away the edges of every run.
    void clearEdges();
    /// Chooses the axis along which a graph is seen.
    void setUpAxis(UpAxis axis);
    /// What the changes since the last call could not carry along, for the user. Empty if nothing.
    std::string takeNotice() { return std::exchange(notice_, {}); }
    /// Flips, transposes or inverts the map. The start and the goal move with it, unless they are
    /// blocked now and their present coordinates would then be free.
    void reorient(Reorientation how);
    /// Sets the scene's lesson up anew, as it is written or with its experiment, at step 0. That
    /// can be undone.
    void setLessonStage(LessonStage stage);
    /// Makes the scene the user's own, without a lesson or a pace.
    void leaveLesson();

    Revision revision() const { return history_.revision(); }
    const UndoHistory& history() const { return history_; }
    /// The changes between two calls are one step to undo.
    void endGesture() { history_.endGesture(); }
    void undo();
    void redo();

    /// Runs the searches again from step 0.
    void restart();
    /// Starts playing. If the searches have ended, they start over.
    void play();

    /// Resumes the searches and polls the jobs. Call once a frame, before drawing.
    void advance(double seconds);
    /// Whether the next frame will differ even without input.
    bool isBusy() const;

private:
    /// Every change to the scene goes through here, since no thread may be reading it meanwhile.
    template <class Change> void edit(const Change& change, bool keepsRecording = false) {
        stopWorkers();
        const std::scoped_lock lock(sceneMutex_);
        history_.begin(scene_);
        if (!keepsRecording) scene_.recording.reset();
        change();
        scene_.lessonStage = stageReached(scene_);
        restartRuns(true);
    }
    void stopWorkers();
    /// One search may show too little of its rules, so a recording is drawn under those that its
    /// audit took from the whole trace.
    void adoptAuditedRules();
    /// Where the map's rules do not give a recording's costs, it is shown with those that it
    /// logged.
    void adoptLoggedCosts();
    /// Gives the scene these options, and its grid their table. The other panes keep theirs. Call
    /// inside an edit.
    void changeFirstPane(SearchOptions options);
    void restartRuns(bool keepsPlace);

    MemoryBudget memory_;
    /// What the runs' tables leave of it.
    MemoryBudget spareMemory_;
    Scene scene_;
    mutable std::mutex sceneMutex_;
    Runs runs_;
    Playback playback_{runs_, scene_};
    ChangeLog gridChanges_;
    UndoHistory history_;
    /// The jobs are declared after the scene, so that their threads stop before it is destroyed.
    DiagnosisJobs diagnoses_;
    TuningJobs tuning_;
    RecordedSearches searches_{memory_};
    bool justChanged_ = false;
    std::string notice_;
};

} // namespace pathscope::detail
