#include "pathscope/grid/detail/neighbors.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include "pathscope/workbench/detail/wording.hpp"
#include <span>

namespace pathscope::detail {

namespace {

/// How a path goes on from its cell number `index`: a direction, or the kind of move that has none.
std::string nameMove(const Run& run, const GridData& grid, std::size_t index) {
    const Path& path = run.result().path;
    const SearchOptions& options = run.options();
    if (const World world = run.map()->world(); !world.hasGrid()) return world.linkNoun();
    const Heading heading = headingBetween(grid, options, path[index], path[index + 1]);
    const Space& ground = *run.map()->ground;
    if (!heading)
        return grid.contains(path[index]) &&
                       ground.judge(ground.nodeAt(path[index]), path[index + 1])
                   ? "link"
                   : "line";
    const bool turns =
        index > 0 && countTurns(grid, options, std::span(path).subspan(index - 1, 3)) > 0;
    return concat(turns ? "turn " : "", kDirectionNames[indexOf(*heading)]);
}

} // namespace

void drawPathPanel(Ui& ui) {
    const Run& run = ui.run();
    if (!run.hasEnded()) {
        ui.note("The path is listed here once the search has ended.");
        return;
    }
    const Path& path = run.result().path;
    ui.paragraph(describeEnd(run, ui.scene()));
    if (const Diagnosis* diagnosis = ui.figures(); diagnosis != nullptr && diagnosis->mesh)
        ui.paragraph(diagnosis->mesh->describe());
    if (path.size() < 2) return;
    ui.table("path", {"To", "Move", "Cost", "Total"}, path.size() - 1, [&](std::size_t index) {
        const Cell to = path[index + 1];
        const std::string move = nameMove(run, run.grid().data(), index);
        const double cost = run.pathTotals()[index + 1] - run.pathTotals()[index];
        if (ui.tableRow(
                ui.nameOf(to),
                {move, formatPathCost(cost, 2), formatPathCost(run.pathTotals()[index + 1], 2)},
                ui.view.selected == to))
            ui.reveal(to);
    });
}

} // namespace pathscope::detail
