#include "app/window/actions/menus.hpp"

#include "app/window/dialogs/modal.hpp"

namespace pathscope::app {

namespace {

constexpr std::array<std::pair<Menu, const char*>, 8> kMenus = {{{Menu::File, "File"},
                                                                 {Menu::Edit, "Edit"},
                                                                 {Menu::Search, "Search"},
                                                                 {Menu::Replay, "Replay"},
                                                                 {Menu::View, "View"},
                                                                 {Menu::Scenes, "Scenes"},
                                                                 {Menu::Lessons, "Lessons"},
                                                                 {Menu::Help, "Help"}}};

bool hasItems(const MainWindow& window, Menu menu) {
    return std::ranges::any_of(allActions(), [&](const Action& action) {
        return action.menu == menu && action.appliesTo(window);
    });
}

/// Returns the item that was clicked, or null.
const Action* drawMenuItems(Ui& ui, const MainWindow& window, Menu menu) {
    const Action* chosen = nullptr;
    for (const Action& action : allActions()) {
        if (action.menu != menu || !action.appliesTo(window)) continue;
        const bool checked = action.isChecked && action.isChecked(window);
        const bool enabled = !action.isEnabled || action.isEnabled(window);
        if (ui.menuItem(action.label, action.keyNamesIn(window).c_str(), action.help, checked,
                        enabled))
            chosen = &action;
    }
    return chosen;
}

/// The lessons' digits share one line of the list of keys.
bool opensALesson(const Action& action) {
    return action.menu == Menu::Lessons && std::ranges::any_of(action.keys, [](KeyPress press) {
               return press.key >= GLFW_KEY_0 && press.key <= GLFW_KEY_9;
           });
}

} // namespace

MenuBar drawMenuBar(Ui& ui, const MainWindow& window) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0.0F);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{Ui::em() / 2, std::round(Ui::em() / 2)});
    const bool visible = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar(2);
    if (!visible) return {};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                        ImVec2{0.9F * Ui::em(), std::round(Ui::em() / 2)});
    const Action* chosen = nullptr;
    for (const auto& [menu, title] : kMenus) {
        if (!hasItems(window, menu) || !ui.beginMenu(title)) continue;
        if (const Action* clicked = drawMenuItems(ui, window, menu)) chosen = clicked;
        if (isKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
        ImGui::EndMenu();
    }
    ImGui::PopStyleVar();
    const Box bar = Box::at(ImGui::GetWindowPos(), ImGui::GetWindowSize());
    ImGui::EndMainMenuBar();
    ImGui::GetBackgroundDrawList()->AddRectFilled({bar.min.x, bar.max.y}, bar.max + Point{0, 1},
                                                  ui.colors().backdrop);
    return {bar.max.y + 1, chosen};
}

const Action* drawMenuDialog(Ui& ui, const MainWindow& window, bool opening) {
    const Action* chosen = nullptr;
    drawModal(ui, "menu", "pathscope", opening, 22, [&] {
        ImGuiStorage& storage = *ImGui::GetStateStorage();
        const ImGuiID key = ImGui::GetID("shown");
        const auto shown = static_cast<Menu>(storage.GetInt(key, static_cast<int>(Menu::File)));
        const float height = std::max(Ui::em(), 0.95F * ImGui::GetIO().DisplaySize.y -
                                                    ImGui::GetCursorPosY() - Ui::em());
        ImGui::BeginChild("titles", {5 * Ui::em(), height});
        for (const auto& [menu, title] : kMenus) {
            if (!hasItems(window, menu)) continue;
            if (ui.toggle(title, nullptr, menu == shown, Ui::roomLeft()))
                storage.SetInt(key, static_cast<int>(menu));
            ui.describe(concat("Menu/", title), nullptr);
        }
        ImGui::EndChild();
        ImGui::SameLine(0, 0);
        ImGui::PushID(static_cast<int>(shown));
        if (beginPaddedChild("items", {0, height})) chosen = drawMenuItems(ui, window, shown);
        ImGui::EndChild();
        ImGui::PopID();
        if (chosen != nullptr) ImGui::CloseCurrentPopup();
    });
    return chosen;
}

void drawKeyList(Ui& ui, const MainWindow& window, bool opening) {
    drawModal(ui, "keys", "Keys", opening, 58, [&] {
        // The replay shares most of its keys with the debugger, and those are listed once.
        using Key = std::pair<std::string_view, std::string>;
        std::vector<Key> keys;
        for (const Action& action : allActions())
            if (std::string names = action.keyNamesIn(window);
                !names.empty() && !opensALesson(action) &&
                std::ranges::count(keys, std::string_view(action.label), &Key::first) == 0)
                keys.emplace_back(action.label, std::move(names));
        keys.emplace_back("Open a lesson", "0 to 9");
        const auto columns =
            static_cast<std::size_t>(std::clamp(Ui::roomLeft() / (17 * Ui::em()), 1.0F, 3.0F));
        const std::size_t rows = (keys.size() + columns - 1) / columns;
        if (ImGui::BeginTable("keys", static_cast<int>(columns),
                              ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_SizingStretchSame)) {
            for (std::size_t place = 0; place < rows * columns; ++place) {
                ImGui::TableNextColumn();
                if (const std::size_t index = place % columns * rows + place / columns;
                    index < keys.size())
                    ui.figure(keys[index].first, keys[index].second);
            }
            ImGui::EndTable();
        }
        ui.paragraph("The wheel zooms at the pointer, and the right or middle button pans. Drag "
                     "the start and the goal with any tool but Edges.");
        if (ui.primaryButton("Close", "(Esc)", 6 * Ui::em())) ImGui::CloseCurrentPopup();
    });
}

} // namespace pathscope::app
