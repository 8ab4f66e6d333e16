#include "pathscope/overlay/detail/session/session_panels.hpp"

#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <cmath>

namespace pathscope::detail {

std::string millisecondsText(double milliseconds) {
    if (milliseconds >= 1000 && milliseconds < 1e15)
        return formatCount(static_cast<std::uint64_t>(std::llround(milliseconds))) + " ms";
    return formatNumber(milliseconds, milliseconds < 0.1 ? 3 : 2) + " ms";
}

std::optional<std::uint32_t> chosenRow(const Ui& ui, const SessionListing& listing) {
    const SessionSnapshot& snapshot = *listing.snapshot;
    if (const auto& number = ui.view.session.selected;
        number && *number >= snapshot.firstNumber &&
        *number - snapshot.firstNumber < snapshot.profile.rows.size())
        return static_cast<std::uint32_t>(*number - snapshot.firstNumber);
    return listing.rows.empty() ? std::nullopt : std::optional(listing.rows.front());
}

void placeAtRight(float width) {
    Ui::sameLineIfFits(width);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

void openSessionSearch(Ui& ui, const SharedSnapshot& snapshot, std::uint32_t position) {
    ui.view.session.selected = snapshot->firstNumber + position;
    ui.pickSearch(snapshot->firstNumber + position);
}

void drawEditsQuestion(Ui& ui) {
    if (!ui.view.waitingSearch) return;
    ui.card(ui.colors().warningText, [&] {
        ui.paragraph("That search has its own map. Showing it discards your edits.");
        if (ui.button("Discard edits", "Show the search that you picked."))
            ui.showSearch(*ui.view.waitingSearch);
        Ui::sameLineIfFits(Ui::buttonWidth("Keep edits"));
        if (ui.button("Keep edits", "Stay with the map as you edited it."))
            ui.view.waitingSearch.reset();
    });
}

void drawSessionBanner(Ui& ui) {
    const RecordedSearches& searches = ui.bench.searches();
    const auto position = searches.rowOf(ui.scene());
    if (!position || (searches.isLive() && ui.view.followsSearches)) return;
    const SessionProfile& profile = searches.snapshot()->profile;
    const SearchRow& row = profile.rows[*position];
    if (!profile.hasFrames && row.hasEvents) return;
    std::string asker = askerOf(profile, row);
    if (row.agent != 0 && parseInteger(asker)) asker = "agent " + asker;
    const std::string caption =
        concat(profile.hasFrames ? "Frame " + frameText(row.frame)
                                 : concat("Search ", *ui.scene().searchNumber),
               asker.empty() ? "" : ", ", asker, ": ", countOf(row.expansions, "expansion"),
               row.hasTime ? " in " + millisecondsText(row.milliseconds) : "",
               !row.waste ? "" : ". ", labelOf(row.waste), '.',
               row.hasEvents ? "" : " The game kept its answer, but not its steps.");
    ImGui::PushID("session");
    ui.card(ui.colors().goodText, [&] {
        if (ui.offersSession()) {
            if (ui.primaryButton("Back to the session",
                                 "The chart and the table, as you left them."))
                ui.view.session.isShown = true;
            Ui::sameLineIfFits(14 * Ui::em());
        }
        if (!row.hasEvents && ui.scene().comparisons.empty()) {
            if (ui.button("Rerun beside it",
                          "Run pathscope's own search in a second pane, with "
                          "the game's rules, and its H where the trace shows that."))
                ui.post([&view = ui.view, estimate = profile.estimate](Workbench& bench) {
                    if (auto added = bench.setComparisons({estimate}); !added)
                        view.showError(added.error().message);
                    bench.playback().seek(kNever);
                });
            Ui::sameLineIfFits(14 * Ui::em());
        }
        ImGui::AlignTextToFramePadding();
        ui.paragraph(caption, ui.colors().text);
    });
    ImGui::PopID();
}

} // namespace pathscope::detail
