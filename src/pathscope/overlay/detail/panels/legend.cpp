#include "pathscope/overlay/detail/canvas/marks.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include <array>

namespace pathscope::detail {

namespace {

/// Lays its entries out like words, in as many rows as they take.
class Legend {
public:
    explicit Legend(Ui& ui) : ui_(ui) {}

    void swatch(Color color, std::string_view meaning, bool filled = true) {
        const Box box = place(Ui::em(), meaning);
        const float em = Ui::em();
        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (filled) list.AddRectFilled(box.min, box.max, color, em / 5);
        strokeRect(list, box.min, box.max, filled ? ui_.colors().text.withAlpha(50) : color, em / 5,
                   filled ? 1 : em / 8);
    }

    void edge(EdgeLook look, Color color, std::string_view meaning) {
        drawEdgeSample(*ImGui::GetWindowDrawList(), place(Ui::em(), meaning), look, color);
    }

    void ramp(const Ramp& ramp, std::string_view meaning, float width) {
        const Box bar = place(width * Ui::em(), meaning);
        const float part = bar.size().x / (Ramp::kStops - 1);
        for (std::size_t stop = 0; stop + 1 < Ramp::kStops; ++stop) {
            const Color left = ramp.stops[stop];
            const Color right = ramp.stops[stop + 1];
            ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
                {bar.min.x + part * toFloat(stop), bar.min.y},
                {bar.min.x + part * toFloat(stop + 1), bar.max.y}, left, right, right, left);
        }
    }

    /// A small cell with a letter where that number stands. `corner` is 0,0 for the top left.
    void number(const char* letter, Point corner, std::string_view meaning) {
        const Box box = place(1.5F * Ui::em(), meaning).grown(0.12F * Ui::em());
        const Point extent = Point(textSize(letter)) + Point{0.3F * Ui::em(), 0};
        const Point spare = box.size() - extent;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(box.min, box.max, ui_.colors().selected, Ui::em() / 5);
        list.AddText({std::round(box.min.x + corner.x * spare.x + 0.15F * Ui::em()),
                      std::round(box.min.y + corner.y * spare.y)},
                     ui_.colors().text, letter);
    }
    void startRow() { isFirst_ = true; }

    void scale(std::string_view meaning) {
        const Shading& shading = ui_.view.shading;
        ramp(shading.ramp,
             concat(meaning, ": ", formatNumber(shading.low, 1), " to ",
                    formatNumber(shading.high, 1)),
             7);
    }

private:
    Box place(float width, std::string_view meaning) {
        const float em = Ui::em();
        if (!std::exchange(isFirst_, false))
            Ui::sameLineIfFits(width + textSize(meaning).x + em, 1.1F * em);
        ImGui::Dummy({width, em});
        const Box box = Box::ofLastItem();
        ImGui::SameLine(0, 0.4F * em);
        ui_.text(meaning, ui_.colors().dimText);
        return box;
    }

    Ui& ui_;
    bool isFirst_ = true;
};

void addEdges(Legend& legend, const Ui& ui) {
    const auto inAnyPane = [&](const auto& test) {
        for (std::size_t run = 0; run < ui.bench.runs().size(); ++run)
            if (test(ui.edgesOf(run))) return true;
        return false;
    };
    const std::array meanings = {"Thin wall", "Blocked", "One-way", "Own cost",
                                 !ui.scene().world().hasGrid() ? "Added edge" : "Link"};
    for (std::size_t i = 0; i < meanings.size(); ++i) {
        const auto look = static_cast<EdgeLook>(i);
        if (inAnyPane([look](const EdgeSketch& edges) { return edges.has(look); }))
            legend.edge(look, edgeColor(ui.colors(), look), meanings[i]);
    }
    if (inAnyPane([](const EdgeSketch& edges) { return edges.hasClosed(); }))
        legend.edge(EdgeLook::Link, ui.colors().dimText, "Closed by a wall");
}

/// It goes by the map's size while the map is fitted, since the legend's height changes that fit.
void addNumbers(Legend& legend, const Ui& ui) {
    const MapPoint extent = ui.mapView(ui.focus())->extent();
    const bool isLegible =
        ui.view.camera.fitted
            ? ui.bench.runs().size() == 1 && !ui.view.showsTree && extent.x <= 16 && extent.y <= 12
            : ui.view.camera.cellSize >= 3.5 * Ui::em();
    if (!ui.view.showLabels || !isLegible || !ui.scene().world().hasGrid()) return;
    legend.startRow();
    const bool isBrief = ui.isCompact();
    legend.number("F", {0, 0}, isBrief ? "G + H" : "Top: G + H, and the least goes next");
    legend.number("G", {0, 1}, isBrief ? "Cost so far" : "Left: the cost so far");
    legend.number("H", {1, 1}, isBrief ? "Guess at the rest" : "Right: a guess at the rest");
}

void addPulledPaths(Legend& legend, const Ui& ui) {
    if (ui.figures() == nullptr || !ui.figures()->mesh || ui.withholdsResults()) return;
    const MeshPaths& paths = *ui.figures()->mesh;
    legend.swatch(ui.colors().smoothed,
                  concat("Pulled tight: ", formatNumber(paths.pulled.length, 2),
                         " (node to node: ", formatNumber(paths.graphLength, 2), ')'));
    if (paths.shorter)
        legend.swatch(ui.colors().detour,
                      "Shorter corridor: " + formatNumber(paths.shorter->length, 2));
}

void addColoring(Legend& legend, const Ui& ui, Coloring coloring) {
    const Palette& colors = ui.colors();
    switch (coloring) {
    case Coloring::State: {
        legend.swatch(colors.open, "Open");
        legend.ramp(colors.closed, "Closed, early to late", 2);
        legend.swatch(colors.current, "Current", false);
        const TerrainSummary terrain =
            ui.run().map() != nullptr ? ui.run().map()->terrain : TerrainSummary{};
        if (terrain.costliest > 1)
            legend.swatch(mix(colors.ground, colors.costlyGround, 0.7F), "Costly");
        if (terrain.cheapest < 1)
            legend.swatch(mix(colors.ground, colors.cheapGround, 0.7F), "Cheap");
        break;
    }
    case Coloring::Error:
        legend.swatch(colors.overestimate, "H overestimates");
        legend.scale("Too low by");
        break;
    case Coloring::Region:
        legend.swatch(colors.regionColor(1),
                      concat(countOf(ui.diagnosis()->regions.count(), "region"),
                             ui.diagnosis()->regions.count() > 1 ? ", by color" : ""));
        break;
    case Coloring::Work:
        legend.swatch(colors.work[0], "Forced by H");
        legend.swatch(colors.work[1], "Tie with the path");
        legend.swatch(colors.work[2], "The rest");
        break;
    case Coloring::Difference:
        legend.swatch(colors.onlyHere, "Only this pane expanded");
        legend.swatch(colors.onlyThere, "Only the other did");
        legend.swatch(colors.inBoth, "Both did");
        break;
    case Coloring::Load:
        if (ui.bench.tuning().heat(ui.focus()) != nullptr)
            legend.scale("Expansions");
        else
            legend.swatch(colors.ground, "Running the queries...");
        break;
    default: legend.scale(kColorings[static_cast<std::size_t>(coloring)].label);
    }
}

} // namespace

void drawLegend(Ui& ui) {
    const Palette& colors = ui.colors();
    const auto anyRun = [&](const auto& test) {
        return std::ranges::any_of(ui.bench.runs(), test, &Run::options);
    };
    pushFont(ui.view.isPresenting && !ui.isCompact() ? nullptr : ui.theme.fonts.heading);
    const Widgets::Tight tight;
    Legend legend(ui);
    legend.swatch(colors.start, "Start");
    legend.swatch(colors.goal, "Goal");
    legend.swatch(colors.path, "Path");
    if (ui.scene().world().hasGrid()) legend.swatch(colors.wall, "Wall");
    addEdges(legend, ui);
    addColoring(legend, ui,
                needsGroundTruth(ui.view.coloring) && ui.diagnosis() == nullptr ? Coloring::State
                                                                                : ui.view.coloring);
    if (anyRun([](const SearchOptions& options) { return options.agentSize > 1; }))
        legend.swatch(colors.tooTight(), "Too tight for the agent");
    if (anyRun([](const SearchOptions& options) {
            return options.chosenHeuristic() == Heuristic::Landmarks;
        }))
        legend.swatch(colors.detour, "Landmark: drag it");
    if (anyRun([](const SearchOptions& options) {
            return options.algorithm == Algorithm::JumpPoints;
        }))
        legend.swatch(colors.goodText, "Jump");
    if (ui.view.showSmoothed && ui.showsSquares()) legend.swatch(colors.smoothed, "Smoothed path");
    addPulledPaths(legend, ui);
    bool showsShortest = ui.view.showShortest &&
                         (!ui.bench.mainRun().hasLoggedCosts() || ui.bench.runs().size() > 1);
    for (std::size_t run = 0; run < ui.bench.runs().size(); ++run)
        if (const Diagnosis* diagnosis = ui.bench.diagnoses().diagnosis(run))
            showsShortest = showsShortest || (diagnosis->excess() > 0 && !ui.withholdsResults());
    if (showsShortest) legend.swatch(colors.shortest, "Shortest path");
    addNumbers(legend, ui);
    ImGui::PopFont();
}

} // namespace pathscope::detail
