#include "pathscope/overlay/detail/panels/panels.hpp"

namespace pathscope::detail {

void drawSearchesPanel(Ui& ui) {
    const RecordedSearches& shelf = ui.bench.searches();
    ui.heading("Your searches");
    SharedRecording clicked;
    const float rows = toFloat(std::min<std::size_t>(shelf.items().size(), 7));
    if (ImGui::BeginChild("searches", {0, rows * ImGui::GetTextLineHeightWithSpacing()})) {
        ui.longList(shelf.items().size(), [&](std::size_t fromNewest) {
            const std::size_t index = shelf.items().size() - 1 - fromNewest;
            const auto& [search, number, audit] = shelf.items()[index];
            const bool isFaulty = audit && *audit && (*audit)->hasErrors();
            const std::string marks =
                concat(isFaulty ? "error" : "", index == shelf.slowest() && shelf.items().size() > 1
                                                    ? (isFaulty ? ", slowest" : "slowest")
                                                    : "");
            const std::string help = concat(
                search->start, " to ", search->goal, ": ", countOf(search->expansions, "expansion"),
                search->seconds ? concat(" in ", 1000 * *search->seconds, " ms") : "",
                search->hasEnded ? "" : ", not ended");
            const std::string title = concat(
                " #", number, "   ",
                search->name.empty() ? concat(search->start, " to ", search->goal) : search->name);
            if (ui.listRow(fitText(title, ImGui::GetContentRegionAvail().x - textSize(marks).x -
                                              Ui::em() / 2),
                           search == ui.scene().recording, help.c_str()))
                clicked = search;
            ImGui::SameLine(Ui::em());
            ui.rightAligned(marks, isFaulty ? ui.colors().warningText : ui.colors().dimText);
        });
    }
    ImGui::EndChild();
    if (clicked) ui.view.followsSearches = false;
    if (ui.checkbox("Show each new one",
                    "Open every search as it arrives, until you rewind or inspect one.",
                    ui.view.followsSearches) &&
        ui.view.followsSearches)
        clicked = shelf.items().back().search;
    if (clicked) ui.post([&ui, clicked](Workbench& bench) { ui.showRecording(bench, clicked); });
}

} // namespace pathscope::detail
