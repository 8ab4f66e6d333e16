#include "pathscope/overlay/detail/session/session_panels.hpp"

namespace pathscope::detail {

namespace {

std::string captionOf(const Ui& ui, const SessionProfile& profile, const SearchRow& row) {
    const std::string asker =
        row.agent != 0 ? unitText(askerOf(profile, row)) : askerOf(profile, row);
    const std::string effort = effortOf(row);
    std::string caption = concat(profile.hasFrames ? momentText(profile, row.frame)
                                                   : concat("Search ", *ui.scene().searchNumber),
                                 asker.empty() ? "" : ", ", asker, effort.empty() ? "" : ": ",
                                 effort, !row.waste ? "" : ". ", labelOf(row.waste), '.');
    if (row.wasPaused) caption += concat(' ', kPauseReason);
    if (row.hasEvents) return caption;
    caption += " Its answer was recorded, but not its steps.";
    if (!ui.scene().comparisons.empty())
        caption += " A has the recorded path. B is pathscope's own search of the same query.";
    return caption;
}

} // namespace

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
    if (!profile.hasFrames && profile.agents.empty() && row.hasEvents) return;
    ImGui::PushID("session");
    ui.card(ui.colors().goodText, [&] {
        if (ui.offersSession()) {
            if (ui.primaryButton("Back to the replay", "The frame and the unit that you left. (S)"))
                ui.view.session.isShown = true;
            Ui::sameLineIfFits(Ui::buttonWidth("Tune on the session"));
            if (ui.button(
                    "Tune on the session",
                    "Find the setting that does the least work over the game's own queries.")) {
                ui.view.showsTuning = ui.view.session.tunesOnQueries = true;
                ui.view.panels.inspector.isHidden = false;
                ui.startTuning();
            }
            Ui::sameLineIfFits(22 * Ui::em());
        }
        if (!row.hasEvents && ui.scene().comparisons.empty()) {
            if (ui.button("Rerun beside it",
                          "Run pathscope's own search in a second pane, with "
                          "the game's rules, and its H where the trace shows that."))
                ui.post([&ui](Workbench& bench) {
                    ui.addRerun(bench);
                    bench.playback().seek(kNever);
                });
            Ui::sameLineIfFits(22 * Ui::em());
        }
        ImGui::AlignTextToFramePadding();
        ui.paragraph(captionOf(ui, profile, row), ui.colors().text);
    });
    ImGui::PopID();
}

} // namespace pathscope::detail
