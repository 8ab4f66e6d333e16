#include "pathscope/overlay/detail/ui.hpp"

#include "pathscope/workbench/detail/scene/carry_world.hpp"
#include "pathscope/workbench/detail/scene/retile.hpp"

namespace pathscope::detail {

std::optional<std::size_t> Ui::part() const {
    const auto& substep = view.substep;
    const bool holds = substep && substep->run == focus() &&
                       substep->generation == run().trace().generation() &&
                       substep->step == bench.playback().cursor() && !bench.playback().isPlaying();
    return holds ? std::optional(substep->part) : std::nullopt;
}

void Ui::showPart(std::size_t part) {
    view.substep.reset();
    if (step() > 0 && step() == bench.playback().cursor()) {
        const std::vector<StepPart> parts = partsOf(run(), step(), {});
        part = std::min(part, parts.size() - 1);
        view.substep = {focus(), run().trace().generation(), step(),
                        part,    parts[part].opensDone,      parts[part].cell};
    }
}

void Ui::applyCommands(Workbench& workbench) {
    while (!commands_.empty()) {
        const Command command = std::move(commands_.front());
        commands_.pop_front();
        command(workbench);
    }
    if (std::string notice = workbench.takeNotice(); !notice.empty())
        view.showNote(std::move(notice));
    if (std::string refusal = takeRefusal(); !refusal.empty()) view.showNote(std::move(refusal));
    validateView();
}

void Ui::validateView() {
    for (std::optional<Cell>* cell : {&view.selected, &view.hovered, &view.hoveredInTree})
        if (*cell && !isPlaceOn(scene().grid, **cell)) cell->reset();
    if (!scene().world().hasGrid() && paintsCells(view.tool)) view.tool = Tool::Inspect;
    if (!offers(view.coloring)) view.coloring = Coloring::State;
    view.focus = focus();
    if (scene().comparisons.empty()) view.session.hasRerun = false;
    if (view.selectedType && (!scene().tiles || *view.selectedType >= scene().tiles->types.size()))
        view.selectedType.reset();
    view.asksForTiles = scene().tiles && (view.asksForTiles || hasUnclearTiles(scene()));
    if (!offersSession()) view.session.isShown = view.session.tunesOnQueries = false;
    if (!showsSession() || bench.searches().listing() == nullptr) view.session.isPlaying = false;
    if (!hasUnsavedEdits()) view.waitingSearch.reset();
    if (!part()) view.substep.reset();
    if (view.tab == Tab::Queries && scene().queries.empty()) view.tab = Tab::ThisStep;
}

void Ui::seek(Step step) {
    post([step](Workbench& workbench) { workbench.playback().seek(step); });
}

void Ui::toggleBreakpoint(const Breakpoint& breakpoint) {
    post([breakpoint](Workbench& workbench) { workbench.toggleBreakpoint(breakpoint); });
}

void Ui::startTuning() {
    post([this](Workbench& workbench) {
        const SessionListing* session =
            view.session.tunesOnQueries ? bench.searches().listing() : nullptr;
        if (view.session.tunesOnQueries && (session == nullptr || bench.searches().isLoading()))
            return view.showNote("The session is still being read. Tune when that is done.");
        workbench.tuning().start(scene(), run().options(), view.tuningRequest, view.randomQueries,
                                 bench.revision().map, bench.memory(),
                                 session != nullptr ? session->snapshot : nullptr);
    });
}

void Ui::stepForward() {
    post([this](Workbench& workbench) {
        const bool byNeighbor = view.showsPseudocode && view.stepsByNeighbor;
        if (const auto now = part();
            now && byNeighbor && *now + 1 < partsOf(run(), step(), {}).size())
            return showPart(*now + 1);
        const Step before = bench.playback().cursor();
        workbench.playback().step();
        view.substep.reset();
        if (byNeighbor && bench.playback().cursor() > before) showPart(0);
    });
}

void Ui::stepBack() {
    post([this](Workbench& workbench) {
        const bool byNeighbor = view.showsPseudocode && view.stepsByNeighbor;
        if (const auto now = part(); byNeighbor && now.value_or(0) > 0) return showPart(*now - 1);
        workbench.playback().back();
        view.substep.reset();
        if (byNeighbor) showPart(SIZE_MAX);
    });
}

std::shared_ptr<const MapView> Ui::mapView(std::size_t runIndex) const {
    return mapViews_.viewOf(
        {scene().grid, bench.runs()[runIndex].options(), scene().coordinates()});
}

std::shared_ptr<const MapView> Ui::mapViewOf(const SessionProfile& session,
                                             MapPeriod period) const {
    const Grid& level = session.maps.baseOf(period.map);
    const SearchOptions& rules = session.rules[period.rules];
    return mapViews_.viewOf({level, rules, level.data().coordinates(rules.origin, rules.offset)});
}

const EdgeSketch& Ui::edgesOf(std::size_t runIndex) const {
    const Run& shown = bench.runs()[runIndex];
    auto& sketch = sketches_[runIndex];
    if (!sketch || sketch->first != shown.trace().generation())
        sketch.emplace(shown.trace().generation(),
                       EdgeSketch(mapView(runIndex), scene().grid.data(), shown.options()));
    return sketch->second;
}

std::shared_ptr<const NodeLayers> Ui::layers() const {
    const SharedRecording& search = scene().recording;
    const Graph* graph = scene().grid.graph();
    // The edge tool works on the whole graph.
    if (!search || !search->isWorldFromEvents || graph == nullptr || view.tool == Tool::Edges)
        return nullptr;
    const std::uint64_t generation = bench.mainRun().trace().generation();
    if (!layers_.second || layers_.first != generation)
        layers_ = {generation, std::make_shared<NodeLayers>(*search, *graph)};
    return layers_.second->count() > 1 ? layers_.second : nullptr;
}

std::size_t Ui::shownLayer() const {
    const auto all = layers();
    if (!all) return 0;
    const Trace& trace = run().trace();
    if (const auto& chosen = view.chosenLayer;
        chosen && chosen->generation == trace.generation() && chosen->step == step())
        return std::min(chosen->layer, all->count() - 1);
    return all->layerAt(step() > 0 ? trace.takenAt(step()) : scene().start);
}

bool Ui::showsSquares() const {
    return std::ranges::all_of(bench.runs(), [](const Run& shown) {
        return worldOn(shown.grid().data(), shown.options()).hasSquares();
    });
}

void Ui::reveal(Cell cell) {
    view.selected = cell;
    if (const auto all = layers()) showLayer(all->layerAt(cell));
    const MapPoint center = mapView(focus())->centerOf(cell);
    if (view.visibleArea.contains(center) && view.camera.cellSize >= 3) return;
    view.camera.centerOn(center);
    view.camera.cellSize = std::max<double>(view.camera.cellSize, em() / 2);
}

ClosedScene Ui::open(Workbench& workbench, Scene opened, std::optional<UndoHistory> history) {
    ClosedScene closed = workbench.open(std::move(opened), std::move(history));
    resetView();
    return closed;
}

void Ui::resetView() {
    view.camera.fitted = true;
    view.replaySheet = Sheet::Findings;
    view.selected.reset();
    view.hovered.reset();
    view.focus = 0;
    view.message.clear();
    view.tab = scene().comparisons.empty() ? Tab::ThisStep : Tab::Compare;
    if (scene().listsQueries()) view.tab = Tab::Queries;
    view.selectedType.reset();
    view.asksForTiles = hasUnclearTiles(scene());
    view.sheet = view.asksForTiles ? Sheet::Inspector : Sheet::None;
    if (scene().lesson != nullptr) view.coloring = Coloring::State;
}

void Ui::apply(const Settings& settings) {
    post([this, settings](Workbench& workbench) {
        if (auto applied = workbench.apply(settings, focus()); !applied)
            view.showError(applied.error().message);
    });
}

} // namespace pathscope::detail
