#include "pathscope/overlay/detail/panels/panels.hpp"

namespace pathscope::detail {

namespace {

/// Lists the causes over all the searches. Picking one shows the smallest search that has it.
void drawCauses(Ui& ui) {
    const auto& causes = ui.bench.searches().causes();
    if (causes.empty() || ui.bench.searches().items().size() < 2) return;
    ui.heading("Causes in all searches");
    for (const AuditSummary::Item& item : causes) {
        const std::string count = formatCount(item.searches);
        const std::string help = concat(item.finding.headline, ", in ", count,
                                        " of the searches. Shows the smallest of them.");
        ImGui::PushID(static_cast<int>(&item - causes.data()));
        if (ui.listRow(fitText(item.finding.headline,
                               ImGui::GetContentRegionAvail().x - textSize(count).x - Ui::em() / 2),
                       false, help.c_str()))
            ui.pickSearch(item.smallest, false);
        ImGui::SameLine(Ui::em());
        ui.rightAligned(count, item.finding.severity == Severity::Error ? ui.colors().warningText
                                                                        : ui.colors().dimText);
        ImGui::PopID();
    }
}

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

void drawRecordedSearch(Ui& ui, std::size_t index) {
    const RecordedSearches& searches = ui.bench.searches();
    const auto& [search, number, audit, learnedAs] = searches.items()[index];
    const bool isFaulty = audit && *audit && (*audit)->hasErrors();
    const std::string marks =
        concat(isFaulty ? "error" : "", index == searches.slowest() && searches.items().size() > 1
                                            ? (isFaulty ? ", slowest" : "slowest")
                                            : "");
    const std::string help =
        concat(search->names().ofUser(search->start), " to ", search->names().ofUser(search->goal),
               ": ", countOf(search->expansions, "expansion"),
               search->seconds ? concat(" in ", 1000 * *search->seconds, " ms") : "",
               search->hasEnded() ? "" : ", not ended");
    const std::string title =
        concat(" #", number, "   ",
               search->name.empty() ? concat(search->names().ofUser(search->start), " to ",
                                             search->names().ofUser(search->goal))
                                    : search->name);
    if (ui.listRow(
            fitText(title, ImGui::GetContentRegionAvail().x - textSize(marks).x - Ui::em() / 2),
            search == ui.scene().recording, help.c_str()))
        ui.pickSearch(search, false);
    ImGui::SameLine(Ui::em());
    ui.rightAligned(marks, isFaulty ? ui.colors().warningText : ui.colors().dimText);
}

} // namespace

void drawSearchesPanel(Ui& ui) {
    const RecordedSearches& searches = ui.bench.searches();
    ui.heading("Your searches");

    const float rows = toFloat(std::min<std::size_t>(searches.items().size(), 7));
    if (ImGui::BeginChild("searches", {0, rows * ImGui::GetTextLineHeightWithSpacing()})) {
        const auto shown = std::ranges::find(searches.items(), ui.scene().recording,
                                             &RecordedSearches::Item::search);
        const auto shownRow =
            shown == searches.items().end()
                ? std::nullopt
                : std::optional(static_cast<std::size_t>(searches.items().end() - shown - 1));
        ui.longList(
            searches.items().size(),
            [&](std::size_t fromNewest) {
                drawRecordedSearch(ui, searches.items().size() - 1 - fromNewest);
            },
            shownRow);
    }
    ImGui::EndChild();
    if (bool follows = ui.view.followsSearches;
        !ui.bench.session().isStreamed() &&
        ui.checkbox("Show each new one",
                    "Open every search as it arrives, until you rewind, inspect or edit one.",
                    follows)) {
        if (follows)
            ui.pickSearch(searches.items().back().search, true);
        else
            ui.view.followsSearches = false;
    }
    if (ui.view.waitingSearch) drawEditsQuestion(ui);
    drawCauses(ui);
}

} // namespace pathscope::detail
