// The debugger on a phone: the map, a few rows of large controls, and the side panels as sheets.

#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/panels/sheets.hpp"
#include "pathscope/overlay/detail/panels/tune_plot.hpp"
#include "pathscope/overlay/detail/session/session_panels.hpp"
#include "pathscope/overlay/detail/workbench_view.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::detail {

void WorkbenchView::drawCompactMap(CellRenderer& renderer, Box box) {
    const Sheet sheet = ui_.view.sheet;
    if (const TuningReport* report = sheet == Sheet::Inspector ? plottedReport() : nullptr)
        return slimRegion("plot", box, kFixedRegion, [&] { drawTunePlot(ui_, *report); });
    if (ui_.view.showsTree && sheet == Sheet::None) {
        const float middle = std::round(box.center().y);
        slimRegion("tree", {{box.min.x, middle}, box.max}, kFixedRegion, [&] { tree_.draw(ui_); });
        box.max.y = middle;
    }
    const auto header = [&] {
        if (sheet == Sheet::None) drawToolOptions(ui_);
        drawMessage(ui_);
    };
    const auto footer = [&] {
        if (sheet != Sheet::None && ui_.shape() == ScreenShape::Upright) return;
        drawCellReadout(ui_);
        const bool hasVerdict =
            ui_.scene().lesson == nullptr && sheet == Sheet::None && !findingsOnShow(ui_).empty();
        if (box.size().y > (hasVerdict ? 23.0F : 20.0F) * Ui::em() &&
            ui_.shape() == ScreenShape::Upright && ui_.bench.runs().size() == 1)
            drawLegend(ui_);
        if (!hasVerdict) return;
        ImGui::Spacing();
        drawVerdictButton(ui_);
    };
    slimRegion("center", box, kFixedRegion,
               [&] { drawCenter(renderer, box.size(), header, footer); });
}

void WorkbenchView::drawCompact(CellRenderer& renderer, Box whole) {
    ViewState& view = ui_.view;
    const bool needsInspector = view.showsTuning || view.showsPseudocode || view.asksForTiles;
    if (!std::exchange(neededInspector_, needsInspector) && needsInspector)
        view.sheet = Sheet::Inspector;
    const Sheet sheet = view.sheet;
    // The start card and the tuning have nothing to do with the search that plays.
    const bool plays = sheet != Sheet::Inspector || !(insteadOfInspector || view.showsTuning);
    const bool isLesson = ui_.scene().lesson != nullptr;
    const float timeline = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.y;
    const float body =
        lessonHeight_.of(ui_.bench.history().openedAt(), columnWidth(ui_, whole), timeline);
    const CompactParts parts = sheet == Sheet::None
                                   ? splitCompactScreen(ui_, whole, 3, isLesson ? body : timeline)
                                   : splitCompactScreen(ui_, whole, plays ? 2 : 1, std::nullopt);

    if (parts.bar.size().y > 0)
        slimRegion("bar", parts.bar, kFixedRegion, [&] { drawCompactToolbar(ui_); });
    drawCompactMap(renderer, parts.map);
    if (sheet == Sheet::Options) {
        slimRegion("options", parts.body, 0, [&] { drawOptionsSide(); });
    } else if (sheet == Sheet::Inspector) {
        slimRegion("inspector", parts.body, 0, [&] {
            drawSessionBanner(ui_);
            drawInspectorSide();
        });
    } else if (isLesson) {
        slimRegion("lesson", parts.body, 0, [&] {
            drawLessonCard(ui_);
            lessonHeight_.measure();
        });
    } else {
        // The dock's own padding is the gap below the timeline.
        const Point gap{0, ImGui::GetStyle().ItemSpacing.y};
        slimRegion("timeline", {parts.body.min, parts.body.max + gap}, kFixedRegion,
                   [&] { drawTimeline(ui_); });
    }
    slimRegion("dock", parts.dock, kFixedRegion, [&] {
        // The first button has the longest label, and may need more than its share.
        const float first = std::max(Ui::buttonWidth("Restart"), Ui::shareOfRow(5));
        if (plays) drawPlayButtons(ui_, Ui::shareOfRow(5) - (first - Ui::shareOfRow(5)) / 4);
        if (sheet == Sheet::None) drawQuickOptions(ui_);
        drawSheetTabs(ui_, view.sheet,
                      {{Sheet::Options, "Options", "The search, the rules and the view."},
                       {Sheet::Inspector, insteadOfInspector ? "Start here" : "Inspector",
                        "The verdict, this step, the path and the tuning."}});
    });
}

} // namespace pathscope::detail
