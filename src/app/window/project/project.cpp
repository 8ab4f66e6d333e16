#include "app/window/project/project.hpp"

#include "app/formats/code_file.hpp"
#include "app/formats/formula.hpp"
#include "app/formats/levels/map_export.hpp"
#include "app/formats/output_checks.hpp"
#include "app/formats/traces/trace_follower.hpp"
#include "app/formats/traces/trace_level.hpp"
#include "app/window/project/examples.hpp"
#include "pathscope/workbench/detail/code_export/code_runtime.hpp"

namespace pathscope::app {

namespace {

std::optional<SavedView::Camera> savedCameraOf(const Camera& camera) {
    if (camera.fitted) return std::nullopt;
    return SavedView::Camera{camera.x, camera.y, camera.cellSize};
}

Camera restoredCamera(const std::optional<SavedView::Camera>& saved) {
    if (!saved) return {};
    return {saved->x, saved->y,
            std::clamp(saved->cellSize, Camera::kSmallestCell, Camera::kLargestCell), false};
}

} // namespace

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
    } else if (builtIn.empty()) {
        document = readDocument(text, {}, options, reading);
        if (!document) document = errorInFile("The pasted text", document.error());
        if (document && !reading.isShared) document->scene.name = title;
    }
    // A link may name an example, which only the window knows.
    for (const std::string_view example : {kExampleLevel, kExampleAudit, kExampleSession})
        if (reading.lesson == example) builtIn = example;
    if (!builtIn.empty()) {
        document = loadBuiltIn(builtIn, reading);
        if (!document) return Error{"--lesson: " + document.error().message};
    }
    if (document) rules = document->scene.options;
    return document;
}

bool Project::hasUnsavedEdits() const {
    const Revision now = bench_.revision();
    if (showsAnotherSearch()) return now.map != bench_.history().openedAt();
    return files_.scenePath.empty() ? now.map != files_.saved.map : now != files_.saved;
}

bool Project::sceneFileHasChanged() const {
    const auto now = FileStamp::of(scenePath());
    return now && now != files_.sceneStamp;
}

Result<void> Project::checkExportTarget(const FilePath& path) const {
    const auto isTarget = [&](const FilePath& input) {
        return !input.empty() && isSameFile(input, path);
    };
    if (isTarget(files_.scenePath))
        return errorInFile(path.filename(), {"this is the scene's own file; choose another name"});
    if (isTarget(files_.source.path) || std::ranges::any_of(files_.source.reading.files, isTarget))
        return errorInFile(
            path.filename(),
            {"the map was read from this file, so it is not replaced; choose another name"});
    return {};
}

Result<void> Project::checkSaveTarget(const FilePath& path) const {
    return isSameFile(path, files_.scenePath) ? Result<void>() : checkExportTarget(path);
}

SavedView Project::currentView(bool holdsArt) const {
    const ViewState& view = ui_.view;
    SavedView saved{bench_.playback().cursor(),
                    view.coloring,
                    savedCameraOf(view.camera),
                    view.showLabels,
                    view.showArrows,
                    view.showShortest,
                    view.showSmoothed,
                    view.showsTree};
    saved.artShare = view.artShare;
    saved.holdsArt = holdsArt;
    saved.frameBudget = view.frameBudget;
    saved.session = view.session;
    saved.sessionCamera = savedCameraOf(view.session.camera);
    return saved;
}

Result<SavedWork> Project::packView(std::size_t mostLetters, bool isOwn) const {
    SavedView view = currentView(mostLetters == SIZE_MAX);
    view.speed = bench_.playback().chosenSpeed();
    const SharedView shown{std::move(view), ui_.view.isPresenting, isOwn && hasUnsavedEdits(),
                           isOwn};
    return saveAsLetters(ui_.scene(), shown, files_.trace, mostLetters);
}

void Project::restoreView(const SavedView& view) {
    ui_.view.coloring = view.coloring;
    ui_.view.showLabels = view.labels;
    ui_.view.showArrows = view.arrows;
    ui_.view.showShortest = view.shortest;
    ui_.view.showSmoothed = view.smoothed;
    ui_.view.showsTree = view.tree;
    ui_.view.artShare = view.artShare;
    ui_.view.camera = restoredCamera(view.camera);
    ui_.view.frameBudget = view.frameBudget.value_or(usualFrameBudget);
    ui_.view.session = {};
    static_cast<SessionChoices&>(ui_.view.session) = view.session;
    ui_.view.session.camera = restoredCamera(view.sessionCamera);
    if (view.isPartial)
        ui_.view.showNote(
            "The trace's other searches were left out when this was saved, because it "
            "was too large or had changed.");
    if (view.speed) bench_.playback().setSpeed(*view.speed);
    bench_.playback().seek(view.step);
}

void Project::readTrace() {
    if (!files_.trace) return;
    bench_.searches().artFor = [level = files_.trace->level](const Grid& grid) {
        return level ? level->artFor(grid) : LevelArt{};
    };
    if (files_.followsTrace)
        bench_.searches().open(std::make_unique<TraceFollower>(*files_.trace));
    else
        bench_.searches().open(std::make_unique<TraceStream>(*files_.trace));
}

void Project::follow(const TraceInput& trace) {
    const FilePath& path = trace.path;
    files_.source = {path, {}, {}, {}};
    files_.source.options.traceLevel = trace.level;
    files_.trace = trace;
    files_.followsTrace = true;
    bench_.searches().close();
    bench_.searches().title = path.filename().string();
    readTrace();
    ui_.view.session = {};
    ui_.view.session.isUntouched = ui_.view.followsSearches = true;
    ui_.view.showNote(concat("Waiting for a search in ", path.string(), '.'));
}

Project::Closed Project::replaceScene(Scene scene, std::optional<UndoHistory> history) {
    removeDraft();
    Closed closed{currentView(), bench_.searches().title, std::exchange(files_, {}), {}};
    bench_.searches().close();
    ui_.view.followsSearches = false;
    closed.scene = ui_.open(bench_, std::move(scene), std::move(history));
    return closed;
}

void Project::keepForUndo(Closed closed) {
    constexpr std::size_t kMostKept = 10;
    constexpr std::size_t kMostCells = std::size_t{4096} * 4096;
    after_.clear();
    before_.push_back(std::move(closed));
    std::size_t cells = 0;
    for (const Closed& kept : before_) cells += kept.scene.scene.grid.data().size();
    while (before_.size() > kMostKept || (before_.size() > 1 && cells > kMostCells)) {
        cells -= before_.front().scene.scene.grid.data().size();
        before_.pop_front();
    }
}

void Project::reopen(std::deque<Closed>& from, std::deque<Closed>& to) {
    if (from.empty()) return;
    loader_.cancel();
    Closed closed = std::move(from.back());
    from.pop_back();
    to.push_back(replaceScene(std::move(closed.scene.scene), std::move(closed.scene.history)));
    files_ = std::move(closed.files);
    drafted_ = {};
    bench_.searches().title = closed.title;
    readTrace();
    restoreView(closed.view);
}

void Project::adopt(Source source, const Document& document,
                    std::shared_ptr<const Scene> original) {
    const std::optional<SavedView>& view = document.view;
    files_.trace = document.trace;
    bench_.searches().title = ui_.scene().name;
    readTrace();
    ui_.view.session = {};
    ui_.view.session.isUntouched = document.trace && !view;
    ui_.view.frameBudget = usualFrameBudget;
    ui_.view.followsSearches = false;
    if (source.builtIn == kExampleSession) {
        ui_.view.session.tour = &siegeTour();
        ui_.view.replaySheet = Sheet::None;
    }
    files_.source = std::move(source);
    files_.scenePath = view && !files_.source.reading.isShared ? files_.source.path : FilePath();
    files_.source.reorientations = ui_.scene().reorientations;
    files_.original = original ? std::move(original) : originalOf(ui_.scene());
    files_.uneditedMap = bench_.revision().map;
    files_.saved = drafted_ = bench_.revision();
    files_.openedAt = bench_.history().openedAt();
    files_.sceneStamp = files_.loadedStamp = files_.seenStamp = files_.source.stamp;
    if (view) restoreView(*view);
    if (document.isUnsaved) files_.saved = {};
    if (files_.source.reading.isShared) {
        ui_.view.isPresenting = document.isPresenting;
        ui_.view.camera.keepsEndsInView = !document.isOwn;
    }
    if (!files_.source.path.empty()) state_.addRecentFile(files_.source.path);
}

void Project::recover(const FilePath& draft) {
    const auto bytes = readFile(draft);
    Reading reading;
    auto document = bytes ? readDocument(*bytes, {}, {}, reading) : bytes.error();
    if (!document) {
        state_.abandonDraft();
        return ui_.view.showError(errorInFile(draft, document.error()).message);
    }
    // The draft stays until its edits are saved or discarded.
    bench_.searches().close();
    files_ = {};
    ui_.open(bench_, std::move(document->scene));
    adopt({}, *document);
    files_.saved = {};
}

bool Project::accept(const Result<void>& check) {
    if (!check) ui_.view.showError(check.error().message);
    return static_cast<bool>(check);
}

bool Project::write(const FilePath& path, const Result<std::string>& bytes, std::string_view done) {
    const auto written = bytes ? writeFile(path, *bytes) : bytes.error();
    if (written)
        ui_.view.showNote(concat(done, " as ", shownPath(path)));
    else
        ui_.view.showError(errorInFile(path, written.error()).message);
    return static_cast<bool>(written);
}

bool Project::write(const FilePath& path, const Result<SavedWork>& work, std::string_view done) {
    if (!write(path, work ? Result(work->text) : work.error(), done)) return false;
    if (work->leavesSearchesOut) ui_.view.message += concat('.', work->caveat());
    return true;
}

bool Project::save(const FilePath& path) {
    if (!accept(checkSaveTarget(path)) ||
        !write(path, saveAsSceneFile(ui_.scene(), currentView(true), files_.trace), "Saved"))
        return false;
    // A level keeps being reloaded from its editor's file; a scene is watched where it now is.
    files_.sceneStamp = FileStamp::of(path);
    if (files_.source.path.empty() || files_.source.path == files_.scenePath) {
        files_.source = {path, {}, {}, {}};
        files_.loadedStamp = files_.seenStamp = files_.sceneStamp;
    }
    files_.source.rules = ui_.scene().options;
    files_.source.reorientations.clear();
    files_.scenePath = path;
    files_.saved = bench_.revision();
    files_.openedAt = bench_.history().openedAt();
    state_.addRecentFile(path);
    removeDraft();

    return true;
}

void Project::exportTo(const FilePath& path) {
    if (!accept(checkExportTarget(path))) return;
    const Scene& scene = ui_.scene();
    const std::string extension = exportExtensionOf(path);
    if (extension == ".json")
        write(path, saveAsSceneFile(scene, currentView(true), files_.trace), "Exported");
    else
        write(path, exportMap(scene.grid, extension, scene.start, scene.goal), "Exported");
}

void Project::exportPage(const FilePath& path, const WebPage& page) {
    if (!accept(checkExportTarget(path)) ||
        !accept(checkOutputs({{"the copy", path}}, {&page.file, 1})))
        return;
    const auto packed = packView(SIZE_MAX);
    const auto copy = packed ? page.copyWith(packed->text) : packed.error();
    write(path, copy ? Result(SavedWork{*copy, packed->leavesSearchesOut}) : copy.error(),
          "Saved the web page");
}

void Project::exportCode(const FilePath& path, const Prepared& map, CodeScope scope) {
    if (!accept(checkExportTarget(path))) return;
    const auto saved = saveCode(path, map, scope);
    if (!saved) return ui_.view.showError(saved.error().message);
    ui_.view.showNote(concat("Saved ", *saved, ". ", noteOnCode(map, *languageOf(path), scope)));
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
    if (files_.followsTrace) return updateDraft() || bench_.searches().hasNews();
    // A file is read once it has stopped changing, so not while its editor is still writing it.
    const auto stamp = FileStamp::of(files_.source.path);
    const bool reloads = std::exchange(files_.seenStamp, stamp) == stamp && stamp &&
                         stamp != files_.loadedStamp && !loader_.isLoading();
    if (reloads) {
        files_.loadedStamp = stamp;
        reload(files_.source.options);
    }
    return updateDraft() || reloads;
}

} // namespace pathscope::app
