#include "pathscope/overlay/detail/session/session_panels.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {

Replay::Replay(const SessionListing& shown, const SessionState& state)
    : listing(shown), snapshot(*shown.snapshot), profile(snapshot.profile),
      focus(state.focusIn(snapshot)), units(snapshot.index.unitsAt(profile, focus.frame)) {
    if (const auto unit = std::ranges::find(units, focus.agent, &UnitAtFrame::agent);
        focus.agent && unit != units.end())
        picked = *unit;
    picked.agent = focus.agent;
    picked.search = focus.search;
    if (focus.search && profile.rows[*focus.search].hasErrors && !picked.incident)
        picked.incident = snapshot.index.incidentOfSearch(*focus.search);
}

std::string millisecondsText(double milliseconds) {
    if (milliseconds >= 1000 && milliseconds < 1e15)
        return formatCount(static_cast<std::uint64_t>(std::llround(milliseconds))) + " ms";
    return formatNumber(milliseconds, milliseconds < 0.1 ? 3 : 2) + " ms";
}

std::string momentText(const SessionProfile& profile, std::int64_t frame) {
    return concat(profile.hasFrames ? "Frame " : "Search ", frameText(frame));
}

std::string titleOf(const SessionSnapshot& snapshot, const UnitAtFrame& unit) {
    const SessionProfile& profile = snapshot.profile;
    if (unit.agent) return unitText(profile.texts[profile.agents[*unit.agent].name]);
    if (!unit.search) return {};
    const SearchRow& row = profile.rows[*unit.search];
    return row.name != 0 ? profile.texts[row.name]
                         : concat("search ", snapshot.firstNumber + *unit.search);
}

std::string effortOf(const SearchRow& row) {
    const bool hasCount = row.expansions > 0;
    return concat(hasCount ? countOf(row.expansions, "expansion") : "",
                  hasCount && row.hasTime ? " in " : "",
                  row.hasTime ? millisecondsText(row.milliseconds) : "");
}

SearchVerdict verdictOn(const Ui& ui, const SessionSnapshot& snapshot, std::uint32_t search) {
    const SessionProfile& profile = snapshot.profile;
    const SearchRow& row = profile.rows[search];
    const bool hasCosts = row.cost && row.shortestCost;
    const double ratio = hasCosts && *row.shortestCost > 0 ? *row.cost / *row.shortestCost : 1;
    const bool isLonger = excessOver(ratio, 1) > 0.001;
    const std::string excess = ratio >= 1.5 ? formatNumber(ratio, 1) + " times as long"
                                            : formatDigits(100 * (ratio - 1), 2) + "% longer";
    const Color wrong = ui.colors().errorText;
    if (row.missesRoute) return {"missed a route", wrong};
    if (row.hasErrors && isLonger) return {excess, wrong};
    if (const auto incident = snapshot.index.incidentOfSearch(search)) {
        std::string cause(causeOrKindOf(profile.errors[profile.incidents[*incident].error]));
        std::ranges::replace(cause, '-', ' ');
        return {cause, wrong};
    }
    if (row.hasErrors) return {"error", wrong};
    if (row.waste) return {lowercase(labelOf(row.waste)), ui.colors().warningText};
    if (row.wasPaused) return {"likely a pause", ui.colors().warningText};
    if (isLonger) return {excess, ui.colors().dimText};
    const bool isShortest = row.ending == Ending::Found && hasCosts;
    return {isShortest ? "shortest" : lowercase(labelOf(row.ending)), ui.colors().dimText};
}

void placeAtRight(float width) {
    Ui::sameLineIfFits(width);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

void drawFieldHint(const Ui& ui, bool isEmpty, std::string_view hint) {
    if (!isEmpty || ImGui::IsItemActive()) return;
    const Box field = Box::ofLastItem();
    const Point padding = ImGui::GetStyle().FramePadding;
    ImGui::GetWindowDrawList()->AddText(field.min + padding, ui.colors().dimText,
                                        fitText(hint, field.size().x - padding.x).c_str());
}

} // namespace pathscope::detail
