#include "pathscope/overlay/detail/ui.hpp"

#include "pathscope/workbench/detail/lessons/lessons.hpp"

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

void Ui::stepForward() {
    const bool byNeighbor = view.showsPseudocode && view.stepsByNeighbor;
    if (const auto now = part(); now && byNeighbor && *now + 1 < partsOf(run(), step(), {}).size())
        return showPart(*now + 1);
    const Step before = bench.playback().cursor();
    bench.playback().step();
    view.substep.reset();
    if (byNeighbor && bench.playback().cursor() > before) showPart(0);
}

void Ui::stepBack() {
    const bool byNeighbor = view.showsPseudocode && view.stepsByNeighbor;
    if (const auto now = part(); byNeighbor && now.value_or(0) > 0) return showPart(*now - 1);
    bench.playback().back();
    view.substep.reset();
    if (byNeighbor) showPart(SIZE_MAX);
}

std::string Ui::lessonCaption() const {
    if (scene().lesson == nullptr) return {};
    std::vector<SearchResult> results;
    for (std::size_t index = 0; index < bench.runs().size(); ++index) {
        const Diagnosis* known = bench.diagnoses().diagnosis(index);
        if (known == nullptr) return "...";
        results.push_back(known->result);
    }
    return scene().lesson->caption(results);
}

void Ui::reveal(Cell cell) {
    view.selected = cell;
    if (view.visibleCells.contains(cell) && view.camera.cellSize >= 3) return;
    view.camera.centerOn(cell);
    view.camera.cellSize = std::max<double>(view.camera.cellSize, em() / 2);
}

void Ui::open(Scene opened) {
    bench.open(std::move(opened));
    resetView();
}

void Ui::resetView() {
    view.camera.fitted = true;
    view.selected.reset();
    view.hovered.reset();
    view.focus = 0;
    view.message.clear();
    view.tab = scene().comparisons.empty() ? Tab::ThisStep : Tab::Compare;
    if (!scene().queries.empty()) view.tab = Tab::Queries;
    if (scene().lesson != nullptr) view.coloring = Coloring::State;
}

void Ui::showRecording(const SharedRecording& search) {
    if (search->grid->width() != scene().grid.width() ||
        search->grid->height() != scene().grid.height())
        view.camera.fitted = true;
    view.selected.reset();
    view.hovered.reset();
    view.shownFault.reset();
    bench.showRecording(search);
}

void Ui::takeSearches(const std::vector<SharedRecording>& searches, std::uint64_t firstNumber) {
    const bool isRewound = !bench.playback().isAtEnd() && !bench.playback().isSeeking();
    if (!bench.searches().items().empty() && (isRewound || !scene().recording || view.selected))
        view.followsSearches = false;
    bench.searches().setSearches(searches, firstNumber);
    if (view.followsSearches && !searches.empty() && searches.back() != scene().recording)
        showRecording(searches.back());
}

void Ui::apply(const Settings& settings) {
    if (auto applied = bench.apply(settings, focus()); !applied)
        view.showError(applied.error().message);
}

} // namespace pathscope::detail
