#include "pathscope/overlay/detail/panels/panels.hpp"

namespace pathscope::detail {

namespace {

constexpr std::array<Choice, 7> kTabs = {
    {{"step", "Step", "What this step did, and the open list."},
     {"cell", "Cell", "The history of the place clicked, and why the path does not go that way."},
     {"path", "Path", "The path's cost, move by move."},
     {"work", "Work", "The profile: why the search did so much, and how long it took."},
     {"breakpoints", "Breakpoints", "Stop playing at a cell, a step or a sign of trouble."},
     {"compare", "Compare", "Several configurations side by side."},

     {"queries", "Queries",
      "The scenario's queries, or those between the level's starts and goals."}}};

std::vector<Choice> tabsOf(const Ui& ui) {
    std::vector<Choice> tabs(kTabs.begin(), kTabs.end() - (ui.scene().queries.empty() ? 1 : 0));
    tabs[static_cast<std::size_t>(Tab::OneCell)].label = ui.scene().world().capitalNoun();
    return tabs;
}

/// In a sheet, the tabs are one list. A choice scrolls the verdict away, to make room.
void drawTabList(Ui& ui) {
    const float top = ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y;
    const std::vector<Choice> tabs = tabsOf(ui);
    const std::size_t shown = std::min(static_cast<std::size_t>(ui.view.tab), tabs.size() - 1);
    const auto chosen =
        ui.chip("Tab", "What is shown below.", tabs, tabs[shown].label, Ui::roomLeft());
    if (!chosen) return;
    ui.view.tab = static_cast<Tab>(*chosen);
    ImGui::SetScrollY(top);
}

void drawTabs(Ui& ui) {
    if (ui.isCompact()) return drawTabList(ui);
    const std::vector<Choice> tabs = tabsOf(ui);
    const float em = Ui::em();
    // The rows break in the same places whether or not the panel has a scroll bar.
    const float room = ImGui::GetWindowWidth() - 1.6F * em - ImGui::GetStyle().ScrollbarSize;
    float used = 0;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        ImVec2{std::round(0.4F * em), std::round(0.22F * em)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{em / 8, em / 8});
    ImGui::PushStyleColor(ImGuiCol_Button, Color{});
    for (std::size_t index = 0; index < tabs.size(); ++index) {
        const char* label = tabs[index].label;
        const float width = Ui::buttonWidth(label) + em / 8;
        const bool startsRow = static_cast<Tab>(index) == Tab::Breakpoints && room < 28 * em;
        if (index > 0 && !startsRow && used + width <= room)
            ImGui::SameLine();
        else
            used = 0;
        used += width;
        if (ui.toggle(label, tabs[index].help, ui.view.tab == static_cast<Tab>(index)))
            ui.view.tab = static_cast<Tab>(index);
        ui.describe(concat("Tab/", label), nullptr);
    }
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    ImGui::Separator();
}

/// While the pointer is on the tabs or below them, the verdict does not shrink, so that they stay
/// where they are. It always gets the room that it needs.
void drawSteadyVerdict(Ui& ui) {
    const ImGuiID id = ImGui::GetID("verdict height");
    const float lastHeight = ImGui::GetStateStorage()->GetFloat(id);
    const float top = ImGui::GetCursorScreenPos().y;
    const Box below{{ImGui::GetWindowPos().x, top + lastHeight},
                    Point(ImGui::GetWindowPos()) + ImGui::GetWindowSize()};
    drawVerdictPanel(ui);
    const Point end = ImGui::GetCursorScreenPos();
    if (below.contains(ImGui::GetIO().MousePos) && end.y < below.min.y)
        ImGui::SetCursorScreenPos({end.x, below.min.y});
    ImGui::GetStateStorage()->SetFloat(id, ImGui::GetCursorScreenPos().y - top);
}

} // namespace

void drawInspector(Ui& ui, OpenSet& open) {
    if (ui.view.asksForTiles) return drawTileQuestion(ui);
    const float half = (ImGui::GetContentRegionAvail().x - Ui::em() / 8) / 2;
    if (ui.toggle("This query", "Why this path is wrong, or this search slow.",
                  !ui.view.showsTuning, half))
        ui.view.showsTuning = false;
    ImGui::SameLine(0, Ui::em() / 8);
    if (ui.toggle("Tune the level", "Find the setting that does the least work over many queries.",
                  ui.view.showsTuning, half))
        ui.view.showsTuning = true;
    if (ui.view.showsTuning) return drawTunePanel(ui);

    drawSteadyVerdict(ui);
    drawTabs(ui);
    switch (ui.view.tab) {
    case Tab::ThisStep:
        drawStepPanel(ui);
        drawOpenListPanel(ui, open);
        break;
    case Tab::OneCell: drawCellPanel(ui); break;
    case Tab::PathCosts: drawPathPanel(ui); break;
    case Tab::WorkDone: drawProfilePanel(ui); break;
    case Tab::Breakpoints: drawBreakpointPanel(ui); break;
    case Tab::Compare: drawComparePanel(ui); break;

    case Tab::Queries: drawQueryPanel(ui); break;
    }
}

} // namespace pathscope::detail
