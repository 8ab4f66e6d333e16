#include "pathscope/overlay/detail/canvas.hpp"

#include "pathscope/overlay/detail/cell_labels.hpp"

namespace pathscope::detail {

namespace {

/// The path to the current cell is cut to this many, since it is traced anew in every frame.
constexpr std::size_t kLongestLivePath = 4000;

int levelFor(const CellPicture& picture, double cellSize, double smallestTexel) {
    int level = 0;
    while (level < picture.topLevel() && std::ldexp(cellSize, level) < smallestTexel) ++level;
    return level;
}

void drawMarks(const Ui& ui, const Run& run, const MapPen& pen, const CellPainter& painter,
               const Shading& shading) {
    const Scene& scene = ui.scene();
    const Trace& trace = run.trace();
    const Step step = painter.step();
    const bool showsResult = run.hasEnded() && ui.bench.playback().cursor() >= run.steps();
    const Path live = !showsResult && step > 0
                          ? trace.pathTo(trace.takenAt(step), step, kLongestLivePath)
                          : Path{};
    const Path& path = showsResult ? run.result().path : live;

    pen.path(path, ui.colors().path);
    pen.endpoint(scene.start, ui.colors().start);
    pen.endpoint(scene.goal, ui.colors().goal);
    drawCellLabels(ui, pen, painter, shading, path);
    pen.letter(scene.start, "S");
    pen.letter(scene.goal, "G");
    if (!showsResult && step > 0) pen.outline(trace.takenAt(step), ui.colors().current);
    if (ui.view.hovered && pen.cellSize() >= 4)
        pen.outline(*ui.view.hovered, ui.colors().current.withAlpha(110));
}

} // namespace

void Canvas::draw(Ui& ui, CellRenderer& renderer) {
    const Grid& grid = ui.scene().grid;
    Camera& camera = ui.view.camera;
    if (std::exchange(sceneNumber_, ui.bench.sceneNumber()) != sceneNumber_) camera.fitted = true;
    const Point room = ImGui::GetContentRegionAvail();
    const Box box =
        Box::at(ImGui::GetCursorScreenPos(), {std::max(room.x, 1.0F), std::max(room.y, 1.0F)});

    ui.view.hovered.reset();
    ImGui::InvisibleButton("map", box.size(),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    input_.handle(ui, camera.viewport(box));
    if (camera.fitted) camera.fit(grid.width(), grid.height(), box.size(), Ui::em());
    camera.x = std::clamp<double>(camera.x, 0, grid.width());
    camera.y = std::clamp<double>(camera.y, 0, grid.height());
    // The searches resume between the input and the drawing, so that an edit shows in its own
    // frame.
    ui.bench.advance(ImGui::GetIO().DeltaTime);

    upToDate_ = true;
    panes_[0].viewport = camera.viewport(box);
    drawPane(ui, renderer, 0);
    if (ui.probe != nullptr)
        ui.probe->controls["Map"] = viewport().boxOf({{0, 0}, {grid.width(), grid.height()}});
}

void Canvas::drawPane(Ui& ui, CellRenderer& renderer, std::size_t index) {
    auto& [picture, viewport] = panes_[index];
    const Run& run = ui.bench.runs()[index];
    const CellPainter painter(ui.bench, run, ui.colors());
    picture.update(ui.bench, painter, ui.colors().ground);

    const int level =
        levelFor(picture, viewport.cellSize, renderer.smallestTexel(viewport.box.size()));
    // Filtering reads one texel past the edge of the pane.
    const Cell margin{1 << level, 1 << level};
    const CellRect visible = viewport.visibleCells();
    const CellRect tiles = picture.tilesOver(level, {visible.min - margin, visible.end + margin});
    picture.refresh(level, tiles, painter, Deadline::in(std::chrono::milliseconds(20)));
    upToDate_ = upToDate_ && picture.isUpToDate();

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(viewport.box.min, viewport.box.max, true);
    const Shading shading = painter.shading();
    renderer.draw(list, {index, picture, level, tiles, viewport, shading, ui.colors().backdrop});
    drawMarks(ui, run, {list, viewport, ui.theme, Ui::em()}, painter, shading);
    list.PopClipRect();
}

} // namespace pathscope::detail
