#include "pathscope/overlay/detail/session/session_panels.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace pathscope::detail {

namespace {

struct SearchTableColumn {
    const char* title;
    float weight;
    bool isNumber;
    /// Whether it has a place on a phone.
    bool isEssential;
};

/// These are in the order of SearchColumn. A last column, without a title, opens the search.
constexpr std::array<SearchTableColumn, 8> kSearchTableColumns = {{{"Frame", 4, true, true},
                                                                   {"Unit", 7, false, true},
                                                                   {"Time", 6, true, true},
                                                                   {"Expanded", 5.5F, true, false},
                                                                   {"From", 4.5F, false, false},
                                                                   {"To", 4.5F, false, false},
                                                                   {"Result", 10, false, true},
                                                                   {"Cause", 9, false, false}}};

std::string titleOfListing(const SessionListing& listing) {
    const auto& frames = listing.request.frames;
    std::string title = concat(formatCount(listing.rows.size()),
                               listing.rows.size() == 1 ? " SEARCH" : " SEARCHES");
    if (frames && frames->first == frames->last)
        title += " IN FRAME " + frameText(frames->first);
    else if (frames)
        title += concat(" IN FRAMES ", frameText(frames->first), " TO ", frameText(frames->last));
    return title;
}

void drawLeastField(Ui& ui, const char* name, const char* help, double& least, float width) {
    const auto check = [](std::string_view text) -> Result<void> {
        if (text.empty() || parseNumber(text)) return {};
        return Error{inQuotes(text) + " is not a number"};
    };
    const auto typed = ui.valueField(name, help, least > 0 ? formatExact(least) : "", check, width);
    drawFieldHint(ui, least <= 0, name);
    if (typed) least = parseNumber(*typed).value_or(0);
}

void drawSearchFilters(Ui& ui, const SessionListing& listing) {
    ListRequest& list = ui.view.session.list;
    const float em = Ui::em();
    if (!ui.isCompact() || list.filters()) ImGui::AlignTextToFramePadding();
    ui.text(titleOfListing(listing), ui.colors().dimText, ui.theme.fonts.heading);
    if (list.filters()) {
        ImGui::SameLine();
        if (ui.button("Show all", "Clear the range and the filters.")) list = {};
    }
    if (ui.isCompact()) return;
    placeAtRight(13.5F * em + ImGui::GetStyle().ItemSpacing.x);
    drawLeastField(ui, "Least ms", "Lists the searches that took at least this many milliseconds.",
                   list.leastMilliseconds, 5.3F * em);
    ImGui::SameLine();
    drawLeastField(ui, "Least expanded", "Lists the searches with at least this many expansions.",
                   list.leastExpansions, 8.2F * em);
}

void drawSortingTitles(Ui& ui) {
    ListRequest& list = ui.view.session.list;
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (std::size_t index = 0; index < kSearchTableColumns.size(); ++index) {
        if (!ImGui::TableNextColumn()) continue;
        const SearchTableColumn& spec = kSearchTableColumns[index];
        const auto column = static_cast<SearchColumn>(index);
        const Box cell = Box::at(Point(ImGui::GetCursorScreenPos()) + Point{0, ui.rowInset()},
                                 {Ui::roomLeft(), Ui::em()});
        if (ui.selectable(concat("##", spec.title).c_str(), false)) {
            list.isDescending = list.column == column ? !list.isDescending
                                                      : column == SearchColumn::Time ||
                                                            column == SearchColumn::Expanded;
            list.column = column;
            ImGui::SetScrollY(0);
        }
        ui.describe(concat("Sort/", spec.title),
                    "Click to sort by this column, and again to turn the order around.");
        const bool sorts = list.column == column;
        const float arm = 0.28F * Ui::em();
        const float width = textSize(spec.title).x;
        const float left = spec.isNumber ? cell.max.x - width : cell.min.x;
        ImDrawList& drawn = *ImGui::GetWindowDrawList();
        drawn.AddText({left, cell.min.y}, sorts ? ui.colors().text : ui.colors().dimText,
                      spec.title);
        if (!sorts) continue;
        const Point center{spec.isNumber ? left - 2 * arm : left + width + 2 * arm,
                           cell.center().y};
        const float down = list.isDescending ? arm : -arm;
        drawn.AddTriangleFilled(center + Point{-down, -down}, center + Point{down, -down},
                                center + Point{0, down}, ui.colors().text);
    }
}

void drawSearchCells(Ui& ui, const SessionSnapshot& snapshot, std::uint32_t search) {
    const SessionProfile& profile = snapshot.profile;
    const SearchRow& row = profile.rows[search];
    const SearchVerdict verdict = verdictOn(ui, snapshot, search);
    const bool isWrong = verdict.color == ui.colors().errorText;
    const World names = profile.namesFor(row);
    const std::array<std::string, kSearchTableColumns.size()> cells = {
        frameText(row.frame),
        askerOf(profile, row),
        row.hasTime ? millisecondsText(row.milliseconds) : "",
        row.expansions > 0 || row.hasEvents ? formatCount(row.expansions) : "",
        names.ofUser(row.query.start),
        names.ofUser(row.query.goal),
        isWrong ? verdict.text : std::string(labelOf(row.ending)),
        std::string(labelOf(row.waste))};
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (index > 0 && !ImGui::TableNextColumn()) continue;
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ui.rowInset());
        const auto column = static_cast<SearchColumn>(index);
        Color color = column == SearchColumn::Cause ? ui.colors().warningText : ui.colors().text;
        if (column == SearchColumn::Outcome && isWrong) color = verdict.color;
        if (kSearchTableColumns[index].isNumber)
            ui.rightAligned(cells[index], color);
        else
            ui.text(fitText(cells[index], ImGui::GetContentRegionAvail().x), color);
    }
}

void drawSearchRow(Ui& ui, const SessionListing& listing, std::size_t index, bool isChosen) {
    const std::uint32_t position = listing.rows[index];
    const SessionSnapshot& snapshot = *listing.snapshot;
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const Point corner = ImGui::GetCursorScreenPos();
    const bool isClicked =
        ui.selectable("##row", isChosen,
                      ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowDoubleClick);
    const bool isHovered = ImGui::IsItemHovered();
    ui.describe(concat("Row/", index), nullptr);
    ImGui::SetCursorScreenPos(corner);
    drawSearchCells(ui, snapshot, position);
    const bool hasLink = ImGui::TableNextColumn();
    const bool isOnLink =
        hasLink && isHovered && ImGui::GetIO().MousePos.x >= ImGui::GetCursorScreenPos().x;
    if (hasLink && (isChosen || isHovered)) {
        ui.rightAligned("Step through", isOnLink ? ui.colors().text : ui.colors().goodText);
        if (isChosen) ui.describe("Open the search", nullptr);
    }
    if (!isClicked) return;
    ui.view.session.showSearch(snapshot, position);
    if (isOnLink || ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) ui.stepThroughFocus();
}

/// Scroll positions are floats, which past a few million pixels no longer tell the rows apart. So
/// the table holds a page of rows, and a longer list gets a slider that moves the page.
constexpr std::size_t kRowsInPage = 100'000;

std::size_t chooseTablePage(Ui& ui, std::size_t rows, bool isNewList) {
    std::size_t& page = ui.view.session.page;
    const std::size_t pages = (rows + kRowsInPage - 1) / kRowsInPage;
    if (isNewList || page >= pages) page = 0;
    if (pages < 2) return 0;
    const std::string caption = concat("Rows ", formatCount(page * kRowsInPage + 1), " to ",
                                       formatCount(std::min(rows, (page + 1) * kRowsInPage)));
    if (float share = toFloat(page + 1) / toFloat(pages);
        ui.slider("Rows", "Which part of the list the table scrolls through.", share, caption))
        page = std::min(pages - 1, static_cast<std::size_t>(share * toFloat(pages)));
    return page * kRowsInPage;
}

} // namespace

void drawSearchTable(Ui& ui, const Replay& replay) {
    const SessionListing& listing = replay.listing;
    drawSearchFilters(ui, listing);
    const bool isNewList =
        std::exchange(ui.view.session.drawnList, listing.request) != listing.request;
    const std::size_t first = chooseTablePage(ui, listing.rows.size(), isNewList);
    constexpr ImGuiTableFlags kFlags = ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY |
                                       ImGuiTableFlags_SizingStretchProp |
                                       ImGuiTableFlags_NoSavedSettings | ImGuiTableFlags_PadOuterX;
    const Point padding{std::round(0.45F * Ui::em()), std::round(0.22F * Ui::em())};
    const auto flagsOfColumn = [&](bool isEssential) {
        return isEssential || !ui.isCompact() ? ImGuiTableColumnFlags_WidthStretch
                                              : ImGuiTableColumnFlags_Disabled;
    };
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, padding * 2);
    if (ImGui::BeginTable("searches", static_cast<int>(kSearchTableColumns.size()) + 1, kFlags,
                          {0, ui.heightOfList(1)})) {
        for (const SearchTableColumn& column : kSearchTableColumns)
            ImGui::TableSetupColumn(column.title, flagsOfColumn(column.isEssential), column.weight);
        ImGui::TableSetupColumn("Open", flagsOfColumn(false), 7);
        ImGui::TableSetupScrollFreeze(0, 1);
        drawSortingTitles(ui);
        const auto chosen = replay.focus.search;
        const auto page = std::span(listing.rows)
                              .subspan(first, std::min(kRowsInPage, listing.rows.size() - first));
        // Only a search that the user went to is looked for, so the rows stand still otherwise.
        SessionState& state = ui.view.session;
        const bool isPicked =
            chosen && state.frame && !state.isPlaying && (state.selected || replay.focus.agent);
        const auto pick =
            isPicked ? std::optional(replay.snapshot.firstNumber + *chosen) : std::nullopt;
        const bool isNewPick = std::exchange(state.drawnPick, pick) != pick;
        const auto selected =
            isPicked && (isNewPick || isNewList) ? std::ranges::find(page, *chosen) : page.end();
        if (isNewList && selected == page.end()) ImGui::SetScrollY(0);
        Ui::longList(
            page.size(),
            [&](std::size_t index) {
                drawSearchRow(ui, listing, first + index, page[index] == chosen);
            },
            selected == page.end()
                ? std::nullopt
                : std::optional(static_cast<std::size_t>(selected - page.begin())));
        ImGui::EndTable();
    }
    ImGui::PopStyleVar(2);
}

} // namespace pathscope::detail
