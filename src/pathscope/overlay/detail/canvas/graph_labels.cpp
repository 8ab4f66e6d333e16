#include "pathscope/overlay/detail/canvas/graph_labels.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/overlay/detail/canvas/edge_sketch.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <string>

namespace pathscope::detail {

namespace {

void drawGraphCosts(const MapPen& pen) {
    constexpr std::size_t kMostCosts = 300;
    const auto edges = pen.viewport.map->connectionsIn(pen.viewport.visibleArea(), kMostCosts);
    if (edges.size() == kMostCosts) return;
    for (const Connection& edge : edges) {
        const Point from = pen.viewport.centerOf(edge.from);
        const Point along = pen.viewport.centerOf(edge.to) - from;
        if (along.lengthSquared() < 25 * pen.em * pen.em ||
            (pen.edges != nullptr && pen.edges->find(edge.from, edge.to) != nullptr))
            continue;
        // If the directions differ, each cost stands nearer the node that it leaves.
        const bool differ = !edge.isOneWay && edge.cost != edge.costBack;
        if (edge.cost)
            pen.tag(formatDigits(*edge.cost, 4), from + along * (differ ? 0.36F : 0.5F),
                    pen.theme.colors.dimText);
        if (differ && edge.costBack)
            pen.tag(formatDigits(*edge.costBack, 4), from + along * 0.64F,
                    pen.theme.colors.dimText);
    }
}

} // namespace

void drawGraphLabels(const Ui& ui, const MapPen& pen) {
    constexpr std::size_t kMostIds = 600;
    if (!pen.viewport.map->isGraph() || !ui.view.showLabels || pen.cellSize() < 3 * pen.em) return;
    drawGraphCosts(pen);
    const Shape nodes = pen.viewport.visibleCells();
    if (nodes.size() > kMostIds) return;
    const CellNames names = ui.scene().names();
    for (const CellRect node : nodes) {
        const float side = pen.labelSide(node.min);
        if (side < pen.em || !hasRoom(pen.list, 400)) continue;
        const std::string id = fitText(names(node.min).substr(0, 80), 3 * side);
        pen.text(id, pen.viewport.centerOf(node.min) + Point{0, toFloat(kDiscRadius) * side + 3},
                 {0.5F, 0}, 0.8F * pen.em, ui.colors().text.withAlpha(200), false, 3 * side);
    }
}

} // namespace pathscope::detail
