#include "pathscope/overlay/detail/canvas/graph_view.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"
#include <array>
#include <vector>

namespace pathscope::detail {

namespace {

constexpr std::array<Choice, 3> kUpAxes = {{{"x", "X", "Look down along x."},
                                            {"y", "Y", "As in Unity, Godot and Recast."},
                                            {"z", "Z", "As in Unreal and Blender."}}};

void drawColoringChoice(Ui& ui) {
    std::vector<Coloring> offered;
    std::vector<Choice> choices;
    for (std::size_t i = 0; i < kColorings.size(); ++i) {
        if (!ui.offers(static_cast<Coloring>(i))) continue;
        offered.push_back(static_cast<Coloring>(i));
        choices.push_back(kColorings[i]);
    }
    if (const auto chosen = ui.choose("Color by", "What the colors of the cells show.", choices,
                                      kColorings[static_cast<std::size_t>(ui.view.coloring)].label))
        ui.view.coloring = offered[*chosen];
}

void drawUpAxisChoice(Ui& ui) {
    const Graph* graph = ui.scene().grid.graph();
    if (graph == nullptr || !hasDepth(*graph)) return;
    UpAxis axis = graph->up();
    if (!ui.chooseEnum("Up axis", "The graph is seen from above, along this axis. No cost changes.",
                       kUpAxes, axis))
        return;
    ui.post([axis](Workbench& bench) { bench.setUpAxis(axis); });
    ui.view.camera.fitted = true;
}

} // namespace

void drawViewPanel(Ui& ui) {
    ui.heading("View");
    drawColoringChoice(ui);
    drawUpAxisChoice(ui);
    if (ui.scene().art.bitmap) {
        ui.rowLabel("Art");
        ui.slider("Art", "How strongly the level's own art shows under the search.",
                  ui.view.artShare, concat(std::round(100 * ui.view.artShare), '%'));
    }
    const Widgets::Tight tight;
    ui.checkbox("F, G and H",
                "F at the top of each cell, G at the bottom left and H at the bottom right. Zoom "
                "in to see them.",
                ui.view.showLabels);
    Ui::secondColumn();
    ui.checkbox("Arrows", "Each arrow points to the cell from which this one was reached.",
                ui.view.showArrows);
    ui.checkbox("Shortest",
                "From the ground truth. It is shown anyway beside a path that is longer.",
                ui.view.showShortest);
    if (ui.showsSquares()) {
        Ui::secondColumn();
        ui.checkbox("Smoothed", "The path with every corner cut that the agent can cut.",
                    ui.view.showSmoothed);
    }
    if (bool shown = ui.view.showsPseudocode;
        ui.checkbox("Pseudocode",
                    "The algorithm in the Step tab, with the line being run marked. (K)", shown))
        ui.view.showPseudocode(shown);
}

} // namespace pathscope::detail
