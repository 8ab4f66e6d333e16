// The widgets for lists and tables.

#include "pathscope/base/detail/text.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/overlay/detail/widgets/widgets.hpp"

#include <cmath>

namespace pathscope::detail {

void Widgets::revealRow(std::optional<std::size_t> row, float top, float rowHeight) {
    const int number = row ? static_cast<int>(*row) : -1;
    const float height = ImGui::GetWindowHeight();
    ImGuiStorage& last = *ImGui::GetStateStorage();
    const bool isNewRow =
        std::exchange(*last.GetIntRef(ImGui::GetID("revealed row"), -1), number) != number;
    const bool isResized =
        std::exchange(*last.GetFloatRef(ImGui::GetID("list height")), height) != height;
    if (!row || (!isNewRow && !isResized)) return;
    const float first = top - ImGui::GetWindowPos().y;
    // A table's titles cover the top of the window.
    const float covered = std::min(first + ImGui::GetScrollY(), rowHeight);
    const float y = first + toFloat(*row) * rowHeight;
    if (y < covered - 1 || y + rowHeight > height)
        ImGui::SetScrollY(std::max(
            0.0F, ImGui::GetScrollY() + y - std::max(covered, (covered + height - rowHeight) / 2)));
}

float Widgets::rowInset() const {
    if (!isCompact()) return 0;
    return std::round((1.5F * em() - ImGui::GetStyle().ItemSpacing.y) / 2);
}

bool Widgets::selectable(const char* id, bool selected, ImGuiSelectableFlags flags,
                         float width) const {
    return ImGui::Selectable(id, selected, flags, {width, em() + 2 * rowInset()});
}

bool Widgets::listRow(std::string_view content, bool selected, const char* help) {
    // The text is drawn apart, because ImGui would hide whatever follows ## in a label.
    const Point corner = Point(ImGui::GetCursorScreenPos()) + Point{0, rowInset()};
    const std::string shown = fitText(content, roomLeft());
    const bool clicked = selectable(concat("##", content).c_str(), selected,
                                    ImGuiSelectableFlags_SpanAllColumns | kKeepPopupsOpen);
    describe(content, help);
    ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(ImGuiCol_Text), shown.c_str());
    record(content);
    return clicked;
}

bool Widgets::beginTable(const char* id, std::initializer_list<std::string_view> titles) const {
    constexpr ImGuiTableFlags kFlags = ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY |
                                       ImGuiTableFlags_SizingStretchSame |
                                       ImGuiTableFlags_NoSavedSettings | ImGuiTableFlags_PadOuterX;
    if (!ImGui::BeginTable(id, static_cast<int>(titles.size()), kFlags, {0, heightOfList(5.2F)}))
        return false;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1.2F);
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (const std::string_view title : titles) {
        ImGui::TableNextColumn();
        if (ImGui::TableGetColumnIndex() == 0)
            text(title, theme.colors.dimText);
        else
            rightAligned(title, theme.colors.dimText);
    }
    return true;
}

bool Widgets::tableRow(std::string_view first, std::initializer_list<std::string> others,
                       bool selected) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const bool clicked = listRow(first, selected);
    for (const std::string& other : others) {
        ImGui::TableNextColumn();
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + rowInset());
        rightAligned(other, theme.colors.text);
    }
    return clicked;
}

} // namespace pathscope::detail
