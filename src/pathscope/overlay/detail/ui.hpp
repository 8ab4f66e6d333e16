#pragma once

#include "pathscope/overlay/detail/view_state.hpp"
#include "pathscope/overlay/detail/widgets/widgets.hpp"
#include "pathscope/workbench/detail/playback/narration.hpp"
#include "pathscope/workbench/detail/workbench.hpp"

namespace pathscope::detail {

/// What every panel is handed.
class Ui : public Widgets {
public:
    explicit Ui(Workbench& workbench) : bench(workbench) { resetView(); }

    Workbench& bench;
    ViewState view;
    /// Offers to save the landmark tables, where the host has files.
    std::function<void()> saveTables;

    const Palette& colors() const { return theme.colors; }
    const Scene& scene() const { return bench.scene(); }
    std::size_t focus() const { return std::min(view.focus, bench.runs().size() - 1); }
    /// The run that the panels speak of.
    const Run& run() const { return bench.runs()[focus()]; }
    /// Null until it is ready, and dangling after any change to the scene.
    const Diagnosis* diagnosis() const { return bench.diagnoses().diagnosis(focus()); }
    static char runLetter(std::size_t index) { return static_cast<char>('A' + index); }
    /// The cursor, or the run's last step if it is shorter.
    Step step() const { return std::min(bench.playback().cursor(), run().trace().steps()); }
    /// As the user numbers it.
    std::string nameOf(Cell cell) const { return concat(scene().coordinates().toUser(cell)); }
    /// Which of the step's parts is shown, unless the whole step is.
    std::optional<std::size_t> part() const;
    /// With the numbers of the runs. Empty unless the scene is a lesson.
    std::string lessonCaption() const;

    /// By a step, or by a neighbor if the user has asked for that.
    void stepForward();
    void stepBack();
    /// Selects a cell, and moves the camera if that is needed to see it.
    void reveal(Cell cell);
    /// Starts a new scene with the whole map in view.
    void open(Scene opened);
    void showRecording(const SharedRecording& search);
    /// Shows the newest, unless the user is busy with another.
    void takeSearches(const std::vector<SharedRecording>& searches, std::uint64_t firstNumber = 0);
    void startTuning() {
        bench.tuning().start(scene(), run().options(), bench.revision().map, bench.memory());
    }
    /// To the chosen run. An error becomes a message.
    void apply(const Settings& settings);

private:
    void resetView();
    void showPart(std::size_t part);
};

} // namespace pathscope::detail
