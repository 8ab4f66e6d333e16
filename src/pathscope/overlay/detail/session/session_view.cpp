#include "pathscope/overlay/detail/session/session_view.hpp"

#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/panels/sheets.hpp"
#include "pathscope/overlay/detail/widgets/region.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::detail {

namespace {

std::string sizeOfSession(const RecordedSearches& searches) {
    std::vector<std::string> parts;
    if (const SessionListing* listing = searches.listing()) {
        const SessionProfile& profile = listing->snapshot->profile;
        if (profile.hasFrames)
            parts.push_back(countOf(
                static_cast<std::uint64_t>(profile.lastFrame - profile.firstFrame) + 1, "frame"));
        if (!profile.agents.empty()) parts.push_back(countOf(profile.agents.size(), "unit"));
        parts.push_back(searchesIn(profile.rows.size()));
    }
    if (searches.isLoading())
        parts.insert(parts.begin(), searches.shareLoaded() < 0.995
                                        ? formatNumber(100 * searches.shareLoaded(), 0) + "% read"
                                        : "Auditing");
    return join(parts, " · ");
}

/// Draws the session's name and size, how far it has loaded, and the way to the debugger.
void drawSessionStatus(Ui& ui) {
    const RecordedSearches& searches = ui.bench.searches();
    SessionState& state = ui.view.session;
    const Ui::Tight tight;
    const float buttons =
        Ui::buttonWidth("Debugger") +
        (searches.isLive() ? Ui::buttonWidth("Hold") + ImGui::GetStyle().ItemSpacing.x : 0);
    ImGui::AlignTextToFramePadding();
    ui.text(fitText(searches.title, ImGui::GetContentRegionAvail().x - buttons - 2 * Ui::em()),
            ui.colors().text, ui.theme.fonts.bold);
    placeAtRight(buttons);
    if (searches.isLive()) {
        if (ui.toggle("Hold", "Take in nothing new while the game goes on.", state.isHeld))
            state.isHeld = !state.isHeld;
        ImGui::SameLine();
    }
    if (ui.button("Debugger", "The picked search, or else the one that was last open. (S)"))
        ui.leaveReplay();
    ui.paragraph(searches.isFetching() ? "Opening the search..." : sizeOfSession(searches),
                 searches.isLoading() || searches.isFetching() ? ui.colors().goodText
                                                               : ui.colors().dimText,
                 ui.theme.fonts.footnote);
}

} // namespace

void SessionView::drawSide(Ui& ui, const Replay& replay, Box box) {
    const bool hasPick = replay.focus.agent || replay.focus.search;
    const float kept = std::min((hasPick ? 11.0F : 3.5F) * Ui::em(), 0.45F * box.size().y);
    const float cards =
        std::round(std::min(std::max(cardsHeight_, 0.4F * box.size().y), box.size().y - kept));
    const float link = hidesSlowCards_ ? ImGui::GetFrameHeight() + std::round(0.5F * Ui::em()) : 0;
    region("findings", box.min, {box.size().x, cards - link}, 0, [&] {
        drawSessionStatus(ui);
        // The panel grows a frame after a card opens, and only then is it known how far to scroll.
        bool& revealsCard = ui.view.session.revealsCard;
        isWaitingToReveal_ = !isWaitingToReveal_ && std::exchange(revealsCard, false);
        const auto slowTop = drawFindingCards(ui, replay);
        revealsCard = revealsCard || isWaitingToReveal_;
        hidesSlowCards_ = slowTop && *slowTop + 3 * Ui::em() > box.min.y + cards;
        cardsHeight_ = ImGui::GetCursorPosY() + std::round(0.7F * Ui::em());
    });
    if (link > 0)
        region("slow", box.min + Point{0, cards - link}, {box.size().x, link}, kFixedRegion, [&] {
            ImGui::SetCursorPosY(std::round(Ui::em() / 4));
            drawSlowCardsLink(ui, replay);
        });
    const Point below = box.min + Point{0, cards};
    ImGui::GetWindowDrawList()->AddRectFilled(below, {box.max.x, below.y + 1},
                                              ui.colors().backdrop);
    region("unit", below + Point{0, 1}, box.max - below - Point{0, 1}, kFixedRegion,
           [&] { drawUnitPanel(ui, replay); });
}

void SessionView::drawLists(Ui& ui, const Replay& replay, float chartHeight) {
    SessionState& state = ui.view.session;
    // The lanes need the chart as their axis, but a sheet's table can use its room.
    if (state.listsSearches && ui.isCompact()) return drawSearchTable(ui, replay);
    const TimeAxis axis = chart_.draw(ui, replay, chartHeight);
    if (state.listsSearches) return drawSearchTable(ui, replay);
    state.drawnPick.reset();
    drawLanes(ui, replay, axis);
}

void SessionView::drawCompact(Ui& ui, const Replay& replay, CellRenderer& renderer, Box whole) {
    const Sheet sheet = ui.view.replaySheet;
    const float row = ImGui::GetFrameHeight();
    const float rows = 2 * ImGui::GetFrameHeightWithSpacing() + ImGui::GetStyle().ItemSpacing.y;
    const float body = ui.showsTour() ? tourHeight_.of(0, columnWidth(ui, whole), rows) : rows;
    const CompactParts parts =
        splitCompactScreen(ui, whole, 2, sheet == Sheet::None ? std::optional(body) : std::nullopt);
    if (parts.bar.size().y > 0)
        slimRegion("bar", parts.bar, kFixedRegion, [&] {
            drawMenuButton(ui);
            drawLayerButtons(ui, replay);
        });
    ImGui::GetWindowDrawList()->AddRectFilled(parts.map.min, parts.map.max, ui.colors().backdrop);
    slimRegion("replay", parts.map, kFixedRegion, [&] { map_.draw(ui, replay, renderer); });
    ImGui::PushID(static_cast<int>(sheet));
    slimRegion("sheet", parts.body, 0, [&] {
        if (sheet == Sheet::Findings) {
            drawSessionStatus(ui);
            drawFindingCards(ui, replay);
        } else if (sheet == Sheet::Unit) {
            drawUnitPanel(ui, replay);
        } else if (sheet == Sheet::Searches) {
            drawListChoice(ui, replay, 8.5F * Ui::em());
            drawLists(ui, replay, row);
        } else if (ui.showsTour()) {
            drawLessonCard(ui);
            tourHeight_.measure();
        } else {
            drawFrameStatus(ui, replay);
            chart_.draw(ui, replay, std::max(row, ImGui::GetContentRegionAvail().y));
        }
    });
    ImGui::PopID();
    slimRegion("dock", parts.dock, kFixedRegion, [&] {
        const float others =
            Ui::buttonWidth("Next finding") + 3 * ImGui::GetStyle().ItemSpacing.x +
            (ui.bench.searches().isLive() ? Ui::buttonWidth("Live") + Ui::em() / 3 : 0);
        drawReplayButtons(ui, replay, std::floor((Ui::roomLeft() - others) / 3));
        drawSheetTabs(ui, ui.view.replaySheet,
                      {{Sheet::Findings, "Findings", "What is wrong, and what is slow."},
                       {Sheet::Unit, "Unit", "The picked unit and its searches."},
                       {Sheet::Searches, "Searches", "Every unit's searches, over time."}});
    });
}

void SessionView::draw(Ui& ui, CellRenderer& renderer, Point corner, Point size) {
    const SessionListing* listing = ui.bench.searches().listing();
    hasMap_ = listing != nullptr;
    if (!hasMap_)
        return region("session", corner, size, kFixedRegion, [&] {
            drawSessionStatus(ui);
            drawMessage(ui);
            ui.note(ui.bench.searches().isBusy() ? "Reading the searches..."
                                                 : "There is no search yet.");
        });
    SessionState& state = ui.view.session;
    const Replay replay(*listing, state);
    if (ui.isCompact()) return drawCompact(ui, replay, renderer, Box::at(corner, size));
    const float em = Ui::em();
    const float chart = std::round((size.y > 48 * em ? 3.8F : 2.8F) * em);
    const float lanes = std::clamp(toFloat(replay.profile.agents.size()), 1.0F,
                                   std::clamp(std::floor(size.y / (12 * em)), 3.0F, 8.0F));
    const float bottom = std::round(
        state.listsSearches ? 0.48F * size.y
                            : std::min(0.48F * size.y, ImGui::GetFrameHeight() + chart + 2.2F * em +
                                                           lanes * std::round(1.3F * em)));
    const Point map{size.x - std::round(std::min(26 * em, 0.34F * size.x)), size.y - bottom};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + map, ui.colors().backdrop);
    list.AddRectFilled(corner + Point{0, map.y}, corner + Point{size.x, map.y + 1},
                       ui.colors().backdrop);

    ImGui::PushStyleColor(ImGuiCol_ChildBg, Color{});
    region("replay", corner, map, kFixedRegion, [&] { map_.draw(ui, replay, renderer); });
    ImGui::PopStyleColor();
    drawSide(ui, replay, {corner + Point{map.x, 0}, corner + Point{size.x, map.y}});
    region("timeline", corner + Point{0, map.y}, {size.x, bottom}, kFixedRegion, [&] {
        drawTransportBar(ui, replay);
        drawLists(ui, replay, chart);
    });
}

} // namespace pathscope::detail
