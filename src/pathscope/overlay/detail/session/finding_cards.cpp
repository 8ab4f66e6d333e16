#include "pathscope/analysis/detail/session/session_errors.hpp"
#include "pathscope/overlay/detail/session/session_panels.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::detail {

namespace {

struct CardTitle {
    /// Tells the card from the others.
    std::string key;
    std::string_view headline;
    std::string summary;
    Color color;
};

constexpr std::string_view kHitchCard = "over-budget";

/// Scrolls no further than it takes to show a card. Of one that is too tall, the top is shown.
void scrollToCard(Box card) {
    const float top = card.min.y - ImGui::GetWindowPos().y - Ui::em() / 4;
    const float hidden =
        card.max.y + Ui::em() / 4 - ImGui::GetWindowPos().y - ImGui::GetWindowHeight();
    if (top < 0 || hidden > 0)
        ImGui::SetScrollY(ImGui::GetScrollY() + (top < 0 ? top : std::min(top, hidden)));
}

/// Draws a card with its title alone, which a click opens to show `body` too.
template <class Body>
void drawFoldingCard(Ui& ui, const Replay& replay, const CardTitle& title, const Body& body) {
    SessionState& state = ui.view.session;
    const bool isOpen = state.openCard == title.key;
    ImGui::PushID(title.key.c_str());
    // Many cards stand closer, so that the slow ones are still in view.
    const bool areMany = replay.profile.errors.size() + replay.profile.findings.size() > 5;
    const float margin = areMany && !isOpen ? 0.22F : 0.55F;
    float titleEnd = 0;
    ui.card(
        title.color,
        [&] {
            const float room =
                ImGui::GetContentRegionAvail().x - textSize(title.summary).x - Ui::em() / 2;
            pushFont(ui.theme.fonts.bold);
            const std::string line = wrapText(title.headline, room);
            ImGui::PopFont();
            ui.text(line, title.color, ui.theme.fonts.bold);
            titleEnd = ImGui::GetItemRectMax().y;
            ImGui::SameLine(0, 0);
            ui.rightAligned(title.summary, ui.colors().text);
            if (isOpen) body();
        },
        ui.isCompact() ? 0.75F : margin);
    const Box card = Box::ofLastItem();
    if (isOpen && std::exchange(state.revealsCard, false)) scrollToCard(card);
    ImGui::SetCursorScreenPos(card.min);
    if (ImGui::InvisibleButton("fold", {std::max(1.0F, card.size().x),
                                        std::max(ui.isCompact() ? ImGui::GetFrameHeight() : 1.0F,
                                                 (isOpen ? titleEnd : card.max.y) - card.min.y)})) {
        state.openCard = isOpen ? "" : title.key;
        state.revealsCard = true;
    }
    if (ImGui::IsItemHovered())
        strokeRect(*ImGui::GetWindowDrawList(), card.min, card.max, title.color.withAlpha(110),
                   0.4F * Ui::em(), 1);
    ui.describe(concat("Card/", title.key), nullptr);
    ImGui::SetCursorScreenPos(card.min);
    ImGui::Dummy(card.size());
    ImGui::PopID();
}

/// `showWorst` moves the replay to the card's worst case.
template <class ShowWorst> void drawCardButtons(Ui& ui, const ShowWorst& showWorst) {
    ImGui::Dummy({0, 0});
    if (ui.primaryButton("Show worst", "Go to the frame and the unit of the worst case."))
        showWorst();
    Ui::sameLineIfFits(Ui::buttonWidth("Step through"));
    if (ui.button("Step through", "Open the worst case's search in the debugger.")) {
        showWorst();
        ui.stepThroughFocus();
    }
    ui.describe("Step through worst", nullptr);
}

void drawListToggle(Ui& ui, Cause cause) {
    SessionState& state = ui.view.session;
    const bool isListed = state.listsSearches && state.list.cause == cause;
    Ui::sameLineIfFits(Ui::buttonWidth("List"));
    if (!ui.toggle("List", "List these searches, from the whole session.", isListed)) return;
    state.list = {};
    state.listsSearches = !isListed;
    if (!isListed) state.list.cause = cause;
}

void drawFindingCard(Ui& ui, const Replay& replay, const Finding& finding, Color color,
                     std::string summary) {
    drawFoldingCard(
        ui, replay, {cardOf(finding), finding.headline, std::move(summary), color}, [&] {
            ui.paragraph(finding.message, ui.colors().text, ui.theme.fonts.prose);
            if (!finding.codeFix.empty())
                ui.paragraph(finding.codeFix, ui.colors().fixText, ui.theme.fonts.prose);
            if (!finding.source.empty())
                ui.paragraph("Near " + finding.source, ui.colors().dimText, ui.theme.fonts.prose);
            drawCardButtons(ui, [&] { ui.view.session.showWorstOf(replay.snapshot, finding); });
            if (positionOf(finding.cause) < kWastes.size()) drawListToggle(ui, *finding.cause);
        });
}

/// Until this holds, the lack of a finding says nothing.
bool isAllChecked(const Ui& ui, const SessionProfile& profile) {
    return !ui.bench.searches().isLoading() && profile.audit.searchCount() == profile.rows.size();
}

void drawWrongCards(Ui& ui, const Replay& replay) {
    ui.heading("Wrong");
    if (replay.profile.errors.empty())
        ui.paragraph(isAllChecked(ui, replay.profile)
                         ? describeErrors(replay.profile)
                         : concat("Not all is checked yet. The audit has covered ",
                                  searchesIn(replay.profile.audit.searchCount()), '.'),
                     ui.colors().dimText, ui.theme.fonts.prose);
    for (const std::string& gap : replay.profile.gaps)
        ui.paragraph(gap, ui.colors().warningText, ui.theme.fonts.prose);
    if (replay.profile.errors.empty() && isAllChecked(ui, replay.profile) &&
        std::ranges::all_of(replay.profile.agents,
                            [](const Agent& agent) { return agent.track.empty(); }))
        ui.paragraph("To find a stuck unit, record each unit's position too.", ui.colors().dimText,
                     ui.theme.fonts.prose);
    for (const Finding& error : replay.profile.errors)
        drawFindingCard(ui, replay, error, ui.colors().errorText,
                        error.kind == FindingKind::WrongMovement
                            ? countOf(error.total.agents, "unit")
                            : searchesIn(error.total.searches));
}

void drawHitchCard(Ui& ui, const Replay& replay) {
    const SessionProfile& profile = replay.profile;
    const FrameRow& worst = profile.frames[replay.snapshot.worstFrame];
    const CardTitle title{std::string(kHitchCard), "Over the budget",
                          profile.hasFrames ? countOf(profile.framesOverBudget, "frame")
                                            : searchesIn(profile.framesOverBudget),
                          ui.colors().warningText};
    drawFoldingCard(ui, replay, title, [&] {
        const Waste waste = worst.mainWaste();
        ui.paragraph(concat(momentText(profile, worst.frame), " is the worst, with ",
                            millisecondsText(worst.milliseconds), " in ",
                            searchesIn(worst.searches), '.',
                            waste ? concat(" Its largest cause: ", lowercase(labelOf(waste)), ". ",
                                           kWastes[positionOf(waste)].help)
                                  : ""),
                     ui.colors().text, ui.theme.fonts.prose);
        if (!waste && profile.rows[slowestSearchIn(profile, worst)].wasPaused)
            ui.paragraph(kPauseReason, ui.colors().text, ui.theme.fonts.prose);
        drawCardButtons(ui, [&] {
            ui.view.session.showSearch(replay.snapshot, slowestSearchIn(profile, worst));
        });
    });
}

/// The wastes that get a card, with the largest saving first.
std::vector<const Finding*> wastesToShow(const SessionProfile& profile) {
    std::vector<const Finding*> wastes;
    for (const Finding& finding : profile.findings)
        if (!profile.hasTimes || finding.total.saving > 0) wastes.push_back(&finding);
    std::ranges::sort(wastes, {}, [](const Finding* finding) {
        return std::pair(-finding->total.saving, finding->cause);
    });
    return wastes;
}

/// Returns whether there are any.
bool drawSlowCards(Ui& ui, const Replay& replay) {
    const SessionProfile& profile = replay.profile;
    const std::vector<const Finding*> wastes = wastesToShow(profile);
    ui.heading("Slow");
    if (profile.framesOverBudget > 0) drawHitchCard(ui, replay);
    for (const Finding* waste : wastes)
        drawFindingCard(ui, replay, *waste, ui.colors().warningText,
                        profile.hasTimes ? "saves " + millisecondsText(waste->total.saving)
                                         : searchesIn(waste->total.searches));
    const bool hasCards = !wastes.empty() || profile.framesOverBudget > 0;
    if (!profile.hasTimes)
        ui.paragraph("There are no times. Put \"seconds\" on each path line to see what is slow.",
                     ui.colors().dimText, ui.theme.fonts.prose);
    else if (!hasCards)
        ui.paragraph(isAllChecked(ui, profile)
                         ? "Nothing is over the budget, and no known waste was found."
                         : "Not all is checked yet.",
                     ui.colors().dimText, ui.theme.fonts.prose);
    return hasCards;
}

void drawSessionFigures(Ui& ui, const SessionSnapshot& snapshot) {
    const SessionProfile& profile = snapshot.profile;
    const std::string title =
        profile.notes.empty() ? "Figures" : "Figures and " + countOf(profile.notes.size(), "note");
    if (!ui.section(title.c_str(), "The totals, what was assumed, and what could not be judged."))
        return;
    ui.figure("Time in all",
              profile.hasTimes ? millisecondsText(profile.milliseconds) : "not recorded");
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
    for (const std::string& note : profile.notes)
        ui.paragraph(note, ui.colors().dimText, ui.theme.fonts.prose);
}

} // namespace

std::optional<float> drawFindingCards(Ui& ui, const Replay& replay) {
    const Ui::Tight tight;
    drawWrongCards(ui, replay);
    const float slowTop = ImGui::GetCursorScreenPos().y;
    const bool hasSlowCards = drawSlowCards(ui, replay);
    if (!replay.profile.advice.empty()) ui.heading("Advice");
    for (const Finding& advice : replay.profile.advice)
        drawFindingCard(ui, replay, advice, ui.colors().goodText,
                        searchesIn(advice.total.searches));
    drawSessionFigures(ui, replay.snapshot);
    return hasSlowCards ? std::optional(slowTop) : std::nullopt;
}

void drawSlowCardsLink(Ui& ui, const Replay& replay) {
    const SessionProfile& profile = replay.profile;
    const std::vector<const Finding*> wastes = wastesToShow(profile);
    std::vector<std::string> parts;
    if (profile.framesOverBudget > 0)
        parts.push_back(concat(profile.hasFrames ? countOf(profile.framesOverBudget, "frame")
                                                 : searchesIn(profile.framesOverBudget),
                               " over the budget"));
    if (!wastes.empty()) parts.push_back(countOf(wastes.size(), "waste"));
    if (parts.empty()) return;
    if (!ui.tintedButton("Slow cards", "Slow: " + join(parts, ", "),
                         "Go to the cards on what is slow.", ui.colors().warningText))
        return;
    ui.view.session.openCard =
        profile.framesOverBudget > 0 ? std::string(kHitchCard) : cardOf(*wastes.front());
    ui.view.session.revealsCard = true;
}

} // namespace pathscope::detail
