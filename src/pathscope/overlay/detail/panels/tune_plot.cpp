#include "pathscope/overlay/detail/panels/tune_plot.hpp"

#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

namespace pathscope::detail {

namespace {

/// A setting that was dropped early is scaled up from the queries that it ran.
double workPerQuery(const TuningReport& report, const TriedSetting& setting) {
    return std::max(1e-9, setting.tally.work(report.request.measure) /
                              static_cast<double>(std::max<std::size_t>(setting.tally.queries, 1)));
}

/// Work is on a logarithmic scale and excess on a square root, since the useful settings are near
/// 0.
struct Axes {
    Box box;
    double leastWork = std::numeric_limits<double>::infinity();
    double mostWork = 0;
    double mostExcess = 1;

    float x(double excess) const {
        return box.min.x + box.size().x * toFloat(std::sqrt(excess / mostExcess));
    }
    float y(double work) const {
        return box.max.y -
               box.size().y * toFloat(std::log(work / leastWork) / std::log(mostWork / leastWork));
    }
};

Axes axesFor(const TuningReport& report, Box box) {
    Axes axes{box};
    axes.mostExcess = std::max(1.0, 1.2 * report.request.maxExcess);
    for (const TriedSetting& setting : report.tried) {
        if (!setting.isComplete) continue;
        axes.leastWork = std::min(axes.leastWork, workPerQuery(report, setting) / 1.25);
        axes.mostWork = std::max(axes.mostWork, workPerQuery(report, setting) * 1.25);
        axes.mostExcess = std::max(axes.mostExcess, setting.tally.worstExcess);
    }
    return axes;
}

void drawAxes(const Ui& ui, const TuningReport& report, const Axes& axes, Box frame) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float em = Ui::em();
    list.AddRectFilled(frame.min, frame.max, ui.colors().backdrop, em / 4);
    pushFont(ui.theme.fonts.footnote);
    const auto label = [&](const std::string& text, Point at, Point anchor, Color color) {
        const Point size = textSize(text);
        list.AddText({std::round(at.x - anchor.x * size.x), std::round(at.y - anchor.y * size.y)},
                     color, text.c_str());
    };
    const Color dim = ui.colors().dimText;
    const bool isTime = report.request.measure == WorkMeasure::Time;
    const auto work = [&](double value) {
        return isTime ? formatDigits(1000 * value, 2)
                      : formatCount(static_cast<std::uint64_t>(value));
    };
    label(isTime ? "ms a query" : "expansions a query", frame.min + Point{em / 3, em / 5}, {0, 0},
          dim);
    label(work(axes.mostWork), axes.box.min - Point{em / 2, 0}, {1, 0}, dim);
    label(work(axes.leastWork), {axes.box.min.x - em / 2, axes.box.max.y}, {1, 1}, dim);
    label("0%", {axes.box.min.x, frame.max.y - em / 5}, {0.5F, 1}, dim);
    label("worst excess", {axes.box.center().x, frame.max.y - em / 5}, {0.5F, 1}, dim);
    label(formatNumber(axes.mostExcess, 1) + '%', frame.max - Point{em / 3, em / 5}, {1, 1}, dim);
    const float limit = axes.x(report.request.maxExcess);
    list.AddRectFilled(axes.box.min - Point{em / 4, 0}, {limit + em / 4, axes.box.max.y},
                       ui.colors().accent.withAlpha(28), em / 5);
    ImGui::PopFont();
}

} // namespace

std::optional<std::size_t> drawTunePlot(Ui& ui, const TuningReport& report,
                                        std::optional<std::size_t> chosen) {
    const float em = Ui::em();
    const bool clicked = ImGui::InvisibleButton(
        "plot", {std::max(ImGui::GetContentRegionAvail().x, 6 * em),
                 std::clamp(ImGui::GetWindowHeight() / 4.5F, 7 * em, 13 * em)});
    const bool isHovered = ImGui::IsItemHovered();
    ui.describe("Trade-offs", nullptr);
    const Box frame = Box::ofLastItem();
    const Axes axes = axesFor(
        report, {frame.min + Point{3 * em, 1.4F * em}, frame.max - Point{0.8F * em, 1.3F * em}});
    drawAxes(ui, report, axes, frame);
    const auto pointOf = [&](std::size_t index) {
        return Point{axes.x(report.tried[index].tally.worstExcess),
                     axes.y(workPerQuery(report, report.tried[index]))};
    };

    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::vector<ImVec2> front(report.front.size());
    std::ranges::transform(report.front, front.begin(), pointOf);
    if (front.size() > 1) strokeLine(list, front, ui.colors().goodText, em / 11);
    std::optional<std::size_t> nearest;
    for (const bool isComplete : {false, true}) {
        float reach = em * em / 2;
        for (std::size_t index = 0; index < report.tried.size(); ++index) {
            const Point point = pointOf(index);
            if (report.tried[index].isComplete != isComplete ||
                !axes.box.grown(em / 4).contains(point))
                continue;
            const Color color =
                (report.tried[index].tableBytes > 0 ? ui.colors().goodText : ui.colors().openText)
                    .withAlpha(isComplete ? 255 : 60);
            list.AddCircleFilled(point, isComplete ? em / 4.5F : em / 8,
                                 index == 0 ? ui.colors().text : color);
            if (index == chosen) list.AddCircle(point, em / 2.4F, ui.colors().text, 0, em / 10);
            if (ui.probe != nullptr)
                ui.probe->controls[concat("Point/", index)] = Box{point, point}.grown(2);
            if (const float distance = (point - ImGui::GetIO().MousePos).lengthSquared();
                isHovered && distance < reach) {
                reach = distance;
                nearest = index;
            }
        }
    }
    if (!nearest) return std::nullopt;
    const TriedSetting& setting = report.tried[*nearest];
    ImGui::BeginTooltip();
    ui.text(formatFlags(setting.settings));
    ui.text(concat("Worst excess ", formatNumber(setting.tally.worstExcess, 2), '%',
                   setting.isComplete
                       ? ""
                       : concat(", dropped after ", setting.tally.queries, " queries"),
                   ". Click to apply it."),
            ui.colors().dimText);
    ImGui::EndTooltip();
    return clicked ? nearest : std::nullopt;
}

} // namespace pathscope::detail
