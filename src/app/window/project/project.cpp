#include "app/window/project/project.hpp"

#include "app/formats/formula.hpp"
#include "app/formats/levels/map_export.hpp"
#include "app/formats/output_checks.hpp"
#include "app/formats/scene_file.hpp"
#include "app/formats/traces/trace_file.hpp"
#include "app/window/project/examples.hpp"
#include "app/window/project/opening.hpp"
#include "app/window/project/packed_view.hpp"
#include "app/window/project/trace_session.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"

namespace pathscope::app {

std::optional<FileStamp> FileStamp::of(const FilePath& path) {
    std::error_code failure;
    const auto time = std::filesystem::last_write_time(path, failure);
    if (failure) return std::nullopt;
    return FileStamp{time, std::filesystem::file_size(path, failure)};
}

Scene withFormulaReader(Scene scene) {
    scene.options.formulaReader = readFormula;
    return scene;
}

Result<Document> Source::load() {
    reading = {};
    options.wantsArt = true;
    Result<Document> document = Error{};
    if (!path.empty()) {
        stamp = FileStamp::of(path);
        document = loadDocument(path, options, &reading);
    } else if (!builtIn.empty()) {
        document = loadBuiltIn(builtIn, reading);
        if (!document) return Error{"--lesson: " + document.error().message};
    } else {
        document = readDocument(text, {}, options, reading);
        if (!document) return errorInFile("The pasted text", document.error());
        if (!reading.isShared) document->scene.name = "Pasted";
    }
    if (document) rules = document->scene.options;
    return document;
}

bool Project::hasUnsavedEdits() const {

    const Revision now = bench_.revision();
    if (showsAnotherSearch()) return now.map != bench_.history().openedAt();
    return scenePath_.empty() ? now.map != saved_.map : now != saved_;
}

bool Project::sceneFileHasChanged() const {
    const auto now = FileStamp::of(scenePath());
    return now && now != sceneStamp_;
}

Result<void> Project::checkExportTarget(const FilePath& path) const {
    const auto isTarget = [&](const FilePath& input) {
        return !input.empty() && isSameFile(input, path);
    };
    if (isTarget(scenePath_))
        return errorInFile(path.filename(), {"this is the scene's own file; choose another name"});
    if (isTarget(source_.path) || std::ranges::any_of(source_.reading.files, isTarget))
        return errorInFile(
            path.filename(),
            {"the map was read from this file, so it is not replaced; choose another name"});
    return {};
}

Result<void> Project::checkSaveTarget(const FilePath& path) const {
    return isSameFile(path, scenePath_) ? Result<void>() : checkExportTarget(path);
}

SavedView Project::currentView(bool holdsArt) const {
    const ViewState& view = ui_.view;
    SavedView saved{bench_.playback().cursor(),
                    view.coloring,
                    {},
                    view.showLabels,
                    view.showArrows,
                    view.showShortest,
                    view.showSmoothed,
                    view.showsTree};
    if (!view.camera.fitted) saved.camera = {view.camera.x, view.camera.y, view.camera.cellSize};
    saved.artShare = view.artShare;
    saved.holdsArt = holdsArt;
    return saved;
}

void Project::restoreView(const SavedView& view) {
    ui_.view.coloring = view.coloring;
    ui_.view.showLabels = view.labels;
    ui_.view.showArrows = view.arrows;
    ui_.view.showShortest = view.shortest;
    ui_.view.showSmoothed = view.smoothed;
    ui_.view.showsTree = view.tree;
    ui_.view.artShare = view.artShare;
    if (view.camera)
        ui_.view.camera = {
            view.camera->x, view.camera->y,
            std::clamp(view.camera->cellSize, Camera::kSmallestCell, Camera::kLargestCell), false};
    bench_.playback().seek(view.step);
}

void Project::openSession(const SessionFile& file, bool follows) {
    follower_.reset();
    sessionSettings_ = file.settings;
    bench_.session().open(streamOfTrace(file, follows), ui_.view.frameBudget);
    ui_.view.followsSearches = false;
}

void Project::follow(const FilePath& path, const Settings& settings) {
    source_ = {path, {}, {}, {}};
    sessionSettings_ = settings;
    follower_.emplace(path);
    bench_.searches().title = path.filename().string();
    ui_.view.followsSearches = true;
    ui_.view.showNote(concat("Waiting for a search in ", path.string(), '.'));
    readFollowed();
}

bool Project::readFollowed() {
    // A trace is a session once it has a frame, is too long to keep, or is packed. A packed one is
    // read again whenever it has changed.
    const bool isPacked = isPackedFile(source_.path);
    const auto stamp = FileStamp::of(source_.path);
    const auto becomeSession = [&] {
        loadedStamp_ = seenStamp_ = stamp;
        ui_.view.message.clear();
        ui_.view.session.isShown = true;
        bench_.searches().setSearches({});
        openSession({source_.path, sessionSettings_}, !isPacked);
        return true;
    };
    if (isPacked || (stamp && stamp->size > kLargestWholeTrace)) return becomeSession();
    const TraceFollower::News news = follower_->poll();
    if (!news.hasChanged) return false;
    const std::vector<SharedRecording> searches = follower_->searches();
    if (std::ranges::any_of(
            searches, [](const SharedRecording& search) { return search->frame.has_value(); }))
        return becomeSession();
    if (news.hasRestarted || (!searches.empty() && !ui_.view.messageIsError))
        ui_.view.message.clear();
    if (news.error) ui_.view.showError(news.error->message);

    ui_.takeSearches(bench_, searches);
    return true;
}

void Project::adopt(Source source, const Document& document,
                    std::shared_ptr<const Scene> original) {
    const std::optional<SavedView>& view = document.view;
    sessionSettings_.clear();
    follower_.reset();
    bench_.searches().title = ui_.scene().name;
    bench_.session().close();
    ui_.view.session = {};
    if (document.session) {
        const SharedRecording& shown = ui_.scene().recording;
        bench_.searches().setSearches(shown ? std::vector{shown} : std::vector<SharedRecording>(),
                                      document.session->shown);
        openSession(*document.session, false);
        ui_.view.session.isShown = true;
    } else {
        bench_.searches().setSearches(document.searches);
    }
    ui_.view.followsSearches = false;
    source_ = std::move(source);
    scenePath_ = view && !source_.reading.isShared ? source_.path : FilePath();
    source_.reorientations = ui_.scene().reorientations;
    original_ = original ? std::move(original) : originalOf(ui_.scene());
    uneditedMap_ = bench_.revision().map;
    saved_ = drafted_ = bench_.revision();
    openedAt_ = bench_.history().openedAt();
    sceneStamp_ = loadedStamp_ = seenStamp_ = source_.stamp;
    if (view) restoreView(*view);
    if (document.isUnsaved) saved_ = {};
    if (source_.reading.isShared) ui_.view.isPresenting = document.isPresenting;
    if (source_.reading.isShared || document.showsSession)
        ui_.view.session.isShown = document.showsSession;
    if (!source_.path.empty()) state_.addRecentFile(source_.path);
}

void Project::recover(const FilePath& draft) {
    const auto bytes = readFile(draft);
    Reading reading;
    auto document = bytes ? readDocument(*bytes, {}, {}, reading) : bytes.error();
    if (!document) {
        state_.abandonDraft();
        return ui_.view.showError(errorInFile(draft, document.error()).message);
    }
    ui_.open(bench_, std::move(document->scene));
    adopt({}, *document);
    saved_ = {};
}

bool Project::accept(const Result<void>& check) {
    if (!check) ui_.view.showError(check.error().message);
    return static_cast<bool>(check);
}

bool Project::write(const FilePath& path, const Result<std::string>& bytes, std::string_view done) {
    const auto written = bytes ? writeFile(path, *bytes) : bytes.error();
    if (written)
        ui_.view.showNote(concat(done, " as ", path.string()));
    else
        ui_.view.showError(errorInFile(path, written.error()).message);
    return static_cast<bool>(written);
}

bool Project::save(const FilePath& path) {
    if (!accept(checkSaveTarget(path)) ||
        !write(path, writeSceneFile(ui_.scene(), currentView(true)), "Saved"))
        return false;
    // A level keeps being reloaded from its editor's file; a scene is watched where it now is.
    sceneStamp_ = FileStamp::of(path);
    if (source_.path.empty() || source_.path == scenePath_) {
        source_ = {path, {}, {}, {}};
        loadedStamp_ = seenStamp_ = sceneStamp_;
    }
    source_.rules = ui_.scene().options;
    source_.reorientations.clear();
    scenePath_ = path;
    saved_ = bench_.revision();
    openedAt_ = bench_.history().openedAt();
    state_.addRecentFile(path);
    removeDraft();

    return true;
}

void Project::exportTo(const FilePath& path) {
    if (!accept(checkExportTarget(path))) return;
    const Scene& scene = ui_.scene();
    const auto bytes =
        exportExtensionOf(path) == ".json"
            ? writeSceneFile(scene, currentView(true))
            : exportMap(scene.grid, exportExtensionOf(path), scene.start, scene.goal);
    write(path, bytes, "Exported");
}

void Project::exportPage(const FilePath& path, const WebPage& page) {
    if (!accept(checkExportTarget(path)) ||
        !accept(checkOutputs({{"the copy", path}}, {&page.file, 1})))
        return;
    const auto packed = packView(*this, ui_, SIZE_MAX);
    if (write(path, packed ? page.copyWith(packed->letters) : packed.error(),
              "Saved the web page") &&
        packed->leavesSearchesOut)
        ui_.view.message += concat('.', packed->caveat());
}

void Project::exportTables(const FilePath& path) {
    if (!accept(checkExportTarget(path))) return;
    if (const Prepared* map = ui_.run().map(); map != nullptr && map->landmarks)
        write(path, exportLandmarks(*map), "The code is on the clipboard. Saved its tables");
}

bool Project::updateDraft() {
    if (state_.keepsAnything() && drafted_ != bench_.revision() && drafts_.isReady()) {
        drafted_ = bench_.revision();
        if (hasUnsavedEdits())
            drafts_.start(bench_, currentView());
        else
            removeDraft();
    }
    const auto error = drafts_.poll();
    if (error)
        ui_.view.showError("Your edits could not be backed up against a crash. " + error->message);
    return error.has_value();
}

bool Project::tick() {
    // An edit that is still queued counts as unsaved work.
    ui_.applyCommands(bench_);
    if (follower_) {
        const bool hasNews = readFollowed();
        return updateDraft() || hasNews;
    }
    if (const PlaySession& session = bench_.session(); session.isStreamed() && session.isLive())
        return updateDraft() || session.hasNews();
    // A file is read once it has stopped changing, so not while its editor is still writing it.
    const auto stamp = FileStamp::of(source_.path);
    const bool reloads = std::exchange(seenStamp_, stamp) == stamp && stamp &&
                         stamp != loadedStamp_ && !loader_.isLoading();
    if (reloads) {
        loadedStamp_ = stamp;
        reload(source_.options);
    }
    return updateDraft() || reloads;
}

} // namespace pathscope::app
