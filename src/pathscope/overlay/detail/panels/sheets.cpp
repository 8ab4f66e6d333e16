#include "pathscope/overlay/detail/panels/sheets.hpp"

#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

#include <algorithm>
#include <cmath>

namespace pathscope::detail {

float columnWidth(const Ui& ui, Box whole) {
    return ui.shape() == ScreenShape::Sideways ? std::round(19.5F * Ui::em()) : whole.size().x;
}

CompactParts splitCompactScreen(const Ui& ui, Box whole, int dockRows,
                                std::optional<float> bodyHeight) {
    const auto heightOf = [](int rows) {
        return toFloat(rows) * ImGui::GetFrameHeightWithSpacing() + ImGui::GetStyle().ItemSpacing.y;
    };
    const float left = whole.max.x - columnWidth(ui, whole);
    const auto between = [&](float top, float bottom) {
        return Box{{left, top}, {whole.max.x, bottom}};
    };
    const bool isSideways = ui.shape() == ScreenShape::Sideways;
    const float barEnd = whole.min.y + (isSideways && !bodyHeight ? 0 : heightOf(1));
    const float dockTop = std::max(barEnd, whole.max.y - heightOf(dockRows));
    const float mostForBody = std::round(0.58F * (dockTop - barEnd));
    const float bodyTop =
        isSideways ? barEnd : dockTop - std::min(bodyHeight.value_or(mostForBody), mostForBody);
    return {between(whole.min.y, barEnd),
            isSideways ? Box{whole.min, {left, whole.max.y}} : between(barEnd, bodyTop),
            between(bodyTop, dockTop), between(dockTop, whole.max.y)};
}

void drawSheetTabs(Ui& ui, Sheet& shown, std::initializer_list<SheetTab> tabs) {
    const float width = Ui::shareOfRow(static_cast<int>(tabs.size()) + 1);
    const auto drawTab = [&](const SheetTab& tab) {
        const bool isShown = shown == tab.sheet;
        ImGui::PushStyleColor(ImGuiCol_Button, Color{});
        ImGui::PushStyleColor(ImGuiCol_Text, isShown ? ui.colors().goodText : ui.colors().text);
        if (ImGui::Button(tab.label, {width, 0})) shown = isShown ? Sheet::None : tab.sheet;
        ImGui::PopStyleColor(2);
        ui.describe(concat("Sheet/", tab.label), tab.help);
        if (!isShown) return;
        const Box box = Box::ofLastItem();
        ImGui::GetWindowDrawList()->AddRectFilled({box.min.x + Ui::em(), box.max.y - Ui::em() / 6},
                                                  {box.max.x - Ui::em(), box.max.y},
                                                  ui.colors().accent, Ui::em() / 12);
    };
    ImGui::PushID("sheets");
    drawTab({Sheet::None, "Map", "Give the map all the room."});
    for (const SheetTab& tab : tabs) {
        ImGui::SameLine();
        drawTab(tab);
    }
    ImGui::PopID();
}

void drawMenuButton(Ui& ui) {
    if (!ui.openMenu) return;
    const float side = ImGui::GetFrameHeight();
    if (ImGui::Button("##menu", {side, side})) ui.openMenu();
    ui.describe("Menu", "Files, links, lessons and the rest.");
    const Point center = Box::ofLastItem().center();
    for (const float line : {-1.0F, 0.0F, 1.0F}) {
        const Point corner{std::round(center.x - Ui::em() / 2),
                           std::round(center.y - Ui::em() / 18 + line * std::round(Ui::em() / 3))};
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner, corner + Point{Ui::em(), std::round(Ui::em() / 9)}, ui.colors().text);
    }
    ImGui::SameLine();
}

void drawBarTitle(Ui& ui, std::string_view detail, float buttonWidth) {
    const Point corner = ImGui::GetCursorScreenPos();
    const float room = std::max(1.0F, Ui::roomLeft() - buttonWidth);
    ImGui::Dummy({room, 0});
    const auto line = [&](std::string_view text, float top, Color color, ImFont* font) {
        const Point at = corner + Point{std::round(Ui::em() / 4), std::round(top * Ui::em())};
        pushFont(font);
        ImGui::GetWindowDrawList()->AddText(at, color, fitText(text, room - Ui::em() / 2).c_str());
        ImGui::PopFont();
        ui.record(text);
    };
    line(ui.scene().name, 0.25F, ui.colors().text, ui.theme.fonts.bold);
    line(detail, 1.35F, ui.colors().dimText, ui.theme.fonts.heading);
    ImGui::SameLine(0, 0);
}

} // namespace pathscope::detail
