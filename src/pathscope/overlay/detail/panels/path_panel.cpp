#include "pathscope/grid/detail/neighbors.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/search/detail/path_shape.hpp"
#include "pathscope/workbench/detail/wording.hpp"

namespace pathscope::detail {

void drawPathPanel(Ui& ui) {
    const Run& run = ui.run();
    if (!run.hasEnded()) {
        ui.note("The path is listed here once the search has ended.");
        return;
    }
    const Path& path = run.result().path;
    ui.paragraph(describeEnd(run, ui.scene()));
    if (path.size() < 2) return;
    ui.table("path", {"To", "Move", "Cost", "Total"}, path.size() - 1, [&](std::size_t index) {
        const Cell from = path[index];
        const Cell to = path[index + 1];
        const bool turns = index > 0 && turnsAt(path[index - 1], from, to);
        const auto direction = directionOf(to - from);
        const std::string move =
            direction ? concat(turns ? "turn " : "", kDirectionNames[indexOf(*direction)]) : "line";
        const double cost = run.pathTotals()[index + 1] - run.pathTotals()[index];
        if (ui.tableRow(ui.nameOf(to),
                        {move, formatNumber(cost, 2), formatNumber(run.pathTotals()[index + 1], 2)},
                        ui.view.selected == to))
            ui.reveal(to);
    });
}

} // namespace pathscope::detail
