#pragma once

#include "pathscope/overlay/detail/widgets/geometry.hpp"
#include "pathscope/overlay/detail/widgets/screen_shape.hpp"
#include "pathscope/overlay/detail/widgets/scroll_to_new.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include "pathscope/overlay/detail/widgets/theme.hpp"
#include "pathscope/search/detail/options/option_table.hpp"

#include <cmath>
#include <functional>
#include <map>
#include <utility>

namespace pathscope::detail {

/// What a frame showed, for scripts and tests that drive the interface.
struct Probe {
    std::map<std::string, Box, std::less<>> controls;
    std::string text;
    /// If set, this is called with the name of each control and each text, as it is drawn.
    std::function<void(std::string_view)> onItem;
};

/// The controls that panels are made of. Each has a tooltip, and no text is a format string.
class Widgets {
public:
    Theme theme;
    Probe* probe = nullptr;
    /// Whether the pointer was last moved by a finger. The host says so, if it knows.
    bool isTouched = false;

    /// `size` is the room that the whole interface has.
    void beginFrame(Point size);
    ScreenShape shape() const { return shape_; }
    bool isCompact() const { return shape_ != ScreenShape::Wide; }
    /// Whether the pointer may be a finger, which is not exact, covers what it points at, and
    /// scrolls a panel by dragging its controls.
    bool hasFinger() const { return isTouched || isCompact(); }
    /// How far from a mark on the map the pointer may be to take it, given what a mouse gets.
    float reach(float ofMouse) const { return hasFinger() ? 1.35F * em() : ofMouse; }
    /// Whether the pointer holds the last item, such as a slider. A finger does not until it has
    /// tapped or dragged, since it may be about to scroll.
    bool isHeld(bool wasClicked) const;
    /// Whether a tooltip is about to appear.
    bool needsAnotherFrame() const { return waitingForTooltip_; }

    static float em() { return ImGui::GetFontSize(); }
    static float roomLeft() { return ImGui::GetContentRegionAvail().x; }
    /// Places the next item on the same line if it fits there.
    static void sameLineIfFits(float width, float gap = -1);
    static void secondColumn() { ImGui::SameLine(8.4F * em()); }
    static float buttonWidth(std::string_view label);
    /// The width of each of so many controls that share the rest of the row.
    static float shareOfRow(int count);

    void heading(std::string_view title) const;
    /// A heading that folds what follows it away. Returns whether that is shown.
    bool section(const char* title, const char* help, bool openAtFirst = false);
    void text(std::string_view content) const;
    void text(std::string_view content, Color color, ImFont* font = nullptr) const;
    void paragraph(std::string_view content) const;
    void paragraph(std::string_view content, Color color, ImFont* font = nullptr) const;
    void note(std::string_view content) const { paragraph(content, theme.colors.dimText); }
    /// Draws text that ends at the right edge of the panel or table column, cut short if it must
    /// be.
    void rightAligned(std::string_view content, Color color) const;
    /// A name on the left and its value on the right.
    void figure(std::string_view name, std::string_view value, const char* help = nullptr);
    /// Starts a row with a name, and leaves the rest of it to the next control.
    void rowLabel(std::string_view name) const;

    /// Gives the last item its name for the probe, and its tooltip.
    void describe(std::string_view name, const char* help);
    /// Tells the probe of text that was drawn by other means.
    void record(std::string_view content) const;
    bool button(const char* label, const char* help, float width = 0);
    bool primaryButton(const char* label, const char* help, float width = 0);
    /// A button across the row that leads to the cards of this color. Its text may be any.
    bool tintedButton(const char* name, std::string_view content, const char* help, Color tint);
    bool toggle(const char* label, const char* help, bool on, float width = 0);
    /// Rings the last item as the one that Enter presses. If the focus has just come to it, it is
    /// scrolled into view.
    void markFocus(bool hasJustCome) const;
    bool checkbox(const char* label, const char* help, bool& value);
    bool menuItem(const char* label, const char* keys, const char* help, bool checked = false,
                  bool enabled = true);
    bool beginMenu(const char* label);
    /// A labeled drop-down list. Returns the choice that was just made.
    /// A choice whose entry in `refusals` is not empty is disabled, and gives that as the reason.
    std::optional<std::size_t> choose(const char* label, const char* help,
                                      std::span<const Choice> choices, std::string_view shown,
                                      std::span<const std::string> refusals = {});
    std::optional<std::size_t> dropDown(const char* label, const char* help,
                                        std::span<const Choice> choices, std::string_view shown,
                                        float width, std::span<const std::string> refusals = {});
    template <class Enum>
    bool chooseEnum(const char* label, const char* help, std::span<const Choice> choices,
                    Enum& value) {
        const auto chosen =
            choose(label, help, choices, choices[static_cast<std::size_t>(value)].label);
        if (chosen) value = static_cast<Enum>(*chosen);
        return chosen.has_value();
    }
    /// A drop-down list that is two lines high, with its label inside it.
    std::optional<std::size_t> chip(const char* label, const char* help,
                                    std::span<const Choice> choices, std::string_view shown,
                                    float width, std::span<const std::string> refusals = {});
    /// A bar filled up to `share`, from 0 to 1, with a caption on it. Returns whether it moved.
    bool slider(const char* name, const char* help, float& share, std::string_view caption,
                float width = 0);
    /// Returns the text whenever it is edited. While it has the focus, `shown` is ignored.
    std::optional<std::string> textField(const char* name, const char* help, std::string_view shown,
                                         float width = 0);
    /// A field for a value that `check` may refuse. It returns the text to put in force whenever
    /// that changes. While the typed text is refused, that is the one from before the typing began,
    /// and the field says why. A decimal comma is read as a point.
    std::optional<std::string>
    valueField(const char* name, const char* help, std::string_view shown,
               const std::function<Result<void>(std::string_view)>& check, float width = 0);
    /// These return whether the value changed.
    bool numberField(const char* name, const char* help, double& value, double low, double high,
                     float width = 0);
    bool integerField(const char* label, const char* help, int& value, int low, int high);

    /// Why the field that was last left kept its old value. Each reason is returned once.
    std::string takeRefusal() { return std::exchange(refusal_, {}); }
    /// A measured time as it is to be shown: the one last shown under this name, unless the new one
    /// differs from that by more than measuring twice would.
    static double steadyTime(const char* name, double measured);

    /// The room above and below the text of a list's row, which makes it as high as a finger.
    float rowInset() const;
    /// The height for a list that fills the rest of its panel, but has at least so many lines of
    /// text. In a sheet it has more, since the sheet scrolls too.
    float heightOfList(float leastLines) const {
        return std::max(ImGui::GetContentRegionAvail().y, (isCompact() ? 10 : leastLines) * em());
    }
    /// An empty row of a list. Returns whether it was clicked.
    bool selectable(const char* id, bool selected, ImGuiSelectableFlags flags = 0,
                    float width = 0) const;
    /// One line of a list that can be clicked.
    bool listRow(std::string_view content, bool selected, const char* help = nullptr);
    /// Calls `row` only for the rows in view. They must all be of one height. A row that has newly
    /// become the `selected` one is scrolled into view.
    template <class Row>
    static void longList(std::size_t count, const Row& row,
                         std::optional<std::size_t> selected = {}) {
        float rowHeight = 0;
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(count));
        // In a table, only now has the cursor left the titles, which do not scroll.
        const float top = ImGui::GetCursorScreenPos().y;
        while (clipper.Step()) {
            rowHeight = clipper.ItemsHeight;
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
                ImGui::PushID(index);
                row(static_cast<std::size_t>(index));
                ImGui::PopID();
            }
        }
        if (rowHeight > 0) revealRow(selected, top, rowHeight);
    }

    /// A scrolling table that fills the rest of the panel. `row` calls tableRow, for rows in view.
    template <class Row>
    void table(const char* id, std::initializer_list<std::string_view> titles, std::size_t count,
               const Row& row, std::optional<std::size_t> selected = {}) const {
        if (!beginTable(id, titles)) return;
        longList(count, row, selected);
        ImGui::EndTable();
    }
    /// Draws one row of a table. Returns whether it was clicked.
    bool tableRow(std::string_view first, std::initializer_list<std::string> others, bool selected);

    /// Sets lines of text closer together while it lives.
    struct Tight {
        Tight() {
            ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                                ImVec2{ImGui::GetStyle().ItemSpacing.x, std::round(em() / 5)});
        }
        Tight(const Tight&) = delete;
        Tight& operator=(const Tight&) = delete;
        ~Tight() { ImGui::PopStyleVar(); }
    };

    static constexpr float kCardPadding = 0.7F;
    /// A rounded, tinted box around whatever `content` draws, with a margin above and below it in
    /// lines of text.
    template <class Content>
    void card(Color tint, const Content& content, float margin = kCardPadding) {
        ImDrawListSplitter layers;
        const Box outer = beginCard(layers, margin);
        content();
        endCard(layers, outer, tint, margin);
    }

    void plainCard(Color tint, std::string_view headline, std::string_view message) {
        card(tint, [&] {
            paragraph(headline, tint, theme.fonts.bold);
            paragraph(message);
        });
    }

private:
    /// A drop-down list whose box is left empty.
    std::optional<std::size_t> comboBox(const char* label, const char* help,
                                        std::span<const Choice> choices, std::string_view shown,
                                        float width, std::span<const std::string> refusals);
    static void revealRow(std::optional<std::size_t> row, float top, float rowHeight);
    bool beginTable(const char* id, std::initializer_list<std::string_view> titles) const;
    Box beginCard(ImDrawListSplitter& layers, float margin);
    void endCard(ImDrawListSplitter& layers, Box outer, Color tint, float margin) const;

    /// The value field that has the focus.
    struct Typing {
        std::string before;
        std::string inForce;
    };
    Typing typing_;
    ScrollToNew scrollToNew_;
    /// The field whose text is refused, and why.
    ImGuiID refusedField_ = 0;
    std::string whyRefused_;
    std::string refusal_;
    std::string hoveredName_;
    double hoveredSince_ = 0;
    ScreenShape shape_ = ScreenShape::Wide;
    bool anyHovered_ = false;
    bool cardIsVisible_ = false;
    bool waitingForTooltip_ = false;
};

} // namespace pathscope::detail
