#include "app/window/dialogs/gallery.hpp"

#include "app/window/dialogs/modal.hpp"
#include "pathscope/overlay/detail/canvas/cell_shapes.hpp"
#include "pathscope/overlay/detail/canvas/graph_shapes.hpp"
#include "pathscope/overlay/detail/canvas/map_pen.hpp"
#include "pathscope/overlay/detail/canvas/map_view.hpp"
#include "pathscope/overlay/detail/canvas/marks.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <utility>

namespace pathscope::app {

namespace {

void drawThumbnail(const Ui& ui, const Lesson& lesson, Box box) {
    const Scene scene = lesson.make();
    const Grid& grid = scene.grid;
    const SearchOptions options = scene.onMap(scene.options);
    Camera camera;
    const auto map = makeMapView({grid, options, scene.coordinates()});
    camera.fit(map->extent(), box.size(), Ui::em() / 2);
    const EdgeSketch edges(map, grid.data(), options);
    const MapPen pen{*ImGui::GetWindowDrawList(), camera.viewport(map, box), ui.theme,
                     0.7F * Ui::em(), &edges};
    const MapBox whole{{}, map->extent()};
    for (const Connection& edge : map->connectionsIn(whole, 2000))
        strokeSegment(pen.list, pen.viewport.centerOf(edge.from), pen.viewport.centerOf(edge.to),
                      kGraphEdgeColor, 1);
    for (const CellRect area : map->cellsIn(whole)) {
        pen.fill(area, mix(ui.colors().ground, ui.colors().closed.at(1), 0.3F));
        area.forEach([&](Cell cell) {
            if (grid.at(cell) != Terrain{})
                pen.fill(CellRect::around(cell),
                         grid.isFree(cell) ? ui.colors().cheapGround : ui.colors().wall);
        });
    }
    drawEdges(pen);
    pen.endpoint(scene.start, ui.colors().start);
    pen.endpoint(scene.goal, ui.colors().goal);
}

/// Draws a lesson's picture and title on the last item.
void drawLessonTile(const Ui& ui, std::size_t index) {
    const Lesson& lesson = lessons()[index];
    const Box tile = Box::ofLastItem();
    const float em = Ui::em();
    const std::string title =
        wrapText(index < 10 ? concat(index, "  ", lesson.title) : lesson.title, tile.size().x - em);
    const Point size = ImGui::CalcTextSize(title.c_str());
    const float top = std::round(tile.max.y - size.y - em / 2);
    drawThumbnail(ui, lesson, {tile.min + Point{0, em / 4}, {tile.max.x, top}});
    ImGui::GetWindowDrawList()->AddText({std::round(tile.center().x - size.x / 2), top},
                                        ui.colors().text, title.c_str());
}

std::size_t lessonAfterKey(std::size_t from, int key, std::size_t columns) {
    const std::size_t count = lessons().size();
    switch (key) {
    case GLFW_KEY_TAB:
    case GLFW_KEY_RIGHT: return (from + 1) % count;
    case GLFW_KEY_LEFT: return (from + count - 1) % count;
    case GLFW_KEY_DOWN: return std::min(from + columns, count - 1);
    case GLFW_KEY_UP: return from < columns ? from : from - columns;
    case GLFW_KEY_HOME: return 0;
    case GLFW_KEY_END: return count - 1;
    default: return from;
    }
}

} // namespace

const Lesson* Gallery::drawLessons(Ui& ui, int key) {
    const float em = Ui::em();
    const float room = Ui::roomLeft();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const auto columns = static_cast<std::size_t>(std::clamp(room / (9 * em), 2.0F, 5.0F));
    const Point size{
        (room + gap) / toFloat(columns) - gap,
        std::clamp(ImGui::GetIO().DisplaySize.y / 4.2F, 5 * em, (columns > 2 ? 10.5F : 8) * em)};
    const std::size_t before = std::exchange(focus_, lessonAfterKey(focus_, key, columns));
    const bool isEntered =
        key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER || key == GLFW_KEY_SPACE;
    const Lesson* chosen = isEntered ? &lessons()[focus_] : nullptr;
    for (std::size_t index = 0; index < lessons().size(); ++index) {
        if (index % columns != 0) ImGui::SameLine();
        if (ImGui::Button(concat("##", index).c_str(), size) ||
            (index < 10 && key == '0' + static_cast<int>(index)))
            chosen = &lessons()[index];
        ui.describe(concat("Lesson/", lessons()[index].title), nullptr);
        if (ImGui::IsItemVisible()) drawLessonTile(ui, index);
        if (index == focus_) ui.markFocus(focus_ != before);
    }
    return chosen;
}

const Lesson* Gallery::draw(Ui& ui, int key) {
    const bool opening = std::exchange(opening_, false);
    if (opening) focus_ = 0;
    const Lesson* chosen = nullptr;
    drawModal(ui, "gallery", "Lessons", opening, 72, [&] {
        // The key that opened the gallery chooses nothing in it.
        chosen = drawLessons(ui, opening ? 0 : key);
        if (chosen != nullptr) ImGui::CloseCurrentPopup();
        if (ui.isCompact()) return;
        if (ui.button("Close", "(Esc)", 6 * Ui::em())) ImGui::CloseCurrentPopup();
        ImGui::SameLine();
        ui.rightAligned("The arrow keys choose, and Enter opens.", ui.colors().dimText);
    });
    return chosen;
}

} // namespace pathscope::app
