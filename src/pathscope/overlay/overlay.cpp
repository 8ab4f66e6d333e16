#include "pathscope/overlay/overlay.hpp"

#include "pathscope/grid/graph.hpp"
#include "pathscope/overlay/detail/canvas/marks.hpp"
#include "pathscope/overlay/detail/overlay_parts.hpp"
#include "pathscope/overlay/detail/session/unit_marks.hpp"
#include "pathscope/overlay/detail/widgets/scoped_style.hpp"
#include "pathscope/search/detail/spaces/space_regions.hpp"
#include "pathscope/workbench/detail/session/game_searches.hpp"

namespace pathscope {

Overlay::Parts::Parts() {
    view.ui().hasUnsavedEdits = [this] {
        const std::uint64_t map = bench.revision().map;
        return map != bench.history().openedAt() && map != gameRevision;
    };
}

void Overlay::Parts::update() {
    view.applyCommands();
    settleWaitingCells();
    view.update(ImGui::GetIO().DeltaTime);
}

void Overlay::Parts::setCell(Cell cell, Terrain terrain) {
    const bool wasEdited = view.ui().hasUnsavedEdits();
    bench.paint({detail::CellRect::around(bench.scene().coordinates().toGrid(cell))}, terrain,
                false);
    if (!wasEdited) gameRevision = bench.revision().map;
}

void Overlay::Parts::settleWaitingCells() {
    const detail::SharedRecording shown = bench.scene().recording;
    if (std::exchange(waitingBehind, shown) == shown) return;
    const auto cells = std::exchange(waitingCells, {});
    if (shown) return;
    for (const auto& [cell, terrain] : cells) setCell({cell.first, cell.second}, terrain);
}

Overlay::Overlay() : parts_(std::make_unique<Parts>()) {}
Overlay::Overlay(Grid grid, const SearchOptions& options) : Overlay() {
    setGrid(std::move(grid), options);
}
Overlay::Overlay(Overlay&& other) noexcept = default;
Overlay& Overlay::operator=(Overlay&& other) noexcept = default;
Overlay::~Overlay() = default;

void Overlay::setGrid(Grid grid, const SearchOptions& options) {
    detail::Scene scene;
    const detail::Query query = detail::suggestQuery(grid, options);
    scene.grid = std::move(grid);
    scene.options = options;
    scene.offset = options.offset;
    scene.start = query.start;
    scene.goal = query.goal;
    parts_->view.ui().applyCommands(parts_->bench);
    parts_->waitingCells.clear();
    parts_->view.ui().open(parts_->bench, std::move(scene));
}

void Overlay::setCell(Cell cell, Terrain terrain) {
    parts_->settleWaitingCells();
    if (parts_->bench.scene().recording) {
        parts_->waitingCells[{cell.x, cell.y}] = terrain;
        return;
    }
    parts_->setCell(cell, terrain);
    parts_->bench.endGesture();
}

void Overlay::setQuery(Cell start, Cell goal) {
    detail::Workbench& bench = parts_->bench;
    const Coordinates coordinates = bench.scene().coordinates();
    const detail::Revision before = bench.revision();
    bench.setQuery({coordinates.toGrid(start), coordinates.toGrid(goal)});
    parts_->settleWaitingCells();
    // A host may repeat one query in every frame, while the user rewinds it.
    if (bench.revision() != before || bench.playback().length() == 0) bench.playback().finish();
}

bool Overlay::setQuery(NodeName start, NodeName goal) {
    const Graph* graph = parts_->bench.scene().grid.graph();
    const auto from = graph != nullptr ? graph->find(start.id()) : std::nullopt;
    const auto to = graph != nullptr ? graph->find(goal.id()) : std::nullopt;
    if (from && to) setQuery(*from, *to);
    return from && to;
}

void Overlay::watchLog(std::shared_ptr<detail::RecorderLog> log) {
    if (parts_->log == log) return;
    parts_->log = std::move(log);
    detail::RecordedSearches& searches = parts_->bench.searches();
    searches.close();
    searches.title = "The game";
    parts_->view.ui().view.session = {};
    parts_->view.ui().view.session.isUntouched = true;
    if (parts_->log) searches.open(std::make_unique<detail::GameSearches>(parts_->log));
}

void Overlay::setRenderer(std::unique_ptr<detail::CellRenderer> renderer) {
    parts_->renderer = std::move(renderer);
}

void Overlay::draw(const char* title, bool* isOpen) {
    if (isOpen != nullptr && !*isOpen) return;
    const detail::ScopedStyle style(parts_->view.ui().colors());
    const detail::Point screen = ImGui::GetIO().DisplaySize;
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowSize(
        {std::min(84 * em, 0.9F * screen.x), std::min(48 * em, 0.85F * screen.y)},
        ImGuiCond_FirstUseEver);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{0, 0});
    // The address tells apart two overlays with one title.
    const bool isShown = ImGui::Begin(
        detail::concat(title, "###pathscope", reinterpret_cast<std::uintptr_t>(parts_.get()))
            .c_str(),
        isOpen,
        ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse |
            ImGuiWindowFlags_NoSavedSettings);
    ImGui::PopStyleVar();
    if (isShown) drawContents();
    ImGui::End();
}

void Overlay::drawContents() {
    parts_->update();
    parts_->drawnIn = ImGui::GetFrameCount();
    const detail::Box area =
        detail::Box::at(ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail());
    parts_->view.ui().beginFrame(area.size());
    const detail::ScopedStyle style(parts_->view.ui().colors(), parts_->view.ui().isCompact());
    ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max, parts_->view.ui().colors().panel);
    ImGui::PushID(parts_.get());
    parts_->view.draw(*parts_->renderer);
    ImGui::PopID();
}

void Overlay::drawOver(const CellToScreen& toScreen, ImDrawList* list) {
    // The window resumes the search while it is shown, before or after this call.
    if (parts_->drawnIn < ImGui::GetFrameCount() - 1) parts_->update();
    ImDrawList& target = list != nullptr ? *list : *ImGui::GetBackgroundDrawList();
    detail::drawWorldMarks(parts_->view.ui(), target, toScreen);
    detail::drawFindingsOver(parts_->view.ui(), target, toScreen);
}

} // namespace pathscope
