#include "pathscope/overlay/detail/panels/panels.hpp"

namespace pathscope::detail {

void drawViewPanel(Ui& ui) {
    ui.heading("View");
    ui.chooseEnum("Color by", "What the colors of the cells show.", kColorings, ui.view.coloring);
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
    Ui::secondColumn();
    ui.checkbox("Smoothed", "The path with every corner cut that the agent can cut.",
                ui.view.showSmoothed);
    if (bool shown = ui.view.showsPseudocode;
        ui.checkbox("Pseudocode",
                    "The algorithm in the Step tab, with the line being run marked. (K)", shown))
        ui.view.showPseudocode(shown);
}

} // namespace pathscope::detail
