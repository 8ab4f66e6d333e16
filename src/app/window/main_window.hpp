#pragma once

#include "app/window/dialogs/dialogs.hpp"
#include "app/window/dialogs/file_dialog.hpp"
#include "app/window/dialogs/gallery.hpp"
#include "app/window/dialogs/recorder_dialog.hpp"
#include "app/window/dialogs/source_controls.hpp"
#include "app/window/dialogs/start_card.hpp"
#include "app/window/drag_scrolling.hpp"
#include "app/window/platform/system_services.hpp"
#include "pathscope/overlay/detail/workbench_view.hpp"

namespace pathscope::app {

/// What the window is working on, and what its menus and keys do with it. Whatever would lose
/// unsaved edits asks first.
class MainWindow {
public:
    explicit MainWindow(Document document, Source source = {}, MemoryBudget memory = {},
                        FilePath stateFolder = {});

    Workbench& bench() { return bench_; }
    const Workbench& bench() const { return bench_; }
    WorkbenchView& view() { return view_; }
    Ui& ui() { return view_.ui(); }
    const Ui& ui() const { return view_.ui(); }
    Project& project() { return project_; }

    /// A file that cannot be read leaves a message and the current scene.
    void openFile(const FilePath& path) { openSource({path, {}, {}, {}}); }
    /// Takes files that were dropped together. In a browser, those that a level lacks go to it.
    void openFiles(std::span<const FilePath> files);
    void openSource(Source source);
    bool isLoading() const { return project_.loader().isLoading(); }
    void openBuiltIn(std::string_view name) { openSource({.builtIn = std::string(name)}); }
    void paste();
    /// Before the first edit of a scene, undo goes back to what was open before it.
    bool canUndo() const;
    bool canRedo() const;
    void undo();
    void redo();
    void askForNewMap() { newMapDialog_.open(); }
    void askToOpen();
    void save() { saveThen({}); }
    void saveAs() { saveAsThen({}); }
    void askToExport();
    void askForMap(bool generates) { mapDialog_.open(bench_.scene().grid, generates); }
    void showKeys() { openingKeys_ = true; }
    /// Passes on a GLFW key, which may answer an open dialog.
    void pressInDialog(int key) { question_.press(dialogKey_ = key); }
    void showGallery() { gallery_.open(); }
    StartCard& startCard() { return startCard_; }
    void showRecorders() { recorderDialog_.open(RecorderDialog::Purpose::Record); }
    void showCheck() { recorderDialog_.open(RecorderDialog::Purpose::Check); }
    bool isChecking() const { return recorderDialog_.isBusy(); }
    void askToSaveRecorder(const RecorderFile& file);
    /// The start card stays until the user changes the scene, opens another or selects a cell.
    void showStartCard();
    void hideStartCard() { view_.insteadOfInspector = nullptr; }
    void askForGif();
    void copyCommandLine();
    void copyLink();
    void askToSavePage();
    bool isAskingForFile() const { return fileDialog_.isOpen(); }
    void quit();
    bool hasQuit() const { return hasQuit_; }

    /// Requests for pictures, which only the frame loop can take. It clears them when it has.
    struct Captures {
        bool screenshot = false;
        FilePath gif;
    };
    Captures captures;

    SystemServices system;
    WebPage page;
    /// The time that each frame counts for in playing, where the clock must not matter.
    std::optional<double> secondsPerFrame;

    Preferences preferences() const { return preferences_; }
    void setPreferences(Preferences preferences);
    /// Sets the preferences, and also keeps them for the next window.
    void choosePreferences(Preferences preferences);

    /// Runs what the last frame asked for and resumes the searches, and then draws the whole
    /// interface.
    void runFrame(CellRenderer& renderer);
    std::string title() const;

private:
    using Next = std::function<void()>;

    void unlessUnsaved(const Next& next);
    void saveThen(const Next& next);
    void saveAsThen(const Next& next);
    FilePath suggestedName(const char* extension) const;
    void offerDraft();
    /// After the last lesson comes the example session, and after that the gallery.
    /// The next lesson for 1, and the end of the one before for -1.
    void openLessonBeside(int step);
    /// Hides the start card once it is in the way, and remembers the side panels.
    void tidyPanels();
    void takeLoaded(Source source, Result<Document> document);
    void askForTarget(std::string title, const FilePath& suggestion, FileDialog::Check check,
                      FileDialog::Choose choose);
    /// Goes on at once if the web page has that part, and otherwise after the user has found it.
    void withPage(bool isKnown, const Next& next);
    void askForFile(FileDialog::Choose choose);
    void askToWrite(std::string title, const char* extension, FileDialog::Choose write);
    /// Queues work for between frames, in order with the panels' commands.
    void post(Next work);
    void draw(CellRenderer& renderer);

    Workbench bench_;
    WorkbenchView view_{bench_};
    Project project_;

    FileDialog fileDialog_;
    QuestionDialog question_;
    MapDialog mapDialog_;
    NewMapDialog newMapDialog_;
    RecorderDialog recorderDialog_;
    Gallery gallery_;
    StartCard startCard_;
    Revision revisionAtStartCard_;
    SidePanels keptPanels_;
    LevelDialog levelDialog_;
    /// In a browser, the level that could not be opened for lack of a file that it refers to.
    std::optional<Source> waitingLevel_;
    DragScrolling dragScrolling_;
    bool openingMenu_ = false;
    bool openingKeys_ = false;
    int dialogKey_ = 0;
    Preferences preferences_;
    bool hasQuit_ = false;
};

} // namespace pathscope::app
