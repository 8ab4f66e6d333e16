#include "pathscope/overlay/detail/imgui_compat.hpp"
#include "pathscope/overlay/detail/panels.hpp"

namespace pathscope::detail {

namespace {

void swatch(const Ui& ui, Color color, std::string_view meaning, bool filled = true) {
    const float em = Ui::em();
    ImGui::Dummy({em, em});
    const Box box = Box::ofLastItem();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (filled) list.AddRectFilled(box.min, box.max, color, em / 5);
    strokeRect(list, box.min, box.max, filled ? ui.colors().text.withAlpha(40) : color, em / 5,
               filled ? 1 : em / 8);
    ImGui::SameLine();
    ui.text(meaning);
}

void secondColumn() { ImGui::SameLine(7.6F * Ui::em()); }

} // namespace

void drawLegend(Ui& ui) {
    const Palette& colors = ui.colors();
    ui.heading("Legend");
    swatch(ui, colors.start, "Start");
    secondColumn();
    swatch(ui, colors.goal, "Goal");
    swatch(ui, colors.path, "Path");
    secondColumn();
    swatch(ui, colors.wall, "Wall");
    swatch(ui, colors.open, "Open");
    secondColumn();
    swatch(ui, colors.current, "Current", false);
    swatch(ui, colors.closed.at(0.6F), "Closed, lighter is later");
    swatch(ui, mix(colors.ground, colors.dearGround, 0.7F), "Costly");
    secondColumn();
    swatch(ui, mix(colors.ground, colors.cheapGround, 0.7F), "Cheap");
}

} // namespace pathscope::detail
