#include "pathscope/overlay/detail/session/session_panels.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace pathscope::detail {

namespace {

void drawErrorCard(Ui& ui, const SessionListing& listing, const AuditSummary::Item& item) {
    const Finding& finding = item.finding;
    ui.card(ui.colors().warningText, [&] {
        const Ui::Tight tight;
        ui.paragraph(finding.headline, ui.colors().warningText, ui.theme.fonts.bold);
        ui.paragraph(concat("In ", searchesIn(item.searches), ". ", finding.message),
                     ui.colors().text, ui.theme.fonts.footnote);
        ui.paragraph(finding.codeFix, ui.colors().fixText, ui.theme.fonts.footnote);
        ImGui::Dummy({0, 0});
        if (ui.button("Open one", "Open the smallest search that shows it in the debugger."))
            openSessionSearch(ui, listing.snapshot,
                              static_cast<std::uint32_t>(item.smallestNumber));
    });
}

void drawErrorCards(Ui& ui, const SessionListing& listing) {
    const AuditSummary& audit = listing.snapshot->profile.audit;
    if (audit.faultyCount() == 0) return;
    ui.heading("What is wrong");
    ui.note(audit.describe());
    for (const AuditSummary::Item* item : audit.items()) {
        ImGui::PushID(causeOrKindOf(item->finding).data());
        if (item->finding.severity == Severity::Error) drawErrorCard(ui, listing, *item);
        ImGui::PopID();
    }
}

void drawWasteCard(Ui& ui, const SessionListing& listing, const Finding& finding) {
    SessionState& state = ui.view.session;
    const Color color = colorOfWaste(ui, finding.cause);
    const std::string_view cause = nameOf(*finding.cause);
    ui.card(mix(color, ui.colors().control, 0.75F), [&] {
        const Ui::Tight tight;
        ui.paragraph(finding.headline, color, ui.theme.fonts.bold);
        ui.paragraph(finding.message, ui.colors().text, ui.theme.fonts.footnote);
        ui.paragraph(finding.codeFix, ui.colors().fixText, ui.theme.fonts.footnote);
        ImGui::Dummy({0, 0});
        const bool isListed = state.list.cause == finding.cause;
        if (ui.toggle("Show them",
                      "List these searches, from the whole session. Click again for all searches.",
                      isListed)) {
            state.showFrames({});
            if (!isListed) state.list.cause = finding.cause;
        }
        ui.describe(concat("Show them/", cause), nullptr);
        Ui::sameLineIfFits(Ui::buttonWidth("Open worst"));
        if (ui.button("Open worst", "Open the slowest of them in the debugger."))
            openSessionSearch(ui, listing.snapshot, finding.total.worst);
        ui.describe(concat("Open worst/", cause), nullptr);
        if (!listing.snapshot->profile.hasTimes) return;
        const std::string saving = "saves " + millisecondsText(finding.total.saving);
        placeAtRight(textSize(saving).x);
        ImGui::AlignTextToFramePadding();
        ui.text(saving);
    });
    const Box card = Box::ofLastItem();
    ImGui::GetWindowDrawList()->AddRectFilled(
        card.min, {card.min.x + std::round(Ui::em() / 4), card.max.y}, color, Ui::em() / 8);
}

void drawSessionFigures(Ui& ui, const SessionSnapshot& snapshot) {
    const SessionProfile& profile = snapshot.profile;
    ui.heading("Your search");
    const Ui::Tight tight;
    ui.figure("Time in all",
              profile.hasTimes ? millisecondsText(profile.milliseconds) : "not recorded");
    if (profile.hasTimes)
        ui.figure("Frames over the budget", formatCount(profile.framesOverBudget));
    ui.figure(
        "Recorded in full",
        concat(formatCount(snapshot.searchesWithEvents), " of ", formatCount(profile.rows.size())),
        "These searches have their events. The others have only their answers.");
    if (profile.times.expansionTime > 0)
        ui.figure("An expansion", formatNumber(1e6 * profile.times.expansionTime, 0) + " ns",
                  "The median over the searches.");
    if (!profile.estimate.empty())
        ui.figure("H", concat(profile.estimate.front().value, " × ", profile.estimate.back().value),
                  "The heuristic and the weight that fit the recorded events.");
}

} // namespace

void drawWasteCards(Ui& ui, const SessionListing& listing) {
    std::vector<Finding> findings = listing.snapshot->profile.findings;
    std::ranges::sort(findings, {}, [](const Finding& finding) {
        return std::pair(-finding.total.saving, finding.cause);
    });
    drawErrorCards(ui, listing);
    ui.heading("What to change, largest saving first");
    if (!listing.snapshot->profile.hasTimes)
        ui.note("There are no times. Put \"seconds\" on each path line to see what is slow.");
    else if (findings.empty())
        ui.note("No search was unreachable, repeated, one of a crowd, slow outside its loop or "
                "over the budget.");
    for (const Finding& finding : findings) {
        ImGui::PushID(static_cast<int>(*finding.cause));
        drawWasteCard(ui, listing, finding);
        ImGui::PopID();
    }
    drawSessionFigures(ui, *listing.snapshot);
}

} // namespace pathscope::detail
