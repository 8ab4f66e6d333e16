#include "app/window/menus.hpp"

#include "app/window/actions.hpp"
#include "app/window/modal.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"

namespace pathscope::app {

namespace {

void drawMenuItems(Session& session, std::string_view menu) {
    for (const Action& action : allActions()) {
        if (action.menu != menu) continue;
        const bool checked = action.isChecked && action.isChecked(session);
        const bool enabled = !action.isEnabled || action.isEnabled(session);
        if (session.ui().menuItem(action.label, action.keyNames, action.help, checked, enabled))
            action.run(session);
    }
}

void drawSceneItems(Session& session) {
    for (const BuiltInScene& scene : builtInScenes())
        if (session.ui().menuItem(scene.title, nullptr, scene.help))
            session.openBuiltIn(lowercase(scene.title));
}

} // namespace

float drawMenuBar(Session& session) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0.0F);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{Ui::em() / 2, std::round(Ui::em() / 2)});
    const bool visible = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar(2);
    if (!visible) return 0;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                        ImVec2{0.9F * Ui::em(), std::round(Ui::em() / 2)});
    for (const char* menu : {"File", "Edit", "Search", "View", "Scenes", "Lessons", "Help"}) {
        if (!session.ui().beginMenu(menu)) continue;
        drawMenuItems(session, menu);
        if (std::string_view(menu) == "Scenes") drawSceneItems(session);
        ImGui::EndMenu();
    }
    ImGui::PopStyleVar();
    const Box bar = Box::at(ImGui::GetWindowPos(), ImGui::GetWindowSize());
    ImGui::EndMainMenuBar();
    ImGui::GetBackgroundDrawList()->AddRectFilled({bar.min.x, bar.max.y}, bar.max + Point{0, 1},
                                                  session.ui().colors().backdrop);
    return bar.max.y + 1;
}

void drawKeyList(Ui& ui, bool opening) {
    drawModal(ui, "keys", "Keys", opening, 58, [&] {
        std::vector<std::pair<const char*, const char*>> keys;
        for (const Action& action : allActions())
            if (action.keyNames != nullptr && !isDigit(action.keyNames[0]))
                keys.emplace_back(action.label, action.keyNames);
        keys.emplace_back("Open a lesson", "1 to 9");
        constexpr std::size_t kColumns = 3;
        const std::size_t rows = (keys.size() + kColumns - 1) / kColumns;
        if (ImGui::BeginTable("keys", kColumns,
                              ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_SizingStretchSame)) {
            for (std::size_t place = 0; place < rows * kColumns; ++place) {
                ImGui::TableNextColumn();
                if (const std::size_t index = place % kColumns * rows + place / kColumns;
                    index < keys.size())
                    ui.figure(keys[index].first, keys[index].second);
            }
            ImGui::EndTable();
        }
        ui.paragraph("The wheel zooms at the pointer, and the right or middle button pans. Drag "
                     "the start and the goal with any tool.");
        if (ui.primaryButton("Close", "(Esc)", 6 * Ui::em())) ImGui::CloseCurrentPopup();
    });
}

} // namespace pathscope::app
