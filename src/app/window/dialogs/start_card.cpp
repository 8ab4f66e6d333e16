#include "app/window/dialogs/start_card.hpp"

#include "app/window/project/examples.hpp"

namespace pathscope::app {

namespace {

struct Offer {
    const char* title;
    const char* text;
    const char* button;
    const char* help;
    void (Session::*act)();
    const char* example;
};

constexpr std::array<Offer, 4> kOffers = {{
    {"Learn A*", "Short lessons that you can also present.", "All lessons...", "The gallery. (F2)",
     &Session::showGallery, "basics"},
    {"Open my level", "Tiled, LDtk, text, an image or a navmesh.", "Open...",
     "You can also drop a file on the window, or paste a map.", &Session::askToOpen, kExampleLevel},
    {"Check my A*", "Record a search, and get its bug named.", "Record mine...",
     "The recorder for your language.", &Session::showRecorders, kExampleAudit},
    {"Profile my game", "Which frames hitched, and what to change.", "Record mine...",
     "The recorder for your language. Give it your frame numbers.", &Session::showRecorders,
     kExampleSession},
}};

} // namespace

std::function<void(Session&)> drawStartCard(Ui& ui) {
    std::function<void(Session&)> chosen;
    ImGui::AlignTextToFramePadding();
    ui.text("Start here", ui.colors().text, ui.theme.fonts.bold);
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x -
                                                                     Ui::buttonWidth("Hide")));
    if (ui.button("Hide",
                  "Show the verdict on this search instead. Help brings the card back. (Esc)"))
        chosen = &Session::hideStartCard;
    for (const Offer& offer : kOffers) {
        ImGui::PushID(offer.title);
        ui.card(ui.colors().goodText, [&] {
            {
                const Widgets::Tight tight;
                ui.paragraph(offer.title, ui.colors().goodText, ui.theme.fonts.bold);
            }
            ui.paragraph(offer.text);
            if (ui.toggle("Try an example", "It is built in.", true))
                chosen = [&offer](Session& session) { session.openBuiltIn(offer.example); };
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
