#include "app/window/project/project.hpp"

#include "app/formats/formula.hpp"
#include "app/formats/levels/map_export.hpp"
#include "app/formats/output_checks.hpp"
#include "app/formats/scene_file.hpp"
#include "app/formats/tile_report.hpp"
#include "app/formats/traces/trace_file.hpp"
#include "app/formats/world_rules.hpp"
#include "app/window/project/packed_view.hpp"
#include "app/window/project/trace_session.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"
#include "pathscope/workbench/detail/scene/retile.hpp"

namespace pathscope::app {

namespace {

/// The map alone, as it is after these reorientations.
Scene mapAfter(const Scene& scene, std::span<const Reorientation> reorientations) {
    Scene map;
    map.grid = scene.grid;
    map.offset = scene.offset;
    map.tiles = scene.tiles;
    map.art = scene.art;
    map.options.tiles.table = scene.options.tiles.table;
    if (!scene.listsQueries()) map.queries = scene.queries;

    for (const Reorientation how : reorientations) reorient(map, how);
    return map;
}

/// What a level's own layout is called in a scene that has turned the level, or has another origin.
HexLayout layoutIn(const Scene& scene, const Scene& level, HexLayout stated) {
    Scene map = mapAfter(level, {});
    map.options.movement.hex = stated;
    for (const Reorientation how : scene.reorientations) static_cast<void>(reorientWorld(map, how));
    return optionsFromOrigin(map, scene.options.origin).movement.hex;
}

/// Copies into `fresh` the cells in which `edited` differs from `original`. Returns how many, or
/// nothing if some have no place there.
std::optional<std::size_t> carryEdits(const Scene& original, const Scene& edited, Scene& fresh) {
    if (edited.grid.width() != original.grid.width() ||
        edited.grid.height() != original.grid.height())
        return std::nullopt;
    std::size_t count = 0;
    bool fits = true;
    edited.grid.data().bounds().forEach([&](Cell cell) {
        if (edited.grid.at(cell) == original.grid.at(cell)) return;
        const Cell there = cell + edited.offset - fresh.offset;
        fits = fits && fresh.grid.contains(there);
        fresh.grid.set(there, edited.grid.at(cell));
        ++count;
    });
    return fits ? std::optional(count) : std::nullopt;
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
    } else if (!builtIn.empty()) {
        auto scene = makeBuiltIn(builtIn);
        if (!scene) return Error{"--lesson: " + scene.error().message};
        document = Document{*std::move(scene), true, true, true};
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
    SavedView saved{
        bench_.playback().cursor(), view.coloring,    {}, view.showLabels, view.showArrows,
        view.showShortest,          view.showSmoothed};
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

void Project::adopt(Source source, const Document& document) {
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
    // Each reorientation undoes itself.
    const auto& done = ui_.scene().reorientations;
    source_.reorientations = done;
    original_ = mapAfter(ui_.scene(), std::vector(done.rbegin(), done.rend()));
    saved_ = drafted_ = bench_.revision();
    openedAt_ = bench_.history().openedAt();
    sceneStamp_ = loadedStamp_ = seenStamp_ = source_.stamp;
    if (view) restoreView(*view);
    if (document.isUnsaved) saved_ = {};
    if (source_.reading.isShared) {
        ui_.view.isPresenting = document.isPresenting;
        ui_.view.session.isShown = document.showsSession;
    }
    if (!source_.path.empty()) state_.addRecentFile(source_.path);
}

void Project::open(Source source, Document document) {
    // A map has no rules of its own, and the next level is usually from the same game. A hex layout
    // that came with the old map goes with it.
    if (!document.hasRules)
        document.scene.options =
            inheritedOptions(ui_.scene(), document.scene,
                             source.reading.format == FileFormat::Tiled ||
                                 ui_.scene().options.movement.hex == source_.rules.movement.hex);
    // So is its table, if it lies in the same folder.
    if (const TileChoices& tiles = ui_.scene().options.tiles;
        !document.hasRules && document.scene.options.tiles.empty() && !source.path.empty() &&
        source.reading.format == source_.reading.format &&
        source.path.parent_path() == source_.path.parent_path()) {
        setTileTable(document.scene, tiles.table);
        document.scene.options.tiles = tiles;
    }
    chooseMissingEndpoints(document);
    if (auto fits = checkComparisons(document.scene, document.scene.comparisons, bench_.memory());
        !fits)
        return ui_.view.showError(fits.error().message);
    state_.removeDraft();
    ui_.open(bench_, withFormulaReader(std::move(document.scene)));
    adopt(std::move(source), document);
    if (!document.view)
        ui_.view.showNote(std::string(
            trim(concat(source_.reading.summary, ' ', describeTileTable(ui_.scene())))));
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

void Project::reload(LoadOptions options) {
    Source source{source_.path, source_.text, std::move(options), {}};
    source.options.reorientations.clear();
    source.reorientations = source_.reorientations;
    auto document = source.load();
    if (!document) return ui_.view.showError(document.error().message);
    const Scene& scene = ui_.scene();
    const std::string kept = concat(
        scene.name,
        " has changed on disk. It was not reloaded, because that would lose your unsaved edits.");
    if (document->session) return openSession({source_.path, sessionSettings_}, false);
    if (bench_.session().isStreamed()) bench_.session().close();
    if (!document->searches.empty()) return ui_.takeSearches(bench_, document->searches);
    if (document->view) {
        for (const Reorientation how : source_.reorientations)
            if (!accept(reorientWorld(document->scene, how))) return;
        return hasUnsavedEdits() ? ui_.view.showError(kept)
                                 : open(std::move(source), *std::move(document));
    }

    Scene fresh = mapAfter(document->scene, scene.reorientations);
    Scene unedited = mapAfter(original_, scene.reorientations);
    setTileTable(fresh, scene.options.tiles.table);
    setTileTable(unedited, scene.options.tiles.table);
    const auto edits = carryEdits(unedited, scene, fresh);
    if (!edits) return ui_.view.showError(kept);
    const bool wasSaved = !hasUnsavedEdits();
    bench_.endGesture();
    // The up axis that the user chose outlasts a reload.
    if (const Graph* old = original_.grid.graph();
        old != nullptr && scene.grid.graph() != nullptr && fresh.grid.graph() != nullptr &&
        old->up() != scene.grid.graph()->up())
        fresh.grid = Grid::fromGraph(fresh.grid.graph()->withUp(scene.grid.graph()->up()));
    const std::size_t edges = scene.options.edges.size();
    bench_.replaceMap(std::move(fresh.grid), fresh.offset, fresh.tiles, fresh.art);
    bench_.setMarkedQueries(std::move(fresh.queries));
    const std::size_t lostEdges = edges - ui_.scene().options.edges.size();
    // The note below takes the place of the workbench's own.
    bench_.takeNotice();
    if (source.reading.hex != HexLayout::None || source_.reading.hex != HexLayout::None) {
        SearchOptions stated;
        stated.movement.hex = layoutIn(ui_.scene(), document->scene, source.reading.hex);
        if (stated.movement.hex != layoutIn(ui_.scene(), original_, source_.reading.hex))
            accept(bench_.apply({{"hex", optionValue(stated, "hex")}}, 0));
    }
    if (wasSaved) saved_ = bench_.revision();
    original_ = std::move(document->scene);
    source_ = std::move(source);
    ui_.view.showNote(
        concat("Reloaded. ", source_.reading.summary,
               *edits == 0 ? "" : concat(" Your edits to ", countOf(*edits, "cell"), " are kept."),
               lostEdges == 0
                   ? ""
                   : concat(" It has no place for ", countOf(lostEdges, "edge"), " of yours.")));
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
    state_.removeDraft();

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
    if (!state_.keepsAnything() || drafted_ == bench_.revision() || !nextDraft_.hasPassed())
        return false;
    drafted_ = bench_.revision();
    if (!hasUnsavedEdits()) {
        state_.removeDraft();
        return false;
    }
    const auto began = Deadline::Clock::now();
    const auto text = writeSceneFile(ui_.scene(), currentView());
    const auto written = text ? state_.saveDraft(*text) : text.error();
    // However large the map, drafts take at most a twentieth of the time.
    nextDraft_ = Deadline::in(std::max(std::chrono::milliseconds(500),
                                       20 * std::chrono::duration_cast<std::chrono::milliseconds>(
                                                Deadline::Clock::now() - began)));
    if (!written)
        ui_.view.showError("Your edits could not be backed up against a crash. " +
                           written.error().message);
    return !written;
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
    const bool reloads =
        std::exchange(seenStamp_, stamp) == stamp && stamp && stamp != loadedStamp_;
    if (reloads) {
        loadedStamp_ = stamp;
        reload(source_.options);
    }
    return updateDraft() || reloads;
}

} // namespace pathscope::app
