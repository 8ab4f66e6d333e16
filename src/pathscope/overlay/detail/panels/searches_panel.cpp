#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/session/session_panels.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"

namespace pathscope::detail {

namespace {

/// A row of a list, with a few words at its right. Returns whether it was clicked.
bool drawMarkedRow(Ui& ui, const std::string& title, const std::string& marks, bool isError,
                   bool isShown, const std::string& help) {
    const float room = ImGui::GetContentRegionAvail().x - textSize(marks).x - Ui::em() / 2;
    const bool isClicked = ui.listRow(fitText(title, room), isShown, help.c_str());
    ImGui::SameLine(Ui::em());
    ui.rightAligned(marks, isError ? ui.colors().warningText : ui.colors().dimText);
    return isClicked;
}

/// Lists the causes over all the searches. Picking one shows the smallest search that has it.
void drawCauses(Ui& ui, const SessionSnapshot& snapshot) {
    const auto items = snapshot.profile.audit.items();
    if (items.empty() || snapshot.profile.rows.size() < 2) return;
    ui.heading("Causes in all searches");
    for (std::size_t index = 0; index < items.size(); ++index) {
        const AuditSummary::Item& item = *items[index];
        const std::string count = formatCount(item.searches);
        ImGui::PushID(static_cast<int>(index));
        if (drawMarkedRow(ui, item.finding.headline, count,
                          item.finding.severity == Severity::Error, false,
                          concat(item.finding.headline, ", in ", count,
                                 " of the searches. Shows the smallest of them.")))
            ui.pickSearch(snapshot.firstNumber + item.smallestNumber);
        ImGui::PopID();
    }
}

void drawRecordedSearch(Ui& ui, const SessionSnapshot& snapshot, std::size_t position,
                        bool isShown) {
    const SessionProfile& profile = snapshot.profile;
    const std::uint64_t number = snapshot.firstNumber + position;
    if (position >= profile.rows.size()) {
        if (drawMarkedRow(ui, concat(" #", number), "running", false, isShown,
                          "The game has not ended this search yet."))
            ui.pickSearch(number);
        return;
    }
    const SearchRow& row = profile.rows[position];
    const auto names = profile.namesFor(row);
    const std::string query =
        concat(names.ofUser(row.query.start), " to ", names.ofUser(row.query.goal));
    const std::string effort = effortOf(row);
    std::string marks = row.hasErrors ? "error" : "";
    if (position == snapshot.slowest && row.hasTime && profile.rows.size() > 1)
        marks += row.hasErrors ? ", slowest" : "slowest";
    if (drawMarkedRow(ui,
                      concat(" #", number, "   ", row.name == 0 ? query : profile.texts[row.name]),
                      marks, row.hasErrors, isShown,
                      concat(query, effort.empty() ? "" : ": ", effort,
                             row.ending == Ending::Unfinished ? ", not ended" : "")))
        ui.pickSearch(number);
}

} // namespace

void drawSearchesPanel(Ui& ui) {
    const RecordedSearches& searches = ui.bench.searches();
    const SessionSnapshot& snapshot = *searches.snapshot();
    const std::size_t last = searches.count() - 1;
    ui.heading("Your searches");
    const float rows = toFloat(std::min<std::size_t>(searches.count(), 7));
    if (ImGui::BeginChild("searches", {0, rows * ImGui::GetTextLineHeightWithSpacing()})) {
        const auto shown = searches.rowOf(ui.scene());
        ui.longList(
            searches.count(),
            [&](std::size_t fromNewest) {
                drawRecordedSearch(ui, snapshot, last - fromNewest, shown == last - fromNewest);
            },
            shown ? std::optional(last - *shown) : std::nullopt);
    }
    ImGui::EndChild();
    if (bool follows = ui.view.followsSearches;
        searches.isLive() &&
        ui.checkbox("Show each new one",
                    "Open every search as it arrives, until you rewind, inspect or edit one.",
                    follows)) {
        if (follows)
            ui.pickSearch(snapshot.firstNumber + last, true);
        else
            ui.view.followsSearches = false;
    }
    drawEditsQuestion(ui);
    drawCauses(ui, snapshot);
}

} // namespace pathscope::detail
