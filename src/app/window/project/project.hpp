#pragma once

#include "app/formats/document.hpp"
#include "app/formats/sharing/shared_scene.hpp"
#include "app/formats/sharing/web_page.hpp"
#include "app/window/project/draft_writer.hpp"
#include "app/window/project/loader.hpp"
#include "app/window/project/user_state.hpp"
#include "pathscope/overlay/detail/ui.hpp"
#include <deque>

namespace pathscope::app {

/// Tells one version of a file from the next.
struct FileStamp {
    std::filesystem::file_time_type time;
    std::uintmax_t size = 0;

    /// Nothing if there is no such file.
    static std::optional<FileStamp> of(const FilePath& path);
    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// Where a scene came from.
struct Source {
    /// The file that was opened. Empty for a built-in scene or a pasted map.
    FilePath path = {};
    /// The text of a pasted map.
    std::string text = {};
    LoadOptions options = {};
    Reading reading = {};
    /// Flags that wait until the user has chosen a level or layer.
    Overrides pending = {};
    /// The name of a built-in scene, as --lesson takes it.
    std::string builtIn = {};
    bool opensAtEnd = false;
    /// The options that the source, or the scene's own file, has without any flags.
    SearchOptions rules = {};
    /// The reorientations that flags applied to the map.
    std::vector<Reorientation> reorientations = {};

    /// The version of the file that load() read.
    std::optional<FileStamp> stamp = {};
    /// What a scene that is read from `text` is called.
    std::string title = "Pasted";

    Result<Document> load();
    /// What the window calls it while it is being read.
    std::string label() const {
        if (!path.empty()) return path.filename().string();
        return text.empty() ? "the scene" : "the pasted text";
    }
};

struct Reloading;

/// Lets the scene's options take formulas, which only the app can read.
Scene withFormulaReader(Scene scene);

/// A scene's map as its file has it, before any reorientation.
std::shared_ptr<const Scene> originalOf(const Scene& scene);

/// Ties the workbench to files: opening, saving, reloading, and the draft that survives a crash.
/// What goes wrong is shown as a message, and changes nothing.
class Project {
public:
    Project(Workbench& bench, Ui& ui, FilePath stateFolder)
        : bench_(bench), ui_(ui), state_(std::move(stateFolder)) {}

    UserState& state() { return state_; }
    Loader& loader() { return loader_; }
    const Loader& loader() const { return loader_; }
    /// Deletes the draft, and any that is still being written.
    void removeDraft() { drafts_.remove(); }
    const Source& source() const { return files_.source; }
    /// Empty until the scene has a file of its own. Another search of a trace is another scene.
    FilePath scenePath() const { return showsAnotherSearch() ? FilePath() : files_.scenePath; }
    /// Whether something else, such as another window, has written the scene's file since this one
    /// read or saved it.
    bool sceneFileHasChanged() const;
    /// Fails for the files that the scene was read from, and for the scene's own file.
    Result<void> checkExportTarget(const FilePath& path) const;
    /// The same, except that a scene may be saved over its own file.
    Result<void> checkSaveTarget(const FilePath& path) const;
    /// Until the scene has a file of its own, only edits to the map count; after that, every
    /// change.
    bool hasUnsavedEdits() const;

    /// Whether a command line can name the map as it is now.
    bool canBeOpenedByCommand() const {
        return !hasUnsavedEdits() &&
               (!files_.source.path.empty() || !files_.source.builtIn.empty());
    }

    SavedView currentView(bool holdsArt = false) const;
    /// What the window shows, packed for a link or a web page. The user's own work comes back
    /// with its camera where it was, and with its edits still unsaved.
    Result<SavedWork> packView(std::size_t mostLetters, bool isOwn = false) const;
    /// The frame budget of a file that has none of its own, in milliseconds.
    double usualFrameBudget = 1;

    /// Takes on a source whose scene the workbench already holds. `original` is originalOf that
    /// scene, if it is at hand.
    void adopt(Source source, const Document& document, std::shared_ptr<const Scene> original = {});
    /// Shows the searches of a trace as they are appended, until something else is opened.
    /// `settings` replace the rules in its headers.
    void follow(const TraceInput& trace);
    /// This and reload() go on in the loader, if they take long.
    void open(Source source, Document document);
    /// Goes back to what was open before, as it was left, or forward again.
    bool canUndoOpening() const { return !before_.empty(); }
    bool canRedoOpening() const { return !after_.empty(); }
    void undoOpening() { reopen(before_, after_); }
    void redoOpening() { reopen(after_, before_); }
    /// Opens a draft as unsaved work.
    void recover(const FilePath& draft);
    /// Reads the source again, and lays the unsaved edits over it.
    void reload(LoadOptions options);
    bool save(const FilePath& path);
    void exportTo(const FilePath& path);
    /// Writes a copy of the web page that opens on what the window shows.
    void exportPage(const FilePath& path, const WebPage& page);
    /// The name's extension chooses the language.
    void exportCode(const FilePath& path, const Prepared& map, CodeScope scope);

    /// Reloads a changed file and updates the draft. Call a few times a second, between frames.
    /// Returns whether the picture has changed.
    bool tick();

private:
    /// How the scene that is open is tied to its files.
    struct Files {
        Source source;
        std::optional<TraceInput> trace;
        bool followsTrace = false;
        FilePath scenePath;
        /// The version of the scene's file that was last read or saved here.
        std::optional<FileStamp> sceneStamp;
        std::uint64_t openedAt = 0;
        /// The source as last read, before any reorientation. What differs from it is the user's
        /// edit.
        std::shared_ptr<const Scene> original;
        /// The revision of the map that has no such edits, if there is one.
        std::optional<std::uint64_t> uneditedMap;
        Revision saved;
        /// The versions of the source's file that were last read, and last seen by tick().
        std::optional<FileStamp> loadedStamp;
        std::optional<FileStamp> seenStamp;
    };
    /// All that opening something else has replaced.
    struct Closed {
        SavedView view;
        std::string title;
        Files files;
        ClosedScene scene;
    };

    Closed replaceScene(Scene scene, std::optional<UndoHistory> history = {});
    /// Keeps what has been replaced for undoOpening(), as far as there is memory for it.
    void keepForUndo(Closed closed);
    void reopen(std::deque<Closed>& from, std::deque<Closed>& to);
    /// Reads the trace, if there is one, from its start.
    void readTrace();

    /// Whether a search of a trace has been picked since the scene was opened or saved.
    bool showsAnotherSearch() const { return bench_.history().openedAt() != files_.openedAt; }

    void finishReload(Reloading& reloading);

    /// Returns whether the check passed, and shows its error if not.
    bool accept(const Result<void>& check);
    /// Writes a file. The message of success begins with `done`.
    bool write(const FilePath& path, const Result<std::string>& bytes, std::string_view done);
    bool write(const FilePath& path, const Result<SavedWork>& work, std::string_view done);
    void restoreView(const SavedView& view);
    bool updateDraft();

    Workbench& bench_;
    Ui& ui_;
    UserState state_;
    Files files_;
    std::deque<Closed> before_;
    std::deque<Closed> after_;
    Revision drafted_;
    DraftWriter drafts_{state_};
    Loader loader_;
};

} // namespace pathscope::app
