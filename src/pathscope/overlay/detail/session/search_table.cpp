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
};

/// These are in the order of SearchColumn. A last column, without a title, opens the search.
constexpr std::array<SearchTableColumn, 8> kSearchTableColumns = {{{"Frame", 4, true},
                                                                   {"Agent", 7, false},
                                                                   {"Time", 5, true},
                                                                   {"Expanded", 5.5F, true},
                                                                   {"From", 4.5F, false},
                                                                   {"To", 4.5F, false},
                                                                   {"Result", 6, false},
                                                                   {"Cause", 11, false}}};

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

/// Shows what a field is for while it is empty.
void drawFieldHint(const Ui& ui, bool isEmpty, std::string_view hint) {
    if (!isEmpty || ImGui::IsItemActive()) return;
    const Box field = Box::ofLastItem();
    const Point padding = ImGui::GetStyle().FramePadding;
    ImGui::GetWindowDrawList()->AddText(field.min + padding, ui.colors().dimText,
                                        fitText(hint, field.size().x - padding.x).c_str());
}

bool drawLeastField(Ui& ui, const char* name, const char* help, double& least, float width) {
    ImGui::SameLine();
    const auto check = [](std::string_view text) -> Result<void> {
        if (text.empty() || parseNumber(text)) return {};
        return Error{inQuotes(text) + " is not a number"};
    };
    const auto typed = ui.valueField(name, help, least > 0 ? formatExact(least) : "", check, width);
    drawFieldHint(ui, least <= 0, name);
    if (typed) least = parseNumber(*typed).value_or(0);
    return typed.has_value();
}

void drawSearchFilters(Ui& ui, const SessionListing& listing) {
    SessionState& state = ui.view.session;
    ListRequest& list = state.list;
    const float em = Ui::em();
    ImGui::AlignTextToFramePadding();
    ui.text(titleOfListing(listing), ui.colors().dimText, ui.theme.fonts.heading);
    if (list.frames || list.cause || !list.words.empty() || list.leastMilliseconds > 0 ||
        list.leastExpansions > 0) {
        ImGui::SameLine();
        if (ui.button("Show all", "Clear the range and the filters.")) state.showFrames({});
    }
    placeAtRight(27.5F * em + 2 * ImGui::GetStyle().ItemSpacing.x);
    const auto words = ui.textField(
        "Filter", "Lists the searches that have each word in their agent, name, result or cause.",
        list.words, 14 * em);
    drawFieldHint(ui, list.words.empty(), "Filter by agent, result or cause");
    if (words) list.words = *words;
    const bool hasTime = drawLeastField(
        ui, "Least ms", "Lists the searches that took at least this many milliseconds.",
        list.leastMilliseconds, 5.3F * em);
    const bool hasCount = drawLeastField(ui, "Least expanded",
                                         "Lists the searches with at least this many expansions.",
                                         list.leastExpansions, 8.2F * em);
    if (words || hasTime || hasCount) state.selected.reset();
}

void drawSortingTitles(Ui& ui) {
    ListRequest& list = ui.view.session.list;
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (std::size_t index = 0; index < kSearchTableColumns.size(); ++index) {
        if (!ImGui::TableNextColumn()) continue;
        const SearchTableColumn& spec = kSearchTableColumns[index];
        const auto column = static_cast<SearchColumn>(index);
        const Box cell =
            Box::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, Ui::em()});
        if (ImGui::Selectable(concat("##", spec.title).c_str())) {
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

void drawSearchCells(Ui& ui, const SessionProfile& profile, const SearchRow& row) {
    const World names = profile.namesFor(row);
    const std::array<std::string, kSearchTableColumns.size()> cells = {
        frameText(row.frame),
        askerOf(profile, row),
        row.hasTime ? millisecondsText(row.milliseconds) : "",
        formatCount(row.expansions),
        names.ofUser(row.query.start),
        names.ofUser(row.query.goal),
        std::string(labelOf(row.ending)),
        std::string(labelOf(row.waste))};
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (index > 0) ImGui::TableNextColumn();
        const Color color = static_cast<SearchColumn>(index) == SearchColumn::Cause
                                ? mix(colorOfWaste(ui, row.waste), ui.colors().text, 0.25F)
                                : ui.colors().text;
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
    const bool isClicked = ImGui::Selectable("##row", isChosen,
                                             ImGuiSelectableFlags_SpanAllColumns |
                                                 ImGuiSelectableFlags_AllowDoubleClick);
    const bool isHovered = ImGui::IsItemHovered();
    ui.describe(concat("Row/", index), nullptr);
    ImGui::SetCursorScreenPos(corner);
    drawSearchCells(ui, snapshot.profile, snapshot.profile.rows[position]);
    ImGui::TableNextColumn();
    const bool isOnLink = isHovered && ImGui::GetIO().MousePos.x >= ImGui::GetCursorScreenPos().x;
    if (isChosen || isHovered) {
        constexpr std::string_view kLink = "Open in the debugger";
        ui.rightAligned(textSize(kLink).x <= ImGui::GetContentRegionAvail().x
                            ? kLink
                            : kLink.substr(0, kLink.find(' ')),
                        isOnLink ? ui.colors().text : ui.colors().goodText);
        if (isChosen) ui.describe("Open the search", nullptr);
    }
    if (!isClicked) return;
    ui.view.session.selected = snapshot.firstNumber + position;
    if (isOnLink || ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        openSessionSearch(ui, listing.snapshot, position);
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

void drawSearchTable(Ui& ui, const SessionListing& listing) {
    drawSearchFilters(ui, listing);
    const bool isNewList =
        std::exchange(ui.view.session.drawnList, listing.request) != listing.request;
    const std::size_t first = chooseTablePage(ui, listing.rows.size(), isNewList);
    constexpr ImGuiTableFlags kFlags = ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY |
                                       ImGuiTableFlags_SizingStretchProp |
                                       ImGuiTableFlags_NoSavedSettings | ImGuiTableFlags_PadOuterX;
    const Point padding{std::round(0.45F * Ui::em()), std::round(0.22F * Ui::em())};
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, padding * 2);
    if (ImGui::BeginTable("searches", static_cast<int>(kSearchTableColumns.size()) + 1, kFlags,
                          {0, std::max(ImGui::GetContentRegionAvail().y, Ui::em())})) {
        for (const SearchTableColumn& column : kSearchTableColumns)
            ImGui::TableSetupColumn(column.title, ImGuiTableColumnFlags_WidthStretch,
                                    column.weight);
        ImGui::TableSetupColumn("Open", ImGuiTableColumnFlags_WidthStretch,
                                ImGui::GetWindowWidth() > 68 * Ui::em() ? 11.5F : 4);
        ImGui::TableSetupScrollFreeze(0, 1);
        if (isNewList) ImGui::SetScrollY(0);
        drawSortingTitles(ui);
        const auto chosen = chosenRow(ui, listing);
        const auto page = std::span(listing.rows)
                              .subspan(first, std::min(kRowsInPage, listing.rows.size() - first));
        // The rows of a session that is still arriving move by themselves.
        const bool isStill = !ui.bench.searches().isLoading() && !ui.bench.searches().isLive();
        const auto selected = chosen && isStill ? std::ranges::find(page, *chosen) : page.end();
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
