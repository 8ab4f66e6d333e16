#include "pathscope/workbench/detail/workbench.hpp"

#include "pathscope/base/detail/flag_advice.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
#include "pathscope/workbench/detail/scene/carry_world.hpp"
#include "pathscope/workbench/detail/scene/edge_editor.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"
#include "pathscope/workbench/detail/scene/retile.hpp"

namespace pathscope::detail {

Result<void> checkComparisons(const Scene& scene, const std::vector<Settings>& comparisons,
                              MemoryBudget memory) {
    if (comparisons.size() >= kMaxRuns)
        return Error{"at most three configurations can be compared with the main one"};
    if (!memory.allowsRuns(scene.grid.data().size(), comparisons.size() + 1))
        return Error{"so many searches of this map do not fit in the memory budget" +
                     flagAdvice("; --memory-budget raises it")};
    for (const Settings& settings : comparisons)
        if (const auto options = withSettings(scene.options, settings); !options)
            return Error{"in a comparison, " + options.error().message};
    return {};
}

Workbench::Workbench(Scene scene, MemoryBudget memory) : memory_(memory), runs_(1) {
    open(std::move(scene));
}

std::optional<Scene> Workbench::copyOfScene() const {
    std::unique_lock lock(sceneMutex_);
    if (!scene_.world().hasGrid()) return scene_;
    Scene copy{scene_, Grid()};
    const std::uint64_t version = revision().map;
    const Cell size{scene_.grid.width(), scene_.grid.height()};
    lock.unlock();

    // The lock is held for a row at a time, so that an edit never waits for a large map.
    std::vector<Terrain> row(static_cast<std::size_t>(size.x));
    int rowNumber = -1;
    bool hasChanged = false;
    copy.grid = makeGrid(size.x, size.y, [&](Cell cell) {
        if (std::exchange(rowNumber, cell.y) != cell.y && !hasChanged) {
            const std::scoped_lock rowLock(sceneMutex_);
            hasChanged = revision().map != version;
            if (const GridData& grid = scene_.grid.data(); !hasChanged)
                std::ranges::copy(grid.cells().subspan(grid.indexOf({0, cell.y}), row.size()),
                                  row.begin());
        }
        return row[static_cast<std::size_t>(cell.x)];
    });
    return hasChanged ? std::nullopt : std::optional(std::move(copy));
}

ClosedScene Workbench::open(Scene scene, std::optional<UndoHistory> history) {
    stopWorkers();
    tuning_.cancel();
    const std::scoped_lock lock(sceneMutex_);
    ClosedScene closed{std::exchange(scene_, std::move(scene)),
                       history_.replaceWith(history ? std::move(*history) : UndoHistory())};
    if (!history) history_.clear();
    gridChanges_.addEverything();
    playback_.pause();
    restart();
    return closed;
}

void Workbench::adoptAuditedRules() {
    const Result<Audit>* audit = scene_.recording ? searches_.auditOf(scene_.recording) : nullptr;
    if (audit == nullptr || !*audit || !(*audit)->fits.empty()) return;
    const MovementRules& rules = (*audit)->model.options.movement;
    if (!(*audit)->model.rulesFit || rules == scene_.options.movement) return;
    const Step cursor = playback_.isAtEnd() ? kNever : playback_.cursor();
    stopWorkers();
    const std::scoped_lock lock(sceneMutex_);
    scene_.options.movement = rules;
    restart();
    playback_.seek(cursor);
}

void Workbench::adoptLoggedCosts() {
    Run& run = runs_.front();
    if (!run.isRecorded() || run.isPreparing() || run.hasLoggedCosts() || run.map() == nullptr)
        return;
    const Result<Audit>* audit = searches_.auditOf(scene_.recording);
    const bool hasMapCosts =
        audit != nullptr && *audit
            ? (*audit)->model.steps == StepRules::Map || (*audit)->model.pricesPath
            : Reading().stepsOf(run.recording()) == StepRules::Map;
    if (hasMapCosts) return;
    diagnoses_.clear();
    run.takeLoggedCosts();
}

void Workbench::showRecording(const NumberedSearch& search) {
    Scene scene = sceneOfRecording(search.search, search.number);
    if (scene.name.empty()) scene.name = searches_.title;
    if (searches_.artFor) scene.art = searches_.artFor(scene.grid);
    scene.options.formulaReader = scene_.options.formulaReader;
    if (checkComparisons(scene, scene_.comparisons, memory_))
        scene.comparisons = scene_.comparisons;
    std::ranges::copy_if(
        scene_.breakpoints, std::back_inserter(scene.breakpoints),
        [&](const Breakpoint& breakpoint) { return isPlaceOn(scene.grid, breakpoint.cell); });
    if (std::ranges::any_of(scene.comparisons, hasOwnEdges))
        carryWorld(scene, {scene.coordinates(), scene.coordinates(), std::identity{}});
    open(std::move(scene));
    playback_.seek(kNever);
    playback_.pursue(Deadline::in({}));
}

Result<void> Workbench::apply(const Settings& settings, std::size_t run) {
    auto options = withSettings(runs_[run].options(), settings);
    if (!options) return options.error();
    edit(
        [&] {
            if (options->edges != runs_[run].options().edges) history_.touchMap();
            // The map has one origin, whichever configuration it was chosen in.
            if (const Coordinates before = scene_.coordinates();
                std::exchange(scene_.options.origin, options->origin) != options->origin) {
                notice_ =
                    carryWorld(scene_, {before, scene_.coordinates(), std::identity{}}).notice();
                const auto carried = withSettings(
                    scene_.options, run == 0 ? Settings{} : scene_.comparisons[run - 1]);
                if (auto again = carried ? withSettings(*carried, settings) : carried)
                    options = std::move(again);
            }
            if (run == 0)
                changeFirstPane(*std::move(options));
            else
                scene_.comparisons[run - 1] = differences(scene_.options, *options);
        },
        run > 0);
    return {};
}

void Workbench::changeFirstPane(SearchOptions options) {
    // The comparisons are kept as settings over the first pane's, so they would follow it. Each is
    // given what it needs to stay as it was, except in what belongs to the map.
    const auto belongsToMap = [&](const Setting& setting) {
        return namesEdges(setting) || isInGroup(setting.name, OptionGroup::Origin) ||
               (isInGroup(setting.name, OptionGroup::Tiles) && options.tiles.units.empty());
    };
    const SearchOptions oldFirst = withFirstEdgeOnly(scene_.options);
    const SearchOptions newFirst = withFirstEdgeOnly(options);
    for (Settings& comparison : scene_.comparisons) {
        const auto before = withSettings(oldFirst, comparison);
        const auto after = withSettings(newFirst, comparison);
        if (!before || !after) continue;
        for (Setting& kept : differences(*after, *before)) {
            if (belongsToMap(kept)) continue;
            std::erase_if(comparison, [&](const Setting& old) { return old.name == kept.name; });
            comparison.push_back(std::move(kept));
        }
    }

    if (auto map = retiled(scene_, scene_.options.tiles.table, options.tiles.table)) {
        history_.replaceGrid(scene_, std::move(map->grid));
        scene_.tiles = std::move(map->tiles);
        gridChanges_.addEverything();
    }
    scene_.options = std::move(options);
}

Result<void> Workbench::saveUnit(std::size_t run, std::string_view name) {
    SearchOptions options = runs_[run].options();
    if (auto saved = findOption("save-unit")->set(options, trim(name)); !saved) return saved;
    edit([&] {
        history_.touchMap();
        scene_.options.tiles.units = options.tiles.units;
        if (run == 0) scene_.options.tiles.unit = options.tiles.unit;
        // The other panes keep their own units and tables.
        for (std::size_t pane = 1; pane < runs_.size(); ++pane) {
            SearchOptions own = pane == run ? options : runs_[pane].options();
            own.tiles.units = options.tiles.units;
            scene_.comparisons[pane - 1] = differences(scene_.options, own);
        }
    });
    return {};
}

void Workbench::removeUnit(const std::string& name) {
    const auto forget = [&name](TileChoices& tiles) {
        std::erase_if(tiles.units, [&](const UnitProfile& unit) { return unit.name == name; });
        if (tiles.unit == name) tiles.unit.clear();
    };
    edit([&] {
        history_.touchMap();
        forget(scene_.options.tiles);
        // The runs that used it keep its table.
        for (std::size_t run = 1; run < runs_.size(); ++run) {
            SearchOptions options = runs_[run].options();
            forget(options.tiles);
            scene_.comparisons[run - 1] = differences(scene_.options, options);
        }
    });
}

void Workbench::setMarkedQueries(std::vector<ListedQuery> queries) {
    if (!scene_.listsQueries() && !(scene_.queries.empty() && queries.empty()))
        edit([&] { scene_.queries = std::move(queries); });
}

Result<void> Workbench::setComparisons(std::vector<Settings> comparisons) {
    if (auto valid = checkComparisons(scene_, comparisons, memory_); !valid) return valid;
    edit([&] { scene_.comparisons = std::move(comparisons); }, true);
    return {};
}

bool Workbench::hasBreakpoint(const Breakpoint& breakpoint) const {
    return std::ranges::count(scene_.breakpoints, breakpoint) > 0;
}

void Workbench::toggleBreakpoint(const Breakpoint& breakpoint) {
    // Breakpoints change no search, so the runs and the workers go on.
    const std::scoped_lock lock(sceneMutex_);
    history_.begin(scene_);
    if (std::erase(scene_.breakpoints, breakpoint) == 0) scene_.breakpoints.push_back(breakpoint);
}

void Workbench::setQuery(Query query) {
    if (!isPlaceOn(scene_.grid, query.start) || !isPlaceOn(scene_.grid, query.goal) ||
        query == Query{scene_.start, scene_.goal})
        return;
    edit([&] {
        scene_.start = query.start;
        scene_.goal = query.goal;
    });
}

void Workbench::moveLandmark(std::size_t run, std::size_t landmark, Cell cell) {
    if (run >= runs_.size()) return;
    const Prepared* map = runs_[run].map();
    std::vector<Cell> cells = runs_[run].options().landmarkCells;
    if (map != nullptr && map->landmarks) {
        cells = map->landmarks->cellsAround(scene_.start);
        for (Cell& placed : cells) placed = scene_.coordinates().toUser(placed);
    }
    if (landmark >= cells.size()) return;
    cells[landmark] = scene_.coordinates().toUser(cell);
    static_cast<void>(apply({{"landmark-cells", join(cells, " ")}}, run));
}

void Workbench::paint(const Shape& shape, Terrain terrain, bool sparesEndpoints) {
    if (!scene_.world().hasGrid()) return;
    const GridData& grid = scene_.grid.data();
    const auto forEachChange = [&](CellRect area, const auto& visit) {
        area.clipped(grid.bounds()).forEach([&](Cell cell) {
            if (grid.at(cell) != terrain && !(sparesEndpoints && terrain.isWall() &&
                                              (cell == scene_.start || cell == scene_.goal)))
                visit(cell);
        });
    };
    bool changes = false;
    for (std::size_t i = 0; i < shape.size() && !changes; ++i)
        forEachChange(shape[i], [&](Cell /*cell*/) { changes = true; });
    if (!changes) return;
    edit([&] {
        for (const CellRect area : shape) {
            forEachChange(area, [&](Cell cell) { history_.setCell(scene_, cell, terrain); });
            gridChanges_.add(area);
        }
    });
}

void Workbench::replaceMap(Grid grid, Cell offset, std::shared_ptr<const TileMap> tiles,
                           LevelArt art) {
    edit([&] {
        scene_.tiles = std::move(tiles);
        scene_.art = std::move(art);
        const World before = scene_.world();
        history_.replaceGrid(scene_, std::move(grid));
        scene_.offset = offset;
        notice_ += carryToNewMap(scene_, before).notice();
        gridChanges_.addEverything();
    });
    leaveLesson();
}

void Workbench::resize(int width, int height) {
    auto grid = resized(scene_.grid, width, height);
    if (!grid || !scene_.world().hasGrid()) return;
    const auto tiles =
        scene_.tiles ? std::make_shared<TileMap>(resized(*scene_.tiles, width, height)) : nullptr;
    replaceMap(*std::move(grid), scene_.offset, tiles, scene_.art);
}

void Workbench::editEdges(std::size_t run, const std::function<void(EdgeEditor&)>& change) {
    if (run >= runs_.size()) return;
    const SearchOptions& options = runs_[run].options();
    EdgeEditor editor(scene_.grid.data(), options);
    change(editor);
    SearchOptions edited;
    edited.edges = editor.edges();
    if (edited.edges == options.edges || edited.edges.size() > kMaxEdges) return;
    edit([&] {
        history_.touchMap();
        if (run == 0 || !hasOwnEdges(scene_.comparisons[run - 1])) {
            scene_.options.edges = std::move(edited.edges);
            return;
        }
        Settings& settings = scene_.comparisons[run - 1];
        std::erase_if(settings, namesEdges);
        settings.push_back({"edges", optionValue(edited, "edges")});
    });
}

void Workbench::clearEdges() {
    if (scene_.options.edges.empty() && std::ranges::none_of(scene_.comparisons, hasOwnEdges))
        return;
    edit([&] {
        history_.touchMap();
        scene_.options.edges.clear();
        for (Settings& settings : scene_.comparisons) std::erase_if(settings, namesEdges);
        notice_ = "The old map's edges went with it.";
    });
}

void Workbench::setUpAxis(UpAxis axis) {
    const Graph* graph = scene_.grid.graph();
    if (graph == nullptr || graph->up() == axis) return;
    edit([&] { history_.replaceGrid(scene_, Grid::fromGraph(graph->withUp(axis))); }, true);
}

void Workbench::reorient(Reorientation how) {
    if (!scene_.world().hasGrid()) return;
    const Query user = scene_.userQuery();
    const bool freesEndpoints = std::ranges::count(findOrientationsThatFit(scene_, user), how) > 0;
    Scene after = scene_;
    notice_ = detail::reorient(after, how).notice();
    if (freesEndpoints) {
        after.start = after.coordinates().toGrid(user.start);
        after.goal = after.coordinates().toGrid(user.goal);
    }
    edit([&] {
        history_.replaceGrid(scene_, Grid());
        scene_ = std::move(after);
        gridChanges_.addEverything();
    });
}

void Workbench::setLessonStage(LessonStage stage) {
    if (scene_.lesson == nullptr) return;
    Scene made = scene_.lesson->make(stage);
    made.options.formulaReader = scene_.options.formulaReader;
    made.breakpoints = scene_.breakpoints;
    std::erase_if(made.breakpoints, [&](const Breakpoint& breakpoint) {
        return !isPlaceOn(made.grid, breakpoint.cell);
    });
    playback_.seek(0);
    edit([&] {
        if (made.grid != scene_.grid || made.options.edges != scene_.options.edges) {
            history_.replaceGrid(scene_, made.grid);
            gridChanges_.addEverything();
        }
        static_cast<SceneSetup&>(scene_) = made;
    });
}

void Workbench::leaveLesson() {
    const std::scoped_lock lock(sceneMutex_);
    scene_.lesson = nullptr;
    scene_.pace = {};
}

void Workbench::undo() {
    stopWorkers();
    const std::scoped_lock lock(sceneMutex_);
    history_.undo(scene_, gridChanges_);
    restartRuns(true);
}

void Workbench::redo() {
    stopWorkers();
    const std::scoped_lock lock(sceneMutex_);
    history_.redo(scene_, gridChanges_);
    restartRuns(true);
}

void Workbench::restart() { restartRuns(false); }

void Workbench::play() {
    if (playback_.isAtEnd()) restart();
    playback_.play();
}

void Workbench::stopWorkers() {
    diagnoses_.clear();
    tuning_.stopReading();
    for (Run& run : runs_) run.stopPreparing();
}

void Workbench::restartRuns(bool keepsPlace) {
    const std::uint64_t generation = mainRun().trace().generation();
    runs_.resize(scene_.comparisons.size() + 1);
    std::vector<SearchOptions> options{scene_.options};
    for (const Settings& settings : scene_.comparisons) {
        const auto own = withSettings(scene_.options, settings);
        options.push_back(own ? *own : scene_.options);
        options.back().origin = scene_.options.origin;
    }
    std::vector<Result<void>> fits;
    spareMemory_ = memory_;
    for (const SearchOptions& own : options) {
        const auto left = spareMemory_.besideTables(scene_.grid, own);
        fits.push_back(left ? Result<void>() : left.error());
        if (left) spareMemory_ = *left;
    }
    const std::uint64_t recordingLimit =
        spareMemory_.recordingBytes(scene_.grid.data().size(), runs_.size());
    for (std::size_t run = 0; run < runs_.size(); ++run)
        runs_[run].restart(scene_, options[run], run == 0 ? scene_.recording : nullptr,
                           fits[run] ? Result(recordingLimit) : fits[run].error(), generation);
    playback_.rewind(keepsPlace);
    justChanged_ = true;
}

void Workbench::advance(double seconds) {
    adoptAuditedRules();
    // On a huge map a new result takes many frames anyway, so the frame after an edit does little
    // searching, and the brush stays responsive.
    constexpr std::size_t kHugeMap = std::size_t{2048} * 2048;
    const bool hurry = std::exchange(justChanged_, false) && scene_.grid.data().size() >= kHugeMap;
    playback_.advance(seconds, Deadline::in(std::chrono::milliseconds(hurry ? 1 : 20)));
    adoptLoggedCosts();
    tuning_.update();
    diagnoses_.update(
        scene_, runs_,
        spareMemory_.allowsGroundTruth(stateCount(scene_.grid, scene_.options), runs_.size()));
}

bool Workbench::isBusy() const {
    return diagnoses_.isBusy() || tuning_.isBusy() || searches_.isBusy() ||
           std::ranges::any_of(runs_, &Run::isPreparing) ||
           ((playback_.isPlaying() || playback_.isSeeking()) && !playback_.isAtEnd());
}

} // namespace pathscope::detail
