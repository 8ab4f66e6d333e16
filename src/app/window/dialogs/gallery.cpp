#include "app/window/dialogs/gallery.hpp"

#include "app/window/dialogs/modal.hpp"
#include "pathscope/overlay/detail/canvas/cell_shapes.hpp"
#include "pathscope/overlay/detail/canvas/graph_shapes.hpp"
#include "pathscope/overlay/detail/canvas/map_pen.hpp"
#include "pathscope/overlay/detail/canvas/map_view.hpp"
#include "pathscope/overlay/detail/canvas/marks.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"

namespace pathscope::app {

namespace {

void drawThumbnail(const Ui& ui, const Lesson& lesson, Box box) {
    const auto scene = makeBuiltIn(lesson.name);
    if (!scene) return;
    const Grid& grid = scene->grid;
    const SearchOptions options = scene->onMap(scene->options);
    Camera camera;
    const auto map = makeMapView({grid, options, scene->coordinates()});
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
    pen.endpoint(scene->start, ui.colors().start);
    pen.endpoint(scene->goal, ui.colors().goal);
}

} // namespace

const Lesson* drawGallery(Ui& ui, bool opening, int key) {
    const Lesson* chosen = nullptr;
    drawModal(ui, "gallery", "Lessons", opening, 72, [&] {
        constexpr std::size_t kColumns = 5;
        const float em = Ui::em();
        const Point size{
            (ImGui::GetContentRegionAvail().x - (kColumns - 1) * ImGui::GetStyle().ItemSpacing.x) /
                kColumns,
            std::clamp(ImGui::GetIO().DisplaySize.y / 4.2F, 5 * em, 10.5F * em)};
        for (std::size_t index = 0; index < lessons().size(); ++index) {
            const Lesson& lesson = lessons()[index];
            if (index % kColumns != 0) ImGui::SameLine();
            if (ImGui::Button(concat("##", index).c_str(), size) ||
                (index < 10 && key == '0' + static_cast<int>(index)))
                chosen = &lesson;
            ui.describe(concat("Lesson/", lesson.title), nullptr);
            const Box card = Box::ofLastItem();
            drawThumbnail(ui, lesson,
                          {card.min + Point{0, em / 4}, card.max - Point{0, 1.7F * em}});
            const std::string title = fitText(
                index < 10 ? concat(index, "  ", lesson.title) : lesson.title, size.x - em / 2);
            ImGui::GetWindowDrawList()->AddText(
                {std::round(card.center().x - textSize(title).x / 2),
                 std::round(card.max.y - 1.5F * em)},
                ui.colors().text, title.c_str());
        }
        if (ui.button("Close", "(Esc)", 6 * em) || chosen != nullptr) ImGui::CloseCurrentPopup();
    });
    return chosen;
}

} // namespace pathscope::app
