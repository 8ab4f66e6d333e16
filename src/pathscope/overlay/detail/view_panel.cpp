#include "pathscope/overlay/detail/panels.hpp"

namespace pathscope::detail {

void drawViewPanel(Ui& ui) {
    ui.heading("View");
    ui.checkbox("F, G and H labels",
                "F at the top of each cell, G at the bottom left and H at the bottom right. Zoom "
                "in to see them.",
                ui.view.showLabels);
    ui.checkbox("Parent arrows", "Each arrow points to the cell from which this one was reached.",
                ui.view.showArrows);
}

} // namespace pathscope::detail
