#include "pathscope/overlay/detail/panels/tune_plot.hpp"

#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/workbench/detail/wording.hpp"

namespace pathscope::detail {

namespace {

constexpr std::array<Choice, 6> kFigureChoices = {
    {{"ms a query", "Time", "The mean time of a query."},
     {"ms for the slowest query", "Slowest query", "The time of the query that takes longest."},
     {"expansions a query", "Expansions", "The cells expanded, which are the same in your game."},
     {"% longer than the shortest, at worst", "Worst excess",
      "How much longer than the shortest the worst path is."},
     {"MiB of tables", "Table memory", "What its landmarks or jump points take."},
     {"ms to build the tables", "Build time",
      "What its tables take to build, when a level loads or changes."}}};

/// A setting that was dropped early is judged by the queries that it ran.
double figureOf(const TriedSetting& setting, TunedFigure figure) {
    const auto queries = static_cast<double>(std::max<std::size_t>(setting.tally.queries, 1));
    switch (figure) {
    case TunedFigure::Time: return 1000 * setting.tally.seconds / queries;
    case TunedFigure::SlowestQuery:
        return 1000 * setting.timing.value_or(Timing{}).slowestQuerySeconds;
    case TunedFigure::Expansions: return static_cast<double>(setting.tally.expanded) / queries;
    case TunedFigure::Excess: return setting.tally.worstExcess;
    case TunedFigure::TableMemory: return static_cast<double>(setting.tableBytes) / (1024 * 1024);
    default: return 1000 * setting.preparationSeconds;
    }
}

/// Work is on a logarithmic scale. A figure that can be 0 is on a square root, since the useful
/// settings are near there.
class PlotAxis {
public:
    PlotAxis(const TuningReport& report, TunedFigure figure)
        : figure_(figure), isLogarithmic_(figure < TunedFigure::Excess) {
        if (figure == TunedFigure::Excess) most_ = std::max(1.0, 1.2 * report.request.maxExcess);
        for (const TriedSetting& setting : report.tried) {
            if (!setting.isComplete) continue;
            const double value = std::max(figureOf(setting, figure), 1e-6);
            least_ = std::min(least_, value / 1.4);
            most_ = std::max(most_, value * (isLogarithmic_ ? 1.4 : 1.05));
        }
    }

    const char* title() const {
        return kFigureChoices[static_cast<std::size_t>(figure_)].name.data();
    }
    /// From 0 to 1 along the axis.
    float shareOf(double value) const {
        return toFloat(isLogarithmic_
                           ? std::log(std::max(value, 1e-9) / least_) / std::log(most_ / least_)
                           : std::sqrt(value / most_));
    }
    float shareOf(const TriedSetting& setting) const { return shareOf(figureOf(setting, figure_)); }

    /// Round values that lie at least `gap` of the axis apart.
    std::vector<double> ticks(float gap) const {
        std::vector<double> values;
        if (!isLogarithmic_) values.push_back(0);
        for (int exponent = -4; exponent < 10; ++exponent)
            for (const double digit : {1.0, 2.0, 5.0})
                if (const double value = digit * std::pow(10.0, exponent);
                    shareOf(value) >= 0 && shareOf(value) <= 1 &&
                    (values.empty() || shareOf(value) - shareOf(values.back()) >= gap))
                    values.push_back(value);
        return values;
    }

private:
    TunedFigure figure_;
    bool isLogarithmic_;
    double least_ = std::numeric_limits<double>::infinity();
    double most_ = 0;
};

struct Plot {
    Box box;
    PlotAxis across;
    PlotAxis up;

    Point at(float x, float y) const {
        return {box.min.x + box.size().x * x, box.max.y - box.size().y * y};
    }
    Point pointOf(const TriedSetting& setting) const {
        return at(across.shareOf(setting), up.shareOf(setting));
    }
};

void drawPlotLabel(const std::string& text, Point at, Point anchor, Color color) {
    const Point size = textSize(text);
    ImGui::GetWindowDrawList()->AddText(
        {std::round(at.x - anchor.x * size.x), std::round(at.y - anchor.y * size.y)}, color,
        text.c_str());
}

void drawAxes(const Ui& ui, const TuningReport& report, const Plot& plot, Box frame) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float em = Ui::em();
    const Color dim = ui.colors().dimText;
    list.AddRectFilled(frame.min, frame.max, ui.colors().backdrop, em / 4);
    const auto within = [&](TunedFigure figure, const PlotAxis& axis) {
        return figure == TunedFigure::Excess ? axis.shareOf(report.request.maxExcess) : 1;
    };
    if (ui.view.plotAcross == TunedFigure::Excess || ui.view.plotUp == TunedFigure::Excess)
        list.AddRectFilled(plot.at(0, within(ui.view.plotUp, plot.up)),
                           plot.at(within(ui.view.plotAcross, plot.across), 0),
                           ui.colors().accent.withAlpha(24));
    const auto name = [](double value) {
        return value >= 1000 ? formatCount(static_cast<std::uint64_t>(value))
                             : formatNumber(value, 4);
    };
    for (const double value : plot.up.ticks(1.4F * em / plot.box.size().y)) {
        const float y = plot.up.shareOf(value);
        list.AddLine(plot.at(0, y), plot.at(1, y), dim.withAlpha(40));
        drawPlotLabel(name(value), plot.at(0, y) - Point{em / 2, 0}, {1, 0.5F}, dim);
    }
    for (const double value : plot.across.ticks(4 * em / plot.box.size().x)) {
        const float x = plot.across.shareOf(value);
        list.AddLine(plot.at(x, 0), plot.at(x, 1), dim.withAlpha(40));
        drawPlotLabel(name(value), plot.at(x, 0) + Point{0, em / 4}, {0.5F, 0}, dim);
    }
    drawPlotLabel(plot.up.title(), frame.min + Point{em / 2, em / 4}, {0, 0}, ui.colors().text);
    drawPlotLabel(plot.across.title(), {plot.box.center().x, frame.max.y - em / 4}, {0.5F, 1},
                  ui.colors().text);
    drawPlotLabel("with tables", {frame.max.x - em / 2, frame.min.y + em / 4}, {1, 0},
                  ui.colors().goodText);
    drawPlotLabel("without",
                  {frame.max.x - 1.5F * em - textSize("with tables").x, frame.min.y + em / 4},
                  {1, 0}, ui.colors().openText);
}

/// Joins the complete settings that no other beats in both figures.
void drawFront(const Ui& ui, const TuningReport& report, const Plot& plot) {
    std::vector<Point> points;
    for (const TriedSetting& setting : report.tried)
        if (setting.isComplete) points.push_back(plot.pointOf(setting));
    std::ranges::sort(points, {}, [](Point point) { return std::pair(point.x, -point.y); });
    std::vector<ImVec2> front;
    for (const Point point : points)
        if (front.empty() || point.y > front.back().y) front.push_back(point);
    if (front.size() > 1)
        strokeLine(*ImGui::GetWindowDrawList(), front, ui.colors().dimText, Ui::em() / 11);
}

Color colorOfPoint(const Ui& ui, const TriedSetting& setting, bool isStart) {
    if (isStart) return ui.colors().text;
    return (setting.tableBytes > 0 ? ui.colors().goodText : ui.colors().openText)
        .withAlpha(setting.isComplete ? 255 : 50);
}

/// Returns the setting under the mouse.
std::optional<std::size_t> drawPoints(const Ui& ui, const TuningReport& report, const Plot& plot) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float em = Ui::em();
    const auto applied = appliedSetting(ui, report);
    std::optional<std::size_t> nearest;
    for (const bool isComplete : {false, true}) {
        float reach = ui.reach(0.7F * em) * ui.reach(0.7F * em);
        for (std::size_t index = 0; index < report.tried.size(); ++index) {
            const TriedSetting& setting = report.tried[index];
            const Point point = plot.pointOf(setting);
            if (setting.isComplete != isComplete || !plot.box.grown(em / 4).contains(point))
                continue;
            list.AddCircleFilled(point, isComplete ? em / 4 : em / 7,
                                 colorOfPoint(ui, setting, index == 0));
            if (index == applied) list.AddCircle(point, em / 2.2F, ui.colors().text, 0, em / 10);
            if (ui.probe != nullptr)
                ui.probe->controls[concat("Point/", index)] = Box{point, point}.grown(2);
            if (const float distance = (point - ImGui::GetIO().MousePos).lengthSquared();
                distance < reach) {
                reach = distance;
                nearest = index;
            }
        }
    }
    return nearest;
}

/// Names the first setting and the fastest. Where they lie close, the names move apart.
void drawPointNames(const Ui& ui, const TuningReport& report, const Plot& plot) {
    if (report.tried.empty()) return;
    const float em = Ui::em();
    const auto name = [&](const char* text, Point point, float shift) {
        if (plot.box.grown(em / 4).contains(point))
            drawPlotLabel(text, point + Point{0.7F * em, shift}, {0, 0.5F}, ui.colors().text);
    };
    const Point first = plot.pointOf(report.tried.front());
    float shift = 0;
    if (const std::size_t index = report.fastest.value_or(0); index != 0) {
        const Point fastest = plot.pointOf(report.tried[index]);
        const Point apart = fastest - first;
        if (std::abs(apart.x) < 6 * em && std::abs(apart.y) < em)
            shift = std::copysign(em - std::abs(apart.y), apart.y) / 2;
        name("fastest", fastest, shift);
    }
    name("at the start", first, -shift);
}

void drawFigureChoices(Ui& ui) {
    const float width =
        std::min(15 * Ui::em(), ImGui::GetContentRegionAvail().x / 2 - Ui::em() / 2);
    for (const auto& [label, figure] :
         {std::pair("Up", &ui.view.plotUp), {"Across", &ui.view.plotAcross}}) {
        if (figure == &ui.view.plotAcross) ImGui::SameLine(0, Ui::em());
        if (ui.isCompact()) {
            if (const auto chosen =
                    ui.chip(label, "What this axis shows.", kFigureChoices,
                            kFigureChoices[static_cast<std::size_t>(*figure)].label, width))
                *figure = static_cast<TunedFigure>(*chosen);
            continue;
        }
        if (ImGui::BeginChild(label, {std::max(1.0F, width), ImGui::GetFrameHeight()}, 0,
                              ImGuiWindowFlags_NoScrollbar))
            ui.chooseEnum(label, "What this axis shows.", kFigureChoices, *figure);
        ImGui::EndChild();
    }
}

Settings withAlgorithmOf(const TriedSetting& setting) {
    SearchOptions options;
    options.algorithm = setting.algorithm;
    Settings settings = setting.settings;
    if (std::ranges::count(settings, "algorithm", &Setting::name) == 0)
        settings.push_back({"algorithm", optionValue(options, "algorithm")});
    return settings;
}

} // namespace

const TuningReport* reportOf(const Ui& ui) {
    const Result<TuningReport>* report = ui.bench.tuning().report();
    return report != nullptr && *report ? &**report : nullptr;
}

std::optional<std::size_t> appliedSetting(const Ui& ui, const TuningReport& report) {
    const SearchOptions& options = ui.run().options();
    for (std::size_t index = 0; index < report.tried.size(); ++index)
        if (report.tried[index].algorithm == options.algorithm &&
            std::ranges::all_of(report.tried[index].settings, [&](const Setting& setting) {
                return optionValue(options, setting.name) == setting.value;
            }))
            return index;
    return std::nullopt;
}

void applySetting(Ui& ui, const TriedSetting& setting) { ui.apply(withAlgorithmOf(setting)); }

void drawTunePlot(Ui& ui, const TuningReport& report) {
    drawFigureChoices(ui);
    const float em = Ui::em();
    const Point room = ImGui::GetContentRegionAvail();
    const bool clicked =
        ImGui::InvisibleButton("plot", {std::max(room.x, 8 * em), std::max(room.y, 6 * em)});
    const bool isHovered = ImGui::IsItemHovered();
    ui.describe("Trade-offs", nullptr);
    const Box frame = Box::ofLastItem();
    const Plot plot{{frame.min + Point{4 * em, 1.8F * em}, frame.max - Point{1.5F * em, 2.6F * em}},
                    {report, ui.view.plotAcross},
                    {report, ui.view.plotUp}};
    pushFont(ui.theme.fonts.footnote);
    drawAxes(ui, report, plot, frame);
    drawFront(ui, report, plot);
    const auto nearest = drawPoints(ui, report, plot);
    drawPointNames(ui, report, plot);
    ImGui::PopFont();
    if (!nearest || !isHovered) return;

    const TriedSetting& setting = report.tried[*nearest];
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(ImGui::GetIO().DisplaySize.x - 2 * em);
    ui.text(formatFlags(setting.settings));
    ui.text(describeTiming(setting));
    if (setting.tableBytes > 0)
        ui.text(describeTables(setting.tableBytes, setting.preparationSeconds) + '.');
    ui.text(concat("Worst excess ", formatNumber(setting.tally.worstExcess, 2), '%',
                   setting.isComplete
                       ? ""
                       : concat(", dropped after ", setting.tally.queries, " queries"),
                   ". Click to apply it."),
            ui.colors().dimText);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    if (clicked) applySetting(ui, setting);
}

} // namespace pathscope::detail
