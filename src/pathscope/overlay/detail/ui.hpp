#pragma once

#include "pathscope/overlay/detail/canvas/map_view.hpp"
#include "pathscope/overlay/detail/canvas/node_layers.hpp"
#include "pathscope/overlay/detail/view_state.hpp"
#include "pathscope/overlay/detail/widgets/widgets.hpp"
#include "pathscope/workbench/detail/code_export/code_template.hpp"
#include "pathscope/workbench/detail/playback/narration.hpp"
#include "pathscope/workbench/detail/workbench.hpp"

#include <array>
#include <deque>
#include <functional>

namespace pathscope::detail {

/// A change that a control asks for. It runs between frames, so it must not refer to anything that
/// lives only while a panel draws, or that a change to the scene destroys.
using Command = std::function<void(Workbench&)>;

/// What a lesson or a tour says at the moment.
struct CaptionPage {
    std::string_view text;
    /// Only the last caption has something to try.
    std::string_view invitation = {};
    /// Its place among the captions. The count is 0 in a lesson's experiment.
    std::size_t index = 0;
    std::size_t count = 0;
};

/// What every panel is handed: the controls, the view state, and the workbench to read.
class Ui : public Widgets {
public:
    explicit Ui(const Workbench& workbench) : bench(workbench) { resetView(); }

    /// Drawing cannot change the workbench. A panel posts a command instead.
    const Workbench& bench;
    ViewState view;
    /// Offers to save a setting as code, where the host has files. Without it, code is copied.
    std::function<void(std::shared_ptr<const Prepared>, Language, CodeScope)> saveCode;
    /// Opens the host's menus, for which the compact layout has a button in place of a bar.
    std::function<void()> openMenu;
    /// Where the host reads formulas, this lets them be written as code.
    FormulaTranslator translateFormula = nullptr;
    /// Whether opening another scene would lose the user's work. The host knows what has been
    /// saved.
    std::function<bool()> hasUnsavedEdits = [] { return false; };
    /// Asks the user about those edits, and calls its argument if they can go. A host with no
    /// dialogs leaves this empty, and the searches panel asks instead.
    std::function<void(std::function<void()>)> askAboutEdits;
    /// Where the host has lessons, this opens the one after that on show for 1, and for -1 the one
    /// before.
    std::function<void(int step)> openLessonBeside;

    const Palette& colors() const { return theme.colors; }
    const Scene& scene() const { return bench.scene(); }
    std::size_t focus() const { return std::min(view.focus, bench.runs().size() - 1); }
    /// The run that the controls and the panels are about.
    const Run& run() const { return bench.runs()[focus()]; }
    /// The run's diagnosis, or null until it is ready.
    const Diagnosis* diagnosis() const { return bench.diagnoses().diagnosis(focus()); }
    const Diagnosis* figures() const { return bench.diagnoses().figures(focus()); }
    /// The geometry of the map, as the pane of one run shows it.
    std::shared_ptr<const MapView> mapView(std::size_t runIndex) const;
    std::shared_ptr<const MapView> mapViewOf(const SessionProfile& session, MapPeriod period) const;
    /// The edges of one run, as its pane shows them. The result lasts until the scene changes.
    const EdgeSketch& edgesOf(std::size_t runIndex) const;
    /// Null unless the world is made from a search's events, and its nodes stack.
    std::shared_ptr<const NodeLayers> layers() const;
    /// The layer that was chosen at this step, or else that of the node just expanded.
    std::size_t shownLayer() const;
    void showLayer(std::size_t layer) {
        view.chosenLayer = {run().trace().generation(), step(), layer};
    }
    /// Whether every pane shows square cells, which clearance and smoothing need.
    bool showsSquares() const;
    bool offers(Coloring coloring) const {
        return coloring != Coloring::Clearance || showsSquares();
    }
    /// Whether there is a play session to look at, and whether it takes the debugger's place.
    bool offersSession() const;
    bool showsSession() const { return view.session.isShown && !view.isPresenting; }
    static char runLetter(std::size_t index) { return static_cast<char>('A' + index); }
    /// The cursor, or the run's last step if the run is shorter.
    Step step() const { return std::min(bench.playback().cursor(), run().trace().steps()); }
    /// The cell's coordinates as the user numbers them, or a node's id.
    std::string nameOf(Cell cell) const { return scene().world()(cell); }
    /// Which of the step's parts is shown. Nothing if the whole step is.
    std::optional<std::size_t> part() const;
    /// Nothing unless a lesson or a tour with captions is on show.
    std::optional<CaptionPage> captionPage() const;
    bool showsTour() const;
    std::string paneTitle(std::size_t runIndex) const;
    /// Whether to keep quiet about how the searches will end, as in a lesson or a comparison that
    /// has not been played through.
    bool withholdsResults() const;
    /// Selects a cell, and moves the camera if that is needed to see it.
    void reveal(Cell cell);

    /// Queues a command. Commands run in order, before the next frame is drawn.
    void post(Command command) { commands_.push_back(std::move(command)); }
    bool hasCommands() const { return !commands_.empty(); }

    // Each of these posts a command that several controls need.

    /// Changes the options of the chosen run. An error becomes a message.
    void apply(const Settings& settings);
    /// Moves the cursor by a step, or by a neighbor if the user has asked for that.
    void stepForward();
    void stepBack();
    /// In a lesson, these go from caption to caption, and on to its experiment and the next lesson.
    /// Otherwise they step.
    void nextCaption();
    void previousCaption();
    void seek(Step step);
    void toggleBreakpoint(const Breakpoint& breakpoint);
    void startTuning();
    /// Shows a recorded search, but asks first if that would lose unsaved edits. With `follows`,
    /// each later search is shown as it arrives.
    void pickSearch(std::uint64_t number, bool follows = false);
    /// Opens the replay's search in the debugger, at its first step.
    void stepThroughFocus();
    /// Goes to the debugger: to the replay's search if it has one, and as it was left if that is
    /// open.
    void leaveReplay();
    /// Shows a recorded search, whatever is lost.
    void showSearch(const PickedSearch& picked);

    // These need the workbench itself, so they can be called only between frames.

    /// Runs the queued commands, and any that those post, and then makes the view state valid.
    void applyCommands(Workbench& workbench);
    /// Starts a new scene with the whole map in view.
    ClosedScene open(Workbench& workbench, Scene opened, std::optional<UndoHistory> history = {});
    /// Runs pathscope's own search in a second pane, with the H that fits the session.
    void addRerun(Workbench& workbench);
    /// Acts on what the worker behind the recorded searches has done, and gives it more to do.
    void updateSearches(Workbench& workbench);

private:
    void pick(const PickedSearch& picked);
    void showRecording(Workbench& workbench, const NumberedSearch& search);
    void showFetched(Workbench& workbench, const Result<NumberedSearch>& fetched);
    /// Shows a game's newest search, unless the user is studying or editing another.
    void showNewest(Workbench& workbench, const NumberedSearch& newest, bool isFirst);
    /// Chooses the first view of a trace, as far as it has been read.
    void chooseOpening(bool hasLoaded);
    void resetView();
    /// Drops whatever in the view state names a cell, a run or a step that no longer exists.
    void validateView();
    void showPart(std::size_t part);

    std::deque<Command> commands_;
    /// The scene as it was when the user picked the search that is on its way.
    Revision pickedOver_;
    PickedSearch picked_;
    mutable MapViewCache mapViews_;
    /// The layers, with the generation of the main run's trace for which they were sorted.
    mutable std::pair<std::uint64_t, std::shared_ptr<const NodeLayers>> layers_;
    /// Each run's edges, with the generation of the trace for which they were sketched.
    mutable std::array<std::optional<std::pair<std::uint64_t, EdgeSketch>>, kMaxRuns> sketches_;
};

} // namespace pathscope::detail
