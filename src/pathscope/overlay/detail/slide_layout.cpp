// A presentation: the map, a caption, and the few buttons that a finger needs in place of keys.

#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/panels/sheets.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/overlay/detail/workbench_view.hpp"

#include <algorithm>
#include <cmath>

namespace pathscope::detail {

namespace {

void drawSlideButtons(Ui& ui, float width) {
    if (ui.button("Previous", "The caption or the step before. (Page Up)", width))
        ui.previousCaption();
    ImGui::SameLine();
    drawPlayOrPause(ui, width);
    ImGui::SameLine();
    if (ui.button("Next", "The next caption or step. (Page Down)", width)) ui.nextCaption();
}

void drawLeaveButton(Ui& ui) {
    if (ui.button("Leave", "Stop presenting. (Esc)")) ui.view.isPresenting = false;
}

/// The title, with the buttons at its right unless a GIF is being made.
void drawSlideHeader(Ui& ui) {
    if (ui.view.holdsCaptions) return drawSlideTitle(ui);
    const float width = Ui::buttonWidth("Previous");
    const float buttons =
        3 * (width + ImGui::GetStyle().ItemSpacing.x) + Ui::buttonWidth("Leave") + Ui::em();
    const Point corner = ImGui::GetCursorScreenPos();
    const Point title{std::max(1.0F, Ui::roomLeft() - buttons), std::round(1.9F * Ui::em())};
    ImGui::SetCursorScreenPos(corner + Point{title.x + Ui::em(), std::round(Ui::em() / 8)});
    drawSlideButtons(ui, width);
    ImGui::SameLine();
    drawLeaveButton(ui);
    ImGui::SetCursorScreenPos(corner);
    if (ImGui::BeginChild("title", title, 0, kFixedRegion)) drawSlideTitle(ui);
    ImGui::EndChild();
}

} // namespace

void WorkbenchView::drawSlideAside() {
    if (!ui_.view.showsPseudocode) return tree_.draw(ui_);
    pushFont(ui_.theme.fonts.caption);
    drawPseudocodePanel(ui_);
    ImGui::PopFont();
}

void WorkbenchView::drawSlide(CellRenderer& renderer, Point corner, Point size) {
    pushFont(ui_.theme.fonts.caption);
    const float line = Ui::em();
    ImGui::PopFont();
    const float side = ui_.view.showsPseudocode || ui_.view.showsTree
                           ? std::round(std::min(15.5F * line, 0.45F * size.x))
                           : 0;
    const float bottom =
        std::min(std::round(size.y / 3), captionHeight_.of(ui_.bench.history().openedAt(), size.x,
                                                           2.05F * line + 1.4F * Ui::em()));
    const Point center{size.x - side, size.y - bottom};
    region("slide", corner, center, kFixedRegion, [&] {
        drawCenter(renderer, center, [this] { drawSlideHeader(ui_); }, [this] { drawLegend(ui_); });
    });
    if (side > 0)
        region("code", corner + Point{center.x, 0}, {side, center.y}, kFixedRegion,
               [this] { drawSlideAside(); });
    region("caption", corner + Point{0, center.y}, {size.x, bottom}, kFixedRegion, [this] {
        drawCaption(ui_);
        captionHeight_.measure();
    });
}

void WorkbenchView::drawCompactSlide(CellRenderer& renderer, Box whole) {
    const bool hasButtons = !ui_.view.holdsCaptions;
    const float caption =
        captionHeight_.of(ui_.bench.history().openedAt(), columnWidth(ui_, whole), 5 * Ui::em());
    CompactParts parts = splitCompactScreen(ui_, whole, hasButtons ? 1 : 0, caption);
    slimRegion("bar", parts.bar, kFixedRegion, [&] {
        drawBarTitle(ui_,
                     ui_.bench.runs().size() == 1
                         ? figuresOf(ui_, 0)
                         : "Step " + formatCount(ui_.bench.playback().cursor()),
                     Ui::buttonWidth("Leave"));
        if (hasButtons) drawLeaveButton(ui_);
    });
    if (ui_.view.showsPseudocode || ui_.view.showsTree) {
        const float middle = std::round(parts.map.center().y);
        slimRegion("code", {{parts.map.min.x, middle}, parts.map.max}, 0,
                   [this] { drawSlideAside(); });
        parts.map.max.y = middle;
    }
    slimRegion("slide", parts.map, kFixedRegion, [&] {
        drawCenter(
            renderer, parts.map.size(), [] {},
            [&] {
                if (hasButtons) drawCellReadout(ui_);
                if (parts.map.size().y > 23 * Ui::em()) drawLegend(ui_);
            });
    });
    slimRegion("caption", parts.body, 0, [this] {
        drawCaption(ui_);
        captionHeight_.measure();
    });
    if (hasButtons)
        slimRegion("dock", parts.dock, kFixedRegion,
                   [this] { drawSlideButtons(ui_, Ui::shareOfRow(3)); });
}

} // namespace pathscope::detail
