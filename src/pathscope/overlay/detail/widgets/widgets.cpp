#include "pathscope/overlay/detail/widgets/widgets.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

#include <cmath>

namespace pathscope::detail {

namespace {

constexpr double kTooltipDelay = 0.45;

float roomLeft() { return ImGui::GetContentRegionAvail().x; }

/// `direction` is 1 to point down and -1 to point up.
void drawChevron(ImDrawList& list, Point center, float direction, Color color) {
    const float arm = 0.25F * Widgets::em();
    const Point tip = center + Point{0, direction * arm / 2};
    const std::array<ImVec2, 3> points = {tip - Point{arm, direction * arm}, tip,
                                          tip - Point{-arm, direction * arm}};
    strokeLine(list, points, color, Widgets::em() / 12);
}

} // namespace

void Widgets::beginFrame() {
    if (!std::exchange(anyHovered_, false)) hoveredName_.clear();
    waitingForTooltip_ = false;
    if (probe != nullptr) *probe = {};
}

void Widgets::record(std::string_view content) const {
    if (probe != nullptr) probe->text.append(content).push_back('\n');
}

void Widgets::sameLineIfFits(float width, float gap) {
    ImGui::SameLine(0, gap);
    if (roomLeft() < width) ImGui::NewLine();
}

float Widgets::buttonWidth(std::string_view label) {
    return textSize(label).x + 2 * ImGui::GetStyle().FramePadding.x;
}

void Widgets::heading(std::string_view title) const {
    if (ImGui::GetCursorPosY() > 1.5F * em()) ImGui::Dummy({0, 0.15F * em()});
    std::string capitals(title);
    for (char& c : capitals)
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    paragraph(capitals, theme.colors.dimText, theme.fonts.heading);
}

bool Widgets::section(const char* title, const char* help, bool openAtFirst) {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID(title);
    const bool open = storage.GetBool(id, openAtFirst);
    heading(title);
    const Box label = Box::ofLastItem();
    ImGui::SetCursorScreenPos(label.min);
    if (ImGui::InvisibleButton(title, {std::max(1.0F, roomLeft()), std::max(1.0F, label.size().y)}))
        storage.SetBool(id, !open);
    drawChevron(*ImGui::GetWindowDrawList(),
                {ImGui::GetItemRectMax().x - 0.65F * em(), label.center().y}, open ? -1.0F : 1.0F,
                ImGui::IsItemHovered() ? theme.colors.text : theme.colors.dimText);
    describe(title, help);
    return open;
}

void Widgets::text(std::string_view content) const {
    if (content.empty()) content = "";
    ImGui::TextUnformatted(content.data(), content.data() + content.size());
    record(content);
}

void Widgets::text(std::string_view content, Color color, ImFont* font) const {
    pushFont(font);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    text(content);
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void Widgets::paragraph(std::string_view content) const { paragraph(content, theme.colors.text); }

void Widgets::paragraph(std::string_view content, Color color, ImFont* font) const {
    pushFont(font);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    // ImGui still has to break a word that is longer than the line.
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(wrapText(content, roomLeft()).c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
    ImGui::PopFont();
    record(content);
}

void Widgets::rightAligned(std::string_view content, Color color) const {
    const std::string shown = fitText(content, roomLeft());
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, roomLeft() - textSize(shown).x));
    text(shown, color);
}

void Widgets::figure(std::string_view name, std::string_view value, const char* help) {
    text(name, theme.colors.dimText);
    if (help != nullptr) describe(name, help);
    ImGui::SameLine();
    rightAligned(value, theme.colors.text);
}

void Widgets::rowLabel(std::string_view name) const {
    const float column = ImGui::GetCursorPosX() + 5.3F * em();
    ImGui::AlignTextToFramePadding();
    text(name);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(column, ImGui::GetCursorPosX()));
    ImGui::SetNextItemWidth(roomLeft());
}

void Widgets::describe(std::string_view name, const char* help) {
    if (probe != nullptr && ImGui::IsItemVisible())
        probe->controls.insert_or_assign(std::string(name), Box::ofLastItem());
    if (help == nullptr || *help == '\0' ||
        !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive())
        return;
    anyHovered_ = true;
    if (hoveredName_ != name) {
        hoveredName_ = name;
        hoveredSince_ = ImGui::GetTime();
    }
    if (ImGui::GetTime() - hoveredSince_ < kTooltipDelay) {
        waitingForTooltip_ = true;
        return;
    }
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(22 * em());
    text(help, theme.colors.text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    // A new window takes two frames to find its size.
    waitingForTooltip_ = ImGui::GetTime() - hoveredSince_ < kTooltipDelay + 0.15;
}

bool Widgets::button(const char* label, const char* help, float width) {
    const bool pressed =
        ImGui::Button(label, {width > 0 ? std::max(width, buttonWidth(label)) : 0, 0});
    describe(label, help);
    return pressed;
}

bool Widgets::primaryButton(const char* label, const char* help, float width) {
    const Palette& colors = theme.colors;
    ImGui::PushStyleColor(ImGuiCol_Button, colors.accent);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, mix(colors.accent, colors.text, 0.2F));
    ImGui::PushStyleColor(ImGuiCol_Text, colors.onAccent);
    pushFont(theme.fonts.bold);
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopFont();
    ImGui::PopStyleColor(3);
    describe(label, help);
    return pressed;
}

bool Widgets::toggle(const char* label, const char* help, bool on, float width) {
    if (on) {
        ImGui::PushStyleColor(ImGuiCol_Button, theme.colors.selected);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, theme.colors.selected);
    }
    const bool pressed = button(label, help, width);
    ImGui::PopStyleColor(on ? 2 : 0);
    return pressed;
}

bool Widgets::checkbox(const char* label, const char* help, bool& value) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{1, 1});
    const bool changed = ImGui::Checkbox(label, &value);
    ImGui::PopStyleVar();
    describe(label, help);
    return changed;
}

bool Widgets::menuItem(const char* label, const char* keys, const char* help, bool checked,
                       bool enabled) {
    const bool chosen = ImGui::MenuItem(label, keys, checked, enabled);
    describe(label, help);
    return chosen;
}

bool Widgets::beginMenu(const char* label) {
    const bool open = ImGui::BeginMenu(label);
    if (!open) describe(concat("Menu/", label), nullptr);
    return open;
}

std::optional<std::size_t> Widgets::choose(const char* label, const char* help,
                                           std::span<const Choice> choices, std::string_view shown,
                                           std::span<const std::string> refusals) {
    rowLabel(label);
    return dropDown(label, help, choices, shown, roomLeft(), refusals);
}

std::optional<std::size_t> Widgets::dropDown(const char* label, const char* help,
                                             std::span<const Choice> choices,
                                             std::string_view shown, float width,
                                             std::span<const std::string> refusals) {
    ImGui::SetNextItemWidth(width);
    const Box box = Box::at(ImGui::GetCursorScreenPos(), {width, ImGui::GetFrameHeight()});
    const float padding = ImGui::GetStyle().FramePadding.x;
    ImDrawList& list = *ImGui::GetWindowDrawList();

    std::optional<std::size_t> chosen;
    const std::string preview = fitText(shown, box.size().x - padding - 1.1F * em());
    const bool open =
        ImGui::BeginCombo(concat("##", label).c_str(), "",
                          ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
    list.AddText(box.min + ImGui::GetStyle().FramePadding, ImGui::GetColorU32(ImGuiCol_Text),
                 preview.c_str());
    drawChevron(list, {box.max.x - 0.65F * em(), box.center().y}, 1, theme.colors.dimText);
    if (!open) {
        describe(label, help);
        return chosen;
    }
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const Point corner = ImGui::GetCursorScreenPos();
        const bool isRefused = i < refusals.size() && !refusals[i].empty();
        if (ImGui::Selectable(concat("##", i).c_str(), shown == choices[i].label,
                              isRefused ? ImGuiSelectableFlags_Disabled : ImGuiSelectableFlags_None,
                              {std::max(textSize(choices[i].label).x, width - 2 * padding), 0}))
            chosen = i;
        ImGui::GetWindowDrawList()->AddText(
            corner, isRefused ? theme.colors.dimText.withAlpha(140) : theme.colors.text,
            choices[i].label);
        describe(concat(label, '/', choices[i].label),
                 isRefused ? refusals[i].c_str() : choices[i].help);
    }
    if (isKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
    return chosen;
}

bool Widgets::slider(const char* name, const char* help, float& share, std::string_view caption,
                     float width) {
    ImGui::InvisibleButton(
        name, {std::max(1.0F, width > 0 ? width : roomLeft()), ImGui::GetFrameHeight()});
    const Box box = Box::ofLastItem();
    const bool moved =
        ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0);
    if (moved)
        share = std::clamp((ImGui::GetIO().MousePos.x - box.min.x) / box.size().x, 0.0F, 1.0F);

    const ImGuiStyle& style = ImGui::GetStyle();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(
        box.min, box.max,
        ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg),
        style.FrameRounding);
    const float filled =
        std::max(2 * style.FrameRounding, std::clamp(share, 0.0F, 1.0F) * box.size().x);
    list.AddRectFilled(box.min, {box.min.x + filled, box.max.y}, theme.colors.selected,
                       style.FrameRounding);
    if (!caption.empty())
        list.AddText(box.min + style.FramePadding, theme.colors.text, caption.data(),
                     caption.data() + caption.size());
    record(caption);
    describe(name, help);
    return moved;
}

std::optional<std::string> Widgets::textField(const char* name, const char* help,
                                              std::string_view shown, float width) {
    std::string buffer(shown);
    buffer.resize(shown.size() + 1024);
    ImGui::SetNextItemWidth(width > 0 ? width : roomLeft());
    const bool edited = ImGui::InputText(concat("##", name).c_str(), buffer.data(), buffer.size(),
                                         ImGuiInputTextFlags_AutoSelectAll);
    describe(name, help);
    if (!edited) return std::nullopt;
    return buffer.substr(0, buffer.find('\0'));
}

std::optional<std::string>
Widgets::valueField(const char* name, const char* help, std::string_view shown,
                    const std::function<Result<void>(std::string_view)>& check, float width) {
    const ImGuiID id = ImGui::GetID(name);
    // A long fraction is rounded to fit, and keeps its exact value until another is typed.
    constexpr std::size_t kLongestNumber = 12;
    const bool isLong = shown.size() > kLongestNumber && shown.find('.') != std::string_view::npos;
    const auto number = isLong ? parseNumber(shown) : std::nullopt;
    const std::string brief = number ? formatDigits(*number, 7) : std::string(shown);
    auto typed = textField(name, help, brief, width);
    if (typed == brief) typed = shown;
    if (ImGui::IsItemActivated()) typing_ = {std::string(shown), std::string(shown)};
    std::optional<std::string> changed;
    if (typed) {
        const auto text = withDecimalPoint(trim(*typed));
        const Result<void> valid = text ? check(*text) : text.error();
        refusedField_ = valid ? 0 : id;
        if (!valid) whyRefused_ = valid.error().message;
        const std::string wanted = valid ? *text : typing_.before;
        if (std::exchange(typing_.inForce, wanted) != wanted) changed = wanted;
    }
    if (refusedField_ != id) return changed;
    if (!ImGui::IsItemActive()) {
        refusedField_ = 0;
        refusal_ = concat("The old value stays: ", whyRefused_, '.');
        return changed;
    }
    // The reason floats below the field, so that the other controls stay where they are.
    const Box field = Box::ofLastItem();
    const Point corner{field.min.x, field.max.y};
    const Point padding{em() / 3, em() / 5};
    const float wrap = 16 * em();
    const Point size =
        Point(ImGui::CalcTextSize(whyRefused_.c_str(), nullptr, false, wrap)) + padding * 2;
    const Point shownAt{std::min(corner.x, ImGui::GetIO().DisplaySize.x - size.x), corner.y};
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(shownAt, shownAt + size, theme.colors.backdrop, em() / 4);
    list.AddText(nullptr, 0, shownAt + padding, theme.colors.errorText, whyRefused_.c_str(),
                 nullptr, wrap);
    record(whyRefused_);
    return changed;
}

bool Widgets::numberField(const char* name, const char* help, double& value, double low,
                          double high, float width) {
    const auto check = [&](std::string_view text) -> Result<void> {
        if (const auto number = parseNumber(text); number && *number >= low && *number <= high)
            return {};
        return Error{concat(inQuotes(text), " is not a number from ", low, " to ", high)};
    };
    const auto typed = valueField(name, help, formatExact(value), check, width);
    if (typed) value = parseNumber(*typed).value_or(value);
    return typed.has_value();
}

bool Widgets::integerField(const char* label, const char* help, int& value, int low, int high) {
    const auto check = [&](std::string_view text) -> Result<void> {
        if (const auto number = parseInteger(text); number && *number >= low && *number <= high)
            return {};
        return Error{concat(inQuotes(text), " is not a whole number from ", low, " to ", high)};
    };
    rowLabel(label);
    const auto typed = valueField(label, help, std::to_string(value), check);
    if (typed) value = static_cast<int>(parseInteger(*typed).value_or(value));
    return typed.has_value();
}

double Widgets::steadyTime(const char* name, double measured) {
    constexpr double kNoise = 1.4;
    float& shown = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(name));
    if (measured > kNoise * shown || shown > kNoise * measured) shown = toFloat(measured);
    return shown;
}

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

bool Widgets::listRow(std::string_view content, bool selected, const char* help) {
    // The text is drawn apart, because ImGui would hide whatever follows ## in a label.
    const Point corner = ImGui::GetCursorScreenPos();
    const std::string shown = fitText(content, roomLeft());
    const bool clicked = ImGui::Selectable(concat("##", content).c_str(), selected,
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
    if (!ImGui::BeginTable(id, static_cast<int>(titles.size()), kFlags,
                           {0, std::max(ImGui::GetContentRegionAvail().y, 5.2F * em())}))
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
        rightAligned(other, theme.colors.text);
    }
    return clicked;
}

Box Widgets::beginCard(ImDrawListSplitter& layers, float margin) {
    const Box outer = Box::at(ImGui::GetCursorScreenPos(), {roomLeft(), 0});
    const float padding = std::round(kCardPadding * em());
    layers.Split(ImGui::GetWindowDrawList(), 2);
    layers.SetCurrentChannel(ImGui::GetWindowDrawList(), 1);
    ImGui::SetCursorScreenPos(outer.min + Point{padding, std::round(margin * em())});
    // A table's one column gives the content a right edge to wrap and align at.
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2{0, 0});
    cardIsVisible_ =
        ImGui::BeginTable("card", 1, ImGuiTableFlags_NoClip | ImGuiTableFlags_NoSavedSettings,
                          {std::max(1.0F, outer.size().x - 2 * padding), 0});
    if (cardIsVisible_) ImGui::TableNextColumn();
    return outer;
}

void Widgets::endCard(ImDrawListSplitter& layers, Box outer, Color tint, float margin) const {
    if (cardIsVisible_) ImGui::EndTable();
    ImGui::PopStyleVar();
    outer.max.y = std::max(outer.min.y, ImGui::GetItemRectMax().y) + std::round(margin * em());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    layers.SetCurrentChannel(&list, 0);
    list.AddRectFilled(outer.min, outer.max, mix(theme.colors.panel, tint, 0.14F), 0.4F * em());
    layers.Merge(&list);
    ImGui::SetCursorScreenPos(outer.min);
    ImGui::Dummy(outer.size());
}

} // namespace pathscope::detail
