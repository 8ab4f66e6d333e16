#include "pathscope/overlay/detail/session/session_view.hpp"

#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/session/session_panels.hpp"
#include "pathscope/overlay/detail/widgets/region.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {

namespace {

/// Draws the session's name and size, how far it has loaded, and the way to the debugger.
void drawSessionStatus(Ui& ui) {
    const RecordedSearches& searches = ui.bench.searches();
    SessionState& state = ui.view.session;
    const Ui::Tight tight;
    if (ui.button("Debugger", "The search that was last open.")) state.isShown = false;
    if (searches.isLive()) {
        ImGui::SameLine();
        if (ui.toggle("Hold", "Keep the view still while the game goes on.", state.isHeld))
            state.isHeld = !state.isHeld;
    }
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ui.rightAligned(ui.bench.searches().title, ui.colors().dimText);
    std::string status;
    if (const SessionListing* listing = searches.listing()) {
        const SessionProfile& profile = listing->snapshot->profile;
        status = concat(profile.hasFrames ? countOf(profile.frames.size(), "frame") + " · " : "",
                        formatCount(profile.rows.size()),
                        profile.rows.size() == 1 ? " search" : " searches");
    }
    if (searches.isLoading())
        status += concat(status.empty() ? "" : " · ", formatNumber(100 * searches.shareLoaded(), 0),
                         "% read");
    ui.text(searches.isFetching() ? "Opening the search..." : status,
            searches.isLoading() || searches.isFetching() ? ui.colors().goodText
                                                          : ui.colors().dimText);
}

} // namespace

void SessionView::draw(Ui& ui, Point corner, Point size) {
    const SessionListing* listing = ui.bench.searches().listing();
    if (listing == nullptr)
        return region("session", corner, size, kFixedRegion, [&] {
            drawSessionStatus(ui);
            drawMessage(ui);
            ui.note(ui.bench.searches().isBusy() ? "Reading the searches..."
                                                 : "There is no search yet.");
        });
    const float em = Ui::em();
    const float chart = std::round(std::min(12 * em, 0.24F * size.y));
    const float right = std::round(std::min(25 * em, 0.3F * size.x));
    const Point map{size.x - right, std::round(0.6F * (size.y - chart))};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Point below = corner + Point{0, chart};
    list.AddRectFilled(below, below + map, ui.colors().backdrop);
    list.AddRectFilled(below, below + Point{size.x, 1}, ui.colors().backdrop);
    list.AddRectFilled(below + Point{map.x - 1, 0}, corner + Point{map.x, size.y},
                       ui.colors().backdrop);

    region("chart", corner, {size.x, chart}, kFixedRegion, [&] { chart_.draw(ui, *listing); });
    ImGui::PushStyleColor(ImGuiCol_ChildBg, Color{});
    region("heat", below, map, kFixedRegion, [&] {
        drawMessage(ui);
        drawEditsQuestion(ui);
        map_.draw(ui, *listing);
    });
    ImGui::PopStyleColor();
    region("table", below + Point{0, map.y}, {map.x, size.y - chart - map.y}, kFixedRegion,
           [&] { drawSearchTable(ui, *listing); });
    region("findings", below + Point{map.x, 0}, {right, size.y - chart}, 0, [&] {
        drawSessionStatus(ui);
        drawWasteCards(ui, *listing);
    });
}

} // namespace pathscope::detail
