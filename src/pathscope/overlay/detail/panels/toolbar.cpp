#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/panels/sheets.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"

namespace pathscope::detail {

namespace {

constexpr std::array<Choice, 5> kTools = {
    {{"inspect", "Inspect",
      "Drag to pan and scroll to zoom. The start and the goal can be dragged. (I)"},
     {"wall", "Wall", "Paint walls. The right button pans. (W)"},
     {"erase", "Erase", "Paint free ground. (E)"},
     {"terrain", "Terrain", "Paint ground that costs more or less to enter. (T)"},
     {"edges", "Edges", "Draw thin walls, one-way steps and links. (D)"}}};

constexpr std::array<Choice, 4> kEdgeTools = {
    {{"thin-wall", "Thin wall", "Click or drag along the borders between cells."},
     {"one-way", "One-way", "Drag from cell to cell, in the direction that stays open."},
     {"link", "Link",
      "Drag between two cells, for a portal or a ladder. Between neighbors, it gives that step a "
      "cost."},
     {"erase", "Erase edge", "Click a thin wall, a one-way step or a link."}}};

constexpr std::array<Choice, 4> kGraphEdgeTools = {
    {{"block", "Block", "Click an edge to block it both ways."},
     {"one-way", "One-way", "Drag from node to node, in the direction that stays open."},
     {"link", "Add or reprice", "Drag from node to node."},
     {"erase", "Restore", "Click an edge that you added, repriced or blocked."}}};

constexpr std::array<Choice, 4> kStrokes = {
    {{"brush", "Brush", "Paint wherever the mouse goes."},
     {"line", "Line", "Drag from one end to the other."},
     {"rectangle", "Rectangle", "Drag from corner to corner."},
     {"fill", "Fill", "Paint all the like cells that join the one clicked."}}};

void drawBrushControls(Ui& ui) {
    constexpr int kLargestBrush = 32;
    const float em = Ui::em();
    ViewState& view = ui.view;
    Ui::sameLineIfFits(6.2F * em);
    if (const auto chosen =
            ui.dropDown("Stroke", "How the tool paints.", kStrokes,
                        kStrokes[static_cast<std::size_t>(view.stroke)].label, 6.2F * em))
        view.stroke = static_cast<Stroke>(*chosen);
    if (view.stroke <= Stroke::Line) {
        Ui::sameLineIfFits(4.5F * em);
        if (float share = std::sqrt(toFloat(view.brushSize) / kLargestBrush);
            ui.slider("Size", "The brush's side, in cells.", share, concat("Size ", view.brushSize),
                      4.5F * em))
            view.brushSize =
                std::max(1, static_cast<int>(std::lround(share * share * kLargestBrush)));
    }
    if (view.tool != Tool::Ground) return;
    Ui::sameLineIfFits(5.3F * em);
    ImGui::AlignTextToFramePadding();
    ui.text("Cost");
    ImGui::SameLine();
    ui.numberField("Cost", "What a step onto this ground is multiplied by.", view.brushCost,
                   kMinCost, kMaxCost, 3 * em);
}

void drawLayerSlider(Ui& ui) {
    const auto layers = ui.layers();
    if (!layers) return;
    const float width = 10 * Ui::em();
    const float count = toFloat(layers->count());
    const std::size_t layer = ui.shownLayer();
    Ui::sameLineIfFits(width);
    if (float share = toFloat(layer + 1) / count;
        ui.slider("Layer",
                  "The floor or the state that is shown. Each step goes to that of the node it "
                  "expands.",
                  share, fitText(layers->nameOf(layer), width - Ui::em()), width))
        ui.showLayer(std::min(static_cast<std::size_t>(share * count), layers->count() - 1));
}

void drawEdgeControls(Ui& ui) {
    const float em = Ui::em();
    ViewState& view = ui.view;
    const auto& tools = ui.scene().world().hasGrid() ? kEdgeTools : kGraphEdgeTools;
    const Choice& shown = tools[static_cast<std::size_t>(view.edgeTool)];
    Ui::sameLineIfFits(8 * em);
    if (const auto chosen = ui.dropDown("Edge tool", shown.help, tools, shown.label, 8 * em))
        view.edgeTool = static_cast<EdgeTool>(*chosen);
    if (view.edgeTool != EdgeTool::Link) return;
    Ui::sameLineIfFits(12.5F * em);
    ImGui::AlignTextToFramePadding();
    ui.text("Cost");
    ImGui::SameLine();
    ui.numberField("Edge cost", "What taking the edge costs in all, from 0 to 1e12.", view.linkCost,
                   0, kMaxEdgeCost, 3 * em);
    ImGui::SameLine();
    if (ui.toggle("Both ways", "Without this, the edge leads only in the direction of the drag.",
                  view.linksBothWays))
        view.linksBothWays = !view.linksBothWays;
}

bool offersTool(const Ui& ui, Tool tool) {
    return ui.scene().world().hasGrid() || !paintsCells(tool);
}

void drawFitButton(Ui& ui, float width) {
    if (ui.button("Fit", "Show the whole map. (F)", width)) ui.view.camera.fitted = true;
}

std::string sizeOfMap(const Scene& scene) {
    const World world = scene.world();
    return world.hasGrid() ? concat(scene.grid.width(), " × ", scene.grid.height())
                           : countOf(world.placeCount(), world.noun());
}

} // namespace

void drawCompactToolbar(Ui& ui) {
    drawMenuButton(ui);
    std::vector<Tool> offered;
    std::vector<Choice> choices;
    for (std::size_t i = 0; i < kTools.size(); ++i) {
        if (!offersTool(ui, static_cast<Tool>(i))) continue;
        offered.push_back(static_cast<Tool>(i));
        choices.push_back(kTools[i]);
    }
    const float width = std::round(4.2F * Ui::em());
    const float lastWidth = ui.offersSession() ? Ui::buttonWidth("Replay") : 0;
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    drawBarTitle(ui, sizeOfMap(ui.scene()),
                 width + gap + Ui::buttonWidth("Fit") + (lastWidth > 0 ? lastWidth + gap : 0));
    if (const auto chosen = ui.chip("Tool", "What a drag on the map does.", choices,
                                    kTools[static_cast<std::size_t>(ui.view.tool)].label, width))
        ui.view.tool = offered[*chosen];
    ImGui::SameLine();
    drawFitButton(ui, 0);
    if (lastWidth == 0) return;
    ImGui::SameLine();
    if (ui.button("Replay", "The whole session. (S)")) ui.view.session.isShown = true;
}

void drawToolOptions(Ui& ui) {
    if (ui.view.tool == Tool::Inspect && !ui.layers()) return;
    // Each control joins the row of the one before it.
    ImGui::Dummy({-ImGui::GetStyle().ItemSpacing.x, 0});
    if (ui.view.tool == Tool::Edges) return drawEdgeControls(ui);
    if (ui.view.tool != Tool::Inspect) return drawBrushControls(ui);
    drawLayerSlider(ui);
}

void drawToolbar(Ui& ui) {
    const Scene& scene = ui.scene();
    const float width = std::min(3.9F * Ui::em(), ImGui::GetContentRegionAvail().x / 11);
    for (std::size_t i = 0; i < kTools.size(); ++i) {
        const auto tool = static_cast<Tool>(i);
        if (!offersTool(ui, tool)) continue;
        if (ui.toggle(kTools[i].label, kTools[i].help, ui.view.tool == tool, width))
            ui.view.tool = tool;
        Ui::sameLineIfFits(width);
    }
    drawFitButton(ui, width);
    if (ui.view.tool == Tool::Edges) return drawEdgeControls(ui);
    if (ui.view.tool != Tool::Inspect) return drawBrushControls(ui);
    Ui::sameLineIfFits(width);
    if (ui.toggle("Tree", "The search as a tree of parents, beside the map. (Y)", ui.view.showsTree,
                  width))
        ui.view.showsTree = !ui.view.showsTree;
    drawLayerSlider(ui);
    const std::string size = "  ·  " + sizeOfMap(scene);
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < textSize(size).x + 3 * Ui::em()) return ImGui::NewLine();
    ImGui::AlignTextToFramePadding();
    ui.rightAligned(fitText(scene.name, ImGui::GetContentRegionAvail().x - textSize(size).x - 1) +
                        size,
                    ui.colors().dimText);
}

void drawMessage(Ui& ui) {
    if (ui.view.message.empty()) return;
    const Color color = ui.view.messageIsError ? ui.colors().errorText : ui.colors().goodText;
    ImGui::PushID("message");
    ui.card(
        color,
        [&] {
            const float buttonStart = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                                      Ui::buttonWidth("Dismiss");
            ImGui::PushTextWrapPos(buttonStart - Ui::em());
            ImGui::AlignTextToFramePadding();
            ui.text(ui.view.message, color);
            ImGui::PopTextWrapPos();
            ImGui::SameLine();
            ImGui::SetCursorPosX(buttonStart);
            if (ui.button("Dismiss", "Hide this message. (Esc)")) ui.view.message.clear();
        },
        ui.isCompact() ? 0.25F : Ui::kCardPadding);
    ImGui::PopID();
}

} // namespace pathscope::detail
