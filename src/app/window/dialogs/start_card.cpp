#include "app/window/dialogs/start_card.hpp"

#include "app/window/main_window.hpp"
#include "app/window/project/examples.hpp"

#include <GLFW/glfw3.h>

namespace pathscope::app {

namespace {

struct Offer {
    const char* title;
    const char* text;
    const char* button;
    const char* help;
    void (MainWindow::*act)();
    const char* example;
};

constexpr std::array<Offer, 4> kOffers = {{
    {"Learn A*", "Short lessons that you can also present.", "All lessons...", "The gallery. (F2)",
     &MainWindow::showGallery, "basics"},
    {"Open my level", "Tiled, LDtk, text, an image or a navmesh.", "Open...",
     "You can also drop a file on the window, or paste a map.", &MainWindow::askToOpen,
     kExampleLevel},
    {"Check my A*", "Get the smallest map that it gets wrong.", "Check mine...",
     "Three lines in your language.", &MainWindow::showCheck, kExampleAudit},
    {"Profile my game", "Which frames hitched, and what to change.", "Record mine...",
     "The recorder for your language. Give it your frame numbers.", &MainWindow::showRecorders,
     kExampleSession},
}};

} // namespace

bool StartCard::press(KeyPress press) {
    if (drawnIn_ != ImGui::GetFrameCount() - 1 ||
        (press.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0)
        return false;
    constexpr int kButtons = 2 * static_cast<int>(kOffers.size());
    const bool isShifted = (press.modifiers & GLFW_MOD_SHIFT) != 0;
    int by = 0;
    if (press.key == GLFW_KEY_TAB) by = isShifted ? -1 : 1;
    if (press.key == GLFW_KEY_DOWN && !isShifted) by = 2;
    if (press.key == GLFW_KEY_UP && !isShifted) by = -2;
    focus_ = (focus_ + kButtons + by) % kButtons;
    hasMoved_ = by != 0;
    isEntered_ = press.key == GLFW_KEY_ENTER || press.key == GLFW_KEY_KP_ENTER;
    return hasMoved_ || isEntered_;
}

bool StartCard::followKeys(const Ui& ui, int button) const {
    if (button != focus_) return false;
    ui.markFocus(hasMoved_);
    return isEntered_;
}

std::function<void(MainWindow&)> StartCard::draw(Ui& ui) {
    drawnIn_ = ImGui::GetFrameCount();
    std::function<void(MainWindow&)> chosen;
    ImGui::AlignTextToFramePadding();
    ui.text("Start here", ui.colors().text, ui.theme.fonts.bold);
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x -
                                                                     Ui::buttonWidth("Hide")));
    if (ui.button("Hide",
                  "Show the verdict on this search instead. Help brings the card back. (Esc)"))
        chosen = &MainWindow::hideStartCard;
    int button = 0;
    for (const Offer& offer : kOffers) {
        ImGui::PushID(offer.title);
        ui.card(ui.colors().goodText, [&] {
            {
                const Widgets::Tight tight;
                ui.paragraph(offer.title, ui.colors().goodText, ui.theme.fonts.bold);
            }
            ui.paragraph(offer.text);
            const bool triesExample =
                ui.toggle("Try an example",
                          "It is built in. (Tab chooses a button, and Enter presses it)", true);
            if (followKeys(ui, button++) || triesExample)
                chosen = [&offer](MainWindow& window) { window.openBuiltIn(offer.example); };
            ui.describe(concat(offer.title, "/Example"), nullptr);
            Ui::sameLineIfFits(Ui::buttonWidth(offer.button));
            const bool bringsOwn = ui.button(offer.button, offer.help);
            if (followKeys(ui, button++) || bringsOwn) chosen = offer.act;
            ui.describe(concat(offer.title, "/Mine"), nullptr);
        });
        ImGui::PopID();
    }
    hasMoved_ = isEntered_ = false;
    return chosen;
}

} // namespace pathscope::app
