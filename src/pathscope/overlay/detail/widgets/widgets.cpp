#include "pathscope/overlay/detail/widgets/widgets.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

#include <cmath>

namespace pathscope::detail {

namespace {

constexpr double kTooltipDelay = 0.45;

/// `direction` is 1 to point down and -1 to point up.
void drawChevron(ImDrawList& list, Point center, float direction, Color color) {
    const float arm = 0.25F * Widgets::em();
    const Point tip = center + Point{0, direction * arm / 2};
    const std::array<ImVec2, 3> points = {tip - Point{arm, direction * arm}, tip,
                                          tip - Point{-arm, direction * arm}};
    strokeLine(list, points, color, Widgets::em() / 12);
}

void drawCheckMark(ImDrawList& list, Point center) {
    const float unit = Widgets::em() / 4;
    const std::array<ImVec2, 3> points = {center + Point{-1.2F, 0} * unit,
                                          center + Point{-0.4F, 0.8F} * unit,
                                          center + Point{1.2F, -0.9F} * unit};
    strokeLine(list, points, ImGui::GetColorU32(ImGuiCol_CheckMark), 0.55F * unit);
}

/// The background of the last item.
ImU32 frameColor() {
    return ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg);
}

} // namespace

void Widgets::beginFrame(Point size) {
    shape_ = shapeOfScreen(size * (1 / em()));
    if (!std::exchange(anyHovered_, false)) hoveredName_.clear();
    waitingForTooltip_ = false;
    scrollToNew_.beginFrame();
    if (probe == nullptr) return;
    probe->controls.clear();
    probe->text.clear();
}

bool Widgets::isHeld(bool wasClicked) const {
    if (!hasFinger()) return ImGui::IsItemActive();
    return wasClicked || (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left));
}

void Widgets::record(std::string_view content) const {
    if (probe == nullptr) return;
    probe->text.append(content).push_back('\n');
    if (probe->onItem) probe->onItem(content);
}

void Widgets::sameLineIfFits(float width, float gap) {
    ImGui::SameLine(0, gap);
    if (roomLeft() < width) ImGui::NewLine();
}

float Widgets::buttonWidth(std::string_view label) {
    return std::max(textSize(label).x + 2 * ImGui::GetStyle().FramePadding.x,
                    ImGui::GetFrameHeight());
}

float Widgets::shareOfRow(int count) {
    const float gaps = toFloat(count - 1) * ImGui::GetStyle().ItemSpacing.x;
    return std::max(1.0F, std::floor((roomLeft() - gaps) / toFloat(count)));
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
    const Point inset{0, isCompact() ? ImGui::GetStyle().FramePadding.y + em() / 8 : 0};
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + inset.y);
    heading(title);
    const Box label = Box::ofLastItem();
    ImGui::SetCursorScreenPos(label.min - inset);
    if (ImGui::InvisibleButton(
            title, {std::max(1.0F, roomLeft()), std::max(1.0F, label.size().y + 2 * inset.y)})) {
        storage.SetBool(id, !open);
        scrollToNew_.watch();
    }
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
    scrollToNew_.note(ImGui::GetID(std::string(name).c_str()));
    if (probe != nullptr && ImGui::IsItemVisible())
        probe->controls.insert_or_assign(std::string(name), Box::ofLastItem());
    if (probe != nullptr && probe->onItem) probe->onItem(name);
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
    ImGui::PushTextWrapPos((isCompact() ? 18.0F : 22.0F) * em());
    text(help, theme.colors.text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    // A new window takes two frames to find its size.
    waitingForTooltip_ = ImGui::GetTime() - hoveredSince_ < kTooltipDelay + 0.15;
}

bool Widgets::button(const char* label, const char* help, float width) {
    const bool pressed = ImGui::Button(label, {std::max(width, buttonWidth(label)), 0});
    if (pressed) scrollToNew_.watch();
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

bool Widgets::tintedButton(const char* name, std::string_view content, const char* help,
                           Color tint) {
    ImGui::PushStyleColor(ImGuiCol_Button, mix(theme.colors.panel, tint, 0.14F));
    const bool pressed = ImGui::Button(concat("##", name).c_str(), {std::max(1.0F, roomLeft()), 0});
    ImGui::PopStyleColor();
    const Box box = Box::ofLastItem();
    // A finger's button has room for two lines.
    const float room = box.size().x - em();
    const std::string shown =
        isCompact() ? wrapText(fitText(content, 1.6F * room), room) : fitText(content, room);
    const Point corner = box.center() - textSize(shown) * 0.5F;
    ImGui::GetWindowDrawList()->AddText({std::round(corner.x), std::round(corner.y)}, tint,
                                        shown.c_str());
    record(content);
    describe(name, help);
    return pressed;
}

bool Widgets::toggle(const char* label, const char* help, bool on, float width) {
    if (on) {
        ImGui::PushStyleColor(ImGuiCol_Button, theme.colors.selected);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, theme.colors.selected);
    }
    const bool pressed = button(label, help, width);
    ImGui::PopStyleColor(on ? 2 : 0);
    // A tab stays under the pointer, however long its page is.
    if (pressed) scrollToNew_.stopWatching();
    return pressed;
}

void Widgets::markFocus(bool hasJustCome) const {
    if (isTouched) return;
    const Box item = Box::ofLastItem();
    strokeRect(*ImGui::GetWindowDrawList(), item.min, item.max, theme.colors.text,
               ImGui::GetStyle().FrameRounding, em() / 8);
    if (hasJustCome) ImGui::SetScrollHereY();
}

bool Widgets::checkbox(const char* label, const char* help, bool& value) {
    // ImGui's own box would be as high as the row.
    const float side = em() + 2;
    const float indent = side + std::round(em() / 2);
    const bool changed = ImGui::InvisibleButton(
        label, {indent + textSize(label).x, isCompact() ? ImGui::GetFrameHeight() : side});
    if (changed) {
        value = !value;
        scrollToNew_.watch();
    }
    const Box row = Box::ofLastItem();
    const Box box = Box::at({row.min.x, std::round(row.center().y - side / 2)}, {side, side});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(box.min, box.max, frameColor(), em() / 4);
    if (value) drawCheckMark(list, box.center());
    list.AddText(box.min + Point{indent, 1}, ImGui::GetColorU32(ImGuiCol_Text), label);
    describe(label, help);
    return changed;
}

bool Widgets::menuItem(const char* label, const char* keys, const char* help, bool checked,
                       bool enabled) {
    if (isCompact()) {
        ImGui::BeginDisabled(!enabled);
        const bool tapped = listRow(label, false, help);
        ImGui::EndDisabled();
        const Box row = Box::ofLastItem();
        if (checked) drawCheckMark(*ImGui::GetWindowDrawList(), {row.max.x - em(), row.center().y});
        return tapped;
    }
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
    const Box box = Box::at(ImGui::GetCursorScreenPos(), {width, ImGui::GetFrameHeight()});
    const auto chosen = comboBox(label, help, choices, shown, width, refusals);
    const Point padding = ImGui::GetStyle().FramePadding;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(box.min + padding, ImGui::GetColorU32(ImGuiCol_Text),
                 fitText(shown, width - padding.x - 1.1F * em()).c_str());
    drawChevron(list, {box.max.x - 0.65F * em(), box.center().y}, 1, theme.colors.dimText);
    return chosen;
}

std::optional<std::size_t> Widgets::chip(const char* label, const char* help,
                                         std::span<const Choice> choices, std::string_view shown,
                                         float width, std::span<const std::string> refusals) {
    const Point corner = ImGui::GetCursorScreenPos();
    const auto chosen = comboBox(label, help, choices, shown, width, refusals);
    const float left = std::round(em() / 2);
    const float middle = std::round(ImGui::GetFrameHeight() / 2 - em() / 8);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(corner + Point{left, middle}, ImGui::GetColorU32(ImGuiCol_Text),
                 fitText(shown, width - 1.3F * left).c_str());
    drawChevron(list, corner + Point{width - 0.65F * em(), middle - 0.4F * em()}, 1,
                theme.colors.dimText);
    pushFont(theme.fonts.footnote);
    list.AddText(corner + Point{left, middle - em()}, theme.colors.dimText, label);
    ImGui::PopFont();
    return chosen;
}

std::optional<std::size_t> Widgets::comboBox(const char* label, const char* help,
                                             std::span<const Choice> choices,
                                             std::string_view shown, float width,
                                             std::span<const std::string> refusals) {
    ImGui::SetNextItemWidth(width);
    const float padding = ImGui::GetStyle().FramePadding.x;
    std::optional<std::size_t> chosen;
    const bool open =
        ImGui::BeginCombo(concat("##", label).c_str(), "",
                          ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
    if (!open) {
        describe(label, help);
        return chosen;
    }
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const Point corner = Point(ImGui::GetCursorScreenPos()) + Point{0, rowInset()};
        const bool isRefused = i < refusals.size() && !refusals[i].empty();
        if (selectable(concat("##", i).c_str(), shown == choices[i].label,
                       isRefused ? ImGuiSelectableFlags_Disabled : ImGuiSelectableFlags_None,
                       std::max(textSize(choices[i].label).x, width - 2 * padding)))
            chosen = i;
        ImGui::GetWindowDrawList()->AddText(
            corner, isRefused ? theme.colors.dimText.withAlpha(140) : theme.colors.text,
            choices[i].label);
        describe(concat(label, '/', choices[i].label),
                 isRefused ? refusals[i].c_str() : choices[i].help);
    }
    if (isKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
    if (chosen) scrollToNew_.watch();
    return chosen;
}

bool Widgets::slider(const char* name, const char* help, float& share, std::string_view caption,
                     float width) {
    const bool clicked = ImGui::InvisibleButton(
        name, {std::max(1.0F, width > 0 ? width : roomLeft()), ImGui::GetFrameHeight()});
    const Box box = Box::ofLastItem();
    const bool moved = isHeld(clicked) &&
                       (clicked || ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0);
    if (moved)
        share = std::clamp((ImGui::GetIO().MousePos.x - box.min.x) / box.size().x, 0.0F, 1.0F);

    const ImGuiStyle& style = ImGui::GetStyle();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(box.min, box.max, frameColor(), style.FrameRounding);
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

double Widgets::steadyTime(const char* name, double measured) {
    constexpr double kNoise = 1.4;
    float& shown = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(name));
    if (measured > kNoise * shown || shown > kNoise * measured) shown = toFloat(measured);
    return shown;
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
