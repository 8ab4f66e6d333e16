#include "pathscope/overlay/detail/session/session_panels.hpp"

#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <cmath>

namespace pathscope::detail {

namespace {

/// Opens pathscope's own search in place of one that was kept without its events. Returns whether
/// it has the game's H.
bool showRerun(Workbench& bench, FetchedSearch& fetched) {
    Scene& scene = fetched.scene;
    scene.name = "Rerun: " + fetched.title;
    scene.options.formulaReader = bench.scene().options.formulaReader;
    const auto fitted = withSettings(scene.options, fetched.estimate);
    if (fitted) scene.options = *fitted;
    bench.open(std::move(scene));
    bench.playback().seek(kNever);
    bench.playback().pursue(Deadline::in({}));
    return fitted && !fetched.estimate.empty();
}

void showFetched(Ui& ui, Workbench& bench, FetchedSearch fetched) {
    const SharedRecording recording = fetched.scene.recording;
    const SearchRow& row = fetched.row;
    std::string caption = concat(fetched.title, ": ", countOf(row.expansions, "expansion"),
                                 row.hasTime ? " in " + millisecondsText(row.milliseconds) : "",
                                 row.waste == Waste::None ? "" : ". ", labelOf(row.waste), '.');
    if (recording) {
        bench.showRecording(recording);
    } else {
        const bool hasEstimate = showRerun(bench, fetched);
        caption = concat("Rerun. ", caption,
                         " The game kept only its summary, so this is pathscope's own search, with "
                         "the game's rules",
                         hasEstimate ? " and H." : ". The game's H is not known.");
    }
    if (bench.session().isStreamed())
        bench.searches().setSearches(
            recording ? std::vector{recording} : std::vector<SharedRecording>(), fetched.number);
    ViewState& view = ui.view;
    view.camera.fitted = true;
    view.selected.reset();
    view.hovered.reset();
    view.shownFinding.reset();
    view.followsSearches = false;
    view.session.isShown = false;
    view.session.opened = {bench.history().openedAt(), fetched.number, std::move(caption),
                           !recording};
    ui.applyCommands(bench);
}

void fetchLater(Ui& ui, const SharedSnapshot& snapshot, std::uint32_t position) {
    ui.post([snapshot, position](Workbench& bench) { bench.session().fetch(snapshot, position); });
}

} // namespace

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
    ui.post([&ui, snapshot, position](Workbench& /*bench*/) {
        if (!ui.hasUnsavedEdits())
            fetchLater(ui, snapshot, position);
        else if (ui.askAboutEdits)
            ui.askAboutEdits([&ui, snapshot, position] { fetchLater(ui, snapshot, position); });
        else
            ui.view.session.waiting = {snapshot, position};
    });
}

void updateSession(Ui& ui, Workbench& bench) {
    const SessionState& state = ui.view.session;
    PlaySession& session = bench.session();
    session.update({state.list, ui.view.frameBudget, ui.showsSession(), state.isHeld},
                   bench.searches());
    if (auto [message, isError] = session.takeMessage(); isError)
        ui.view.showError(std::move(message));
    else if (!message.empty())
        ui.view.showNote(std::move(message));
    auto fetched = session.takeFetched();
    if (!fetched) return;
    if (*fetched)
        showFetched(ui, bench, *std::move(*fetched));
    else
        ui.view.showError(fetched->error().message);
}

void drawSessionEditsQuestion(Ui& ui) {
    auto& waiting = ui.view.session.waiting;
    if (!waiting) return;
    ui.card(ui.colors().warningText, [&] {
        ui.paragraph("That search has its own map. Opening it discards your edits.");
        const bool discards = ui.button("Discard edits", "Open the search that you picked.");
        if (discards) fetchLater(ui, waiting->first, waiting->second);
        Ui::sameLineIfFits(Ui::buttonWidth("Keep edits"));
        if (ui.button("Keep edits", "Stay with the map as you edited it.") || discards)
            waiting.reset();
    });
}

void drawSessionBanner(Ui& ui) {
    SessionState& state = ui.view.session;
    if (!state.opened || !ui.offersSession()) return;
    const Color color = state.opened->isRerun ? ui.colors().warningText : ui.colors().goodText;
    ImGui::PushID("session");
    ui.card(color, [&] {
        if (ui.primaryButton("Back to the session", "The chart and the table, as you left them."))
            state.isShown = true;
        Ui::sameLineIfFits(14 * Ui::em());
        ImGui::AlignTextToFramePadding();
        ui.paragraph(state.opened->caption, color);
    });
    ImGui::PopID();
}

} // namespace pathscope::detail
