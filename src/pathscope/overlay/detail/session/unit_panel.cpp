#include "pathscope/analysis/detail/session/session_errors.hpp"
#include "pathscope/overlay/detail/session/session_panels.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {

namespace {

std::string describeRow(const SessionProfile& profile, const SearchRow& row) {
    const World names = profile.namesFor(row);
    const std::string effort = effortOf(row);
    std::string text =
        concat("From ", names.ofUser(row.query.start), " to ", names.ofUser(row.query.goal),
               effort.empty() ? "" : ": ", effort, '.');
    if (row.ending != Ending::Found) text += concat(' ', labelOf(row.ending), '.');
    if (row.cost) text += concat(" The game's path costs ", formatNumber(*row.cost), '.');
    if (row.shortestCost)
        text += concat(" The shortest costs ", formatNumber(*row.shortestCost), '.');
    return text;
}

void drawPickedSearch(Ui& ui, const Replay& replay) {
    const SessionProfile& profile = replay.profile;
    const Ui::Tight tight;
    ImFont* font = ui.theme.fonts.prose;
    if (replay.picked.incident)
        ui.paragraph(describe(profile, profile.incidents[*replay.picked.incident]),
                     ui.colors().errorText, font);
    if (!replay.focus.search)
        return ui.paragraph("It has not asked for a path yet.", ui.colors().dimText, font);
    const SearchRow& row = profile.rows[*replay.focus.search];
    ui.paragraph(describeRow(profile, row), ui.colors().text, font);
    if (row.waste) ui.paragraph(kWastes[positionOf(row.waste)].help, ui.colors().warningText, font);
    if (row.wasPaused) ui.paragraph(kPauseReason, ui.colors().warningText, font);
}

void drawUnitSearch(Ui& ui, const Replay& replay, std::uint32_t search) {
    const SearchRow& row = replay.profile.rows[search];
    const float left = ImGui::GetCursorScreenPos().x + Ui::em() / 2;
    const Point corner = ImGui::GetCursorScreenPos();
    ImGui::BeginGroup();
    if (ui.selectable("##search", search == replay.focus.search,
                      ImGuiSelectableFlags_AllowDoubleClick)) {
        ui.view.session.showSearch(replay.snapshot, search);
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) ui.stepThroughFocus();
    }
    ui.describe(concat("Search/", search), "Go to this search. A double click steps through it.");
    const float top = corner.y + ui.rowInset();
    ImGui::SetCursorScreenPos({left, top});
    ui.text(frameText(row.frame));
    ImGui::SameLine(0, 0);
    ImGui::SetCursorScreenPos(
        {std::max(ImGui::GetCursorScreenPos().x + Ui::em() / 2, left + 4 * Ui::em()), top});
    ui.text(fitText("to " + replay.profile.namesFor(row).ofUser(row.query.goal), 6 * Ui::em()));
    ImGui::SameLine();
    const SearchVerdict verdict = verdictOn(ui, replay.snapshot, search);
    ui.rightAligned(verdict.text + ' ', verdict.color);
    ImGui::EndGroup();
}

/// The picked unit's searches or, for a search without a unit, those of its frame.
std::span<const std::uint32_t> searchesToList(const Replay& replay) {
    const SessionProfile& profile = replay.profile;
    if (replay.focus.agent) return profile.agents[*replay.focus.agent].searches;
    const std::int64_t frame = profile.rows[*replay.focus.search].frame;
    return profile.searchesIn(framesIn(profile, {frame, frame}).front());
}

} // namespace

void drawUnitPanel(Ui& ui, const Replay& replay) {
    if (!replay.focus.agent && !replay.focus.search)
        return ui.paragraph("Click a unit or its lane to see its route, the shortest, and its "
                            "searches.",
                            ui.colors().dimText, ui.theme.fonts.prose);
    const float button = Ui::buttonWidth("Step through");
    ImGui::AlignTextToFramePadding();
    ui.text(fitText(titleOf(replay.snapshot, replay.picked),
                    ImGui::GetContentRegionAvail().x - button - 2 * Ui::em()),
            ui.colors().text, ui.theme.fonts.bold);
    placeAtRight(button);
    ImGui::BeginDisabled(!replay.focus.search);
    if (ui.button("Step through", "Open this search in the debugger. (Enter)"))
        ui.stepThroughFocus();
    ImGui::EndDisabled();
    drawPickedSearch(ui, replay);

    const std::span<const std::uint32_t> searches = searchesToList(replay);
    std::optional<std::size_t> shown;
    if (replay.focus.search) {
        const auto frameOf = [&](std::uint32_t search) {
            return replay.profile.rows[search].frame;
        };
        const auto sameFrame =
            std::ranges::equal_range(searches, frameOf(*replay.focus.search), {}, frameOf);
        shown = static_cast<std::size_t>(std::ranges::find(sameFrame, *replay.focus.search) -
                                         searches.begin());
    }
    ImGui::PushID(static_cast<int>(replay.focus.agent.value_or(0)));
    if (ImGui::BeginChild("searches", {0, ui.heightOfList(1)})) {
        ImGui::Dummy({0, 0});
        Ui::longList(
            searches.size(),
            [&](std::size_t index) { drawUnitSearch(ui, replay, searches[index]); }, shown);
    }
    ImGui::EndChild();
    ImGui::PopID();
}

} // namespace pathscope::detail
