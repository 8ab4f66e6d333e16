#include "app/window/dialogs/start_card.hpp"

#include "app/window/project/examples.hpp"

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

std::function<void(MainWindow&)> drawStartCard(Ui& ui) {
    std::function<void(MainWindow&)> chosen;
    ImGui::AlignTextToFramePadding();
    ui.text("Start here", ui.colors().text, ui.theme.fonts.bold);
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x -
                                                                     Ui::buttonWidth("Hide")));
    if (ui.button("Hide",
                  "Show the verdict on this search instead. Help brings the card back. (Esc)"))
        chosen = &MainWindow::hideStartCard;
    for (const Offer& offer : kOffers) {
        ImGui::PushID(offer.title);
        ui.card(ui.colors().goodText, [&] {
            {
                const Widgets::Tight tight;
                ui.paragraph(offer.title, ui.colors().goodText, ui.theme.fonts.bold);
            }
            ui.paragraph(offer.text);
            if (ui.toggle("Try an example", "It is built in.", true))
                chosen = [&offer](MainWindow& window) { window.openBuiltIn(offer.example); };
            ui.describe(concat(offer.title, "/Example"), nullptr);
            Ui::sameLineIfFits(Ui::buttonWidth(offer.button));
            if (ui.button(offer.button, offer.help)) chosen = offer.act;
            ui.describe(concat(offer.title, "/Mine"), nullptr);
        });
        ImGui::PopID();
    }
    return chosen;
}

} // namespace pathscope::app
