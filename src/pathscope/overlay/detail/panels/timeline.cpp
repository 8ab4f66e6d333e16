#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"

namespace pathscope::detail {

namespace {

/// Samples a curve every few pixels, so that a long search costs no more to plot than a short one.
template <class ValueAt>
std::vector<ImVec2> plot(Box box, Step steps, Step length, bool fromZero, const ValueAt& valueAt) {
    const auto count = std::min<std::uint64_t>(
        steps, static_cast<std::uint64_t>(std::max(1.0F, box.size().x / 3)));
    std::vector<ImVec2> points;
    for (std::uint64_t index = 0; index <= count; ++index) {
        const auto step = static_cast<Step>(index * steps / count);
        points.emplace_back(box.min.x + box.size().x * toFloat(step) / toFloat(length),
                            toFloat(valueAt(step)));
    }
    const auto [lowest, highest] = std::ranges::minmax(points, {}, &ImVec2::y);
    const float low = fromZero ? 0 : lowest.y;
    for (ImVec2& point : points)
        point.y = box.max.y -
                  box.size().y * (highest.y > low ? (point.y - low) / (highest.y - low) : 0.5F);
    return points;
}

void drawCurves(const Ui& ui, Box box, Step length) {
    const Trace& trace = ui.run().trace();
    if (trace.steps() == 0) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto open =
        plot(box, trace.steps(), length, true, [&](Step step) { return trace.openCount(step); });
    // Antialiasing is off, since it would draw a seam between the columns.
    const ImDrawListFlags flags =
        std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    for (std::size_t i = 1; i < open.size(); ++i)
        list.AddQuadFilled(open[i - 1], open[i], {open[i].x, box.max.y}, {open[i - 1].x, box.max.y},
                           ui.colors().open.withAlpha(110));
    list.Flags = flags;
    strokeLine(list, open, ui.colors().openText, Ui::em() / 16);
    const auto f = plot(box, trace.steps(), length, false,
                        [&](Step step) { return trace.fTaken(std::max<Step>(step, 1)); });
    strokeLine(list, f, ui.colors().goodText, Ui::em() / 11);
}

/// Names the curves or, in the compact layout, says where the search stands.
void drawTimelineCaption(const Ui& ui, Box box) {
    const float em = Ui::em();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    Point corner = box.min + Point{std::round(em / 2), std::round(em / 5)};
    pushFont(ui.isCompact() ? ui.theme.fonts.heading : ui.theme.fonts.footnote);
    const auto add = [&](const std::string& text, Color color) {
        list.AddText(corner, color, text.c_str());
        corner.x += textSize(text).x + em;
    };
    if (ui.isCompact()) {
        const std::string status = fitText(playbackStatus(ui), box.size().x - em);
        add(status, ui.colors().text);
        ui.record(status);
    } else {
        add("open list size", ui.colors().openText);
        add("F", ui.colors().goodText);
        add("drag to any step", ui.colors().dimText);
    }
    ImGui::PopFont();
}

} // namespace

void drawTimeline(Ui& ui) {
    const Playback& playback = ui.bench.playback();
    const Point room = ImGui::GetContentRegionAvail();
    ImGui::InvisibleButton("timeline", {std::max(room.x, 8.0F), std::max(room.y, 8.0F)});
    const Box box = Box::ofLastItem();
    // A lesson's length is known before it has been run.
    const std::span<const Caption> captions = captionsOf(ui.scene());
    const Step last = captions.empty() ? playback.length() : captions.back().step;
    const Step length = std::max<Step>(last, 1);
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        const double share =
            std::clamp((ImGui::GetIO().MousePos.x - box.min.x) / box.size().x, 0.0F, 1.0F);
        ui.seek(static_cast<Step>(std::llround(share * last)));
    }
    ui.describe("Timeline", "Drag to any step that has been run.");

    const float em = Ui::em();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(box.min, box.max, ui.colors().backdrop, em / 4);
    drawCurves(ui, {box.min + Point{0, 1.1F * em}, box.max - Point{0, 2}}, length);
    drawTimelineCaption(ui, box);

    const auto xOf = [&](Step step) {
        return std::round(box.min.x + box.size().x * toFloat(step) / toFloat(length));
    };
    const auto mark = [&](Step step, Color color, float half) {
        const float x = xOf(step);
        list.AddRectFilled({x - half, box.min.y}, {x + half, box.max.y}, color, half);
    };
    for (const Caption& caption : captions)
        list.AddCircleFilled({xOf(caption.step), box.max.y - em / 4}, em / 4, ui.colors().accent);
    for (const Breakpoint& breakpoint : ui.scene().breakpoints)
        if (breakpoint.event == BreakOn::AtStep && breakpoint.step <= length)
            mark(breakpoint.step, ui.colors().goal, em / 16);
    mark(playback.cursor(), ui.colors().text, em / 10);
}

} // namespace pathscope::detail
