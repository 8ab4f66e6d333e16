#include "pathscope/overlay/detail/panels/panels.hpp"

namespace pathscope::detail {

namespace {

void drawEditsQuestion(Ui& ui) {
    ui.card(ui.colors().warningText, [&] {
        ui.paragraph("That search has its own map. Showing it discards your edits.");
        if (ui.button("Discard edits", "Show the search that you picked."))
            ui.showSearch(*ui.view.waitingSearch);
        Ui::sameLineIfFits(Ui::buttonWidth("Keep edits"));
        if (ui.button("Keep edits", "Stay with the map as you edited it."))
            ui.view.waitingSearch.reset();
    });
}

} // namespace

void drawSearchesPanel(Ui& ui) {
    const RecordedSearches& searches = ui.bench.searches();
    ui.heading("Your searches");

    const float rows = toFloat(std::min<std::size_t>(searches.items().size(), 7));
    if (ImGui::BeginChild("searches", {0, rows * ImGui::GetTextLineHeightWithSpacing()})) {
        ui.longList(searches.items().size(), [&](std::size_t fromNewest) {
            const std::size_t index = searches.items().size() - 1 - fromNewest;
            const auto& [search, number, audit] = searches.items()[index];
            const bool isFaulty = audit && *audit && (*audit)->hasErrors();
            const std::string marks = concat(
                isFaulty ? "error" : "", index == searches.slowest() && searches.items().size() > 1
                                             ? (isFaulty ? ", slowest" : "slowest")
                                             : "");
            const std::string help = concat(
                search->start, " to ", search->goal, ": ", countOf(search->expansions, "expansion"),
                search->seconds ? concat(" in ", 1000 * *search->seconds, " ms") : "",
                search->hasEnded() ? "" : ", not ended");
            const std::string title = concat(
                " #", number, "   ",
                search->name.empty() ? concat(search->start, " to ", search->goal) : search->name);
            if (ui.listRow(fitText(title, ImGui::GetContentRegionAvail().x - textSize(marks).x -
                                              Ui::em() / 2),
                           search == ui.scene().recording, help.c_str()))
                ui.pickSearch(search, false);
            ImGui::SameLine(Ui::em());
            ui.rightAligned(marks, isFaulty ? ui.colors().warningText : ui.colors().dimText);
        });
    }
    ImGui::EndChild();
    if (bool follows = ui.view.followsSearches; ui.checkbox(
            "Show each new one",
            "Open every search as it arrives, until you rewind, inspect or edit one.", follows)) {
        if (follows)
            ui.pickSearch(searches.items().back().search, true);
        else
            ui.view.followsSearches = false;
    }
    if (ui.view.waitingSearch) drawEditsQuestion(ui);
}

} // namespace pathscope::detail
