#pragma once

#include "app/formats/document.hpp"
#include "app/formats/traces/trace_follower.hpp"
#include "app/window/user_state.hpp"
#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::app {

/// Where a scene came from.
struct Source {
    /// Empty for a built-in or pasted one.
    FilePath path = {};
    /// Of a pasted map.
    std::string text = {};
    LoadOptions options = {};
    Reading reading = {};
    /// Flags that wait until the user has chosen a level or layer.
    Overrides pending = {};
    /// As --lesson names it.
    std::string builtIn = {};
    /// The options that it, or the scene's own file, has without any flags.
    SearchOptions rules = {};
    /// What flags did to its map.
    std::vector<Reorientation> turns = {};

    Result<Document> load();
};

Scene takingFormulas(Scene scene);

/// Ties the workbench to files: opening, saving, reloading, and the draft that survives a crash.
/// What goes wrong is shown as a message, and changes nothing.
class Project {
public:
    Project(Workbench& bench, Ui& ui, FilePath stateFolder)
        : bench_(bench), ui_(ui), state_(std::move(stateFolder)) {}

    UserState& state() { return state_; }
    const Source& source() const { return source_; }
    /// Empty until the scene has a file of its own.
    const FilePath& scenePath() const { return scenePath_; }
    /// On a map's file only edits to the map count; on a scene's file, every change.
    bool hasUnsavedEdits() const;

    /// Whether a command line can name the map as it is now.
    bool canBeNamed() const {
        return !hasUnsavedEdits() && (!source_.path.empty() || !source_.builtIn.empty());
    }

    /// The workbench already holds the document's scene.
    void adopt(Source source, const Document& document);
    /// Shows the searches of a trace as they are appended, until something else is opened.
    void follow(const FilePath& path);
    void open(Source source, Document document);
    /// Opens a draft as unsaved work.
    void recover(const FilePath& draft);
    /// Reads the source again, and lays the unsaved edits over it.
    void reload(LoadOptions options);
    bool save(const FilePath& path);
    void exportTo(const FilePath& path);
    /// Of the landmarks of the chosen run.
    void exportTables(const FilePath& path);

    /// Call a few times a second. Returns whether the picture has changed.
    bool tick();

private:
    using FileTime = std::filesystem::file_time_type;

    /// Shows what came of it, in a message that begins with `done`.
    bool write(const FilePath& path, const Result<std::string>& bytes, std::string_view done);
    SavedView currentView() const;
    void restoreView(const SavedView& view);
    FileTime sourceTime() const;
    bool readFollowed();
    bool updateDraft();

    Workbench& bench_;
    Ui& ui_;
    UserState state_;
    Source source_;
    std::optional<TraceFollower> follower_;
    FilePath scenePath_;
    /// The source as last read, before any reorientation. What differs from it is the user's edit.
    Scene original_;
    Revision saved_;
    Revision drafted_;
    Deadline nextDraft_ = Deadline::in({});
    FileTime loadedTime_;
    FileTime seenTime_;
};

} // namespace pathscope::app
