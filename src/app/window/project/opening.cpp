// Project's opening and reloading. Whatever reads every cell is done in the loader.

#include "app/formats/tile_report.hpp"
#include "app/formats/world_rules.hpp"
#include "app/window/project/project.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"
#include "pathscope/workbench/detail/scene/retile.hpp"

namespace pathscope::app {

struct Reloading {
    Source source;
    Result<Document> document = Error{};
    /// The scene that it began with.
    Revision revision;
    /// For a level: its map as it was read, and as it will be shown.
    std::shared_ptr<const Scene> original;
    Scene fresh;
    /// How many edited cells were carried over. Nothing if they could not be.
    std::optional<std::size_t> edits = 0;
};

namespace {

/// The map alone, as it is after these reorientations.
Scene mapAfter(const Scene& scene, std::span<const Reorientation> reorientations) {
    Scene map;
    map.grid = scene.grid;
    map.offset = scene.offset;
    map.start = scene.start;
    map.goal = scene.goal;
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

std::shared_ptr<const Scene> originalOf(const Scene& scene) {
    // Each reorientation undoes itself.
    return std::make_shared<Scene>(
        mapAfter(scene, std::vector(scene.reorientations.rbegin(), scene.reorientations.rend())));
}

void Project::open(Source source, Document document) {
    const auto read =
        std::make_shared<std::pair<Source, Document>>(std::move(source), std::move(document));
    loader_.goOn([this, read, revision = bench_.revision()]() -> Loader::Finish {
        Scene& scene = read->second.scene;
        chooseQueryToWatch(read->second);
        chooseMissingEndpoints(read->second);
        scene.grid.data().summary();
        return [this, read, revision, original = originalOf(scene)] {
            Document& ready = read->second;
            if (bench_.revision() != revision && hasUnsavedEdits())
                return ui_.view.showError(
                    read->first.label() +
                    " was not opened, because you edited this scene meanwhile.");
            if (!accept(checkComparisons(ready.scene, ready.scene.comparisons, bench_.memory())))
                return;
            keepForUndo(replaceScene(withFormulaReader(std::move(ready.scene))));
            adopt(std::move(read->first), ready, original);
            if (files_.source.opensAtEnd) bench_.playback().seek(kNever);
            if (!ready.view && ui_.scene().lesson == nullptr)
                ui_.view.showNote(std::string(trim(
                    concat(files_.source.reading.summary, ' ', describeTileTable(ui_.scene())))));
        };
    });
}

void Project::reload(LoadOptions options) {
    const auto reloading = std::make_shared<Reloading>();
    Source& source =
        reloading->source = {files_.source.path, files_.source.text, std::move(options), {}};
    source.title = files_.source.title;
    source.options.reorientations.clear();
    source.reorientations = files_.source.reorientations;
    reloading->revision = bench_.revision();
    loader_.start(source.label(),
                  [this, reloading, &bench = std::as_const(bench_), original = files_.original,
                   turns = ui_.scene().reorientations, table = ui_.scene().options.tiles.table,
                   isEdited = files_.uneditedMap != bench_.revision().map]() -> Loader::Finish {
                      Result<Document>& document = reloading->document = reloading->source.load();
                      if (document && !document->trace && !document->view) {
                          Scene& fresh = reloading->fresh = mapAfter(document->scene, turns);
                          setTileTable(fresh, table);
                          if (isEdited) {
                              Scene unedited = mapAfter(*original, turns);
                              setTileTable(unedited, table);
                              // After a change in the meantime, finishReload starts over.
                              if (const auto edited = bench.copyOfScene())
                                  reloading->edits = carryEdits(unedited, *edited, fresh);
                          }
                          fresh.grid.data().summary();
                          reloading->original = std::make_shared<Scene>(std::move(document->scene));
                      }
                      return [this, reloading] { finishReload(*reloading); };
                  });
}

void Project::finishReload(Reloading& reloading) {
    Source& source = reloading.source;
    Result<Document>& document = reloading.document;
    if (!document) return ui_.view.showError(document.error().message);
    if (reloading.revision != bench_.revision()) return reload(source.options);
    const Scene& scene = ui_.scene();
    const std::string kept = concat(
        scene.name,
        " has changed on disk. It was not reloaded, because that would lose your unsaved edits.");
    // The user stays with the search that they have chosen, and only the list is read again.
    if (document->trace && !document->view && files_.trace) {
        if (!ui_.view.session.isUntouched || hasUnsavedEdits()) return readTrace();
        if (!accept(applyOverrides(*document, {files_.trace->rules, {}, {}}))) return;
    }
    if (document->view || document->trace) {
        for (const Reorientation how : files_.source.reorientations)
            if (!accept(reorientWorld(document->scene, how))) return;
        return hasUnsavedEdits() ? ui_.view.showError(kept)
                                 : open(std::move(source), *std::move(document));
    }

    Scene& fresh = reloading.fresh;
    const std::optional<std::size_t> edits = reloading.edits;
    if (!edits) return ui_.view.showError(kept);
    const bool wasSaved = !hasUnsavedEdits();
    if (files_.source.reading.format == FileFormat::Trace) {
        files_.trace.reset();
        bench_.searches().close();
    }
    bench_.endGesture();
    // The up axis that the user chose outlasts a reload.
    if (const Graph* old = files_.original->grid.graph();
        old != nullptr && scene.grid.graph() != nullptr && fresh.grid.graph() != nullptr &&
        old->up() != scene.grid.graph()->up())
        fresh.grid = Grid::fromGraph(fresh.grid.graph()->withUp(scene.grid.graph()->up()));
    const std::size_t edges = scene.options.edges.size();
    bench_.replaceMap(std::move(fresh.grid), fresh.offset, fresh.tiles, fresh.art);
    bench_.setMarkedQueries(std::move(fresh.queries));
    // A mark that has moved in the file wins over where the user had put it.
    const Reading& was = files_.source.reading;
    if (!source.reading.start.empty() && source.reading.start != was.start)
        bench_.setStart(fresh.start);
    if (!source.reading.goal.empty() && source.reading.goal != was.goal) bench_.setGoal(fresh.goal);
    const std::size_t lostEdges = edges - ui_.scene().options.edges.size();
    // The note below takes the place of the workbench's own.
    bench_.takeNotice();
    if (source.reading.hex != HexLayout::None || files_.source.reading.hex != HexLayout::None) {
        SearchOptions stated;
        stated.movement.hex = layoutIn(ui_.scene(), *reloading.original, source.reading.hex);
        if (stated.movement.hex !=
            layoutIn(ui_.scene(), *files_.original, files_.source.reading.hex))
            accept(bench_.apply({{"hex", optionValue(stated, "hex")}}, 0));
    }
    if (wasSaved) files_.saved = bench_.revision();
    files_.original = reloading.original;
    files_.uneditedMap = *edits == 0 ? std::optional(bench_.revision().map) : std::nullopt;
    files_.source = std::move(source);
    ui_.view.showNote(
        concat("Reloaded. ", files_.source.reading.summary,
               *edits == 0 ? "" : concat(" Your edits to ", countOf(*edits, "cell"), " are kept."),
               lostEdges == 0
                   ? ""
                   : concat(" It has no place for ", countOf(lostEdges, "edge"), " of yours.")));
}

} // namespace pathscope::app
