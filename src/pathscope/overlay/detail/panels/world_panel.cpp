#include "pathscope/base/detail/text.hpp"
#include "pathscope/overlay/detail/panels/option_controls.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include <algorithm>
#include <imgui.h>
#include <string>
#include <vector>

namespace pathscope::detail {

namespace {

Heuristic usualHeuristic(const MovementRules& rules) {
    SearchOptions plain;
    plain.movement = rules;
    return plain.namedHeuristic();
}

/// A heuristic that was the usual one for the old cells becomes the usual one for the new.
void layoutControl(Ui& ui) {
    const OptionSpec& spec = *findOption("hex");
    const SearchOptions& options = ui.run().options();
    const auto chosen =
        ui.choose(spec.label, spec.help, spec.choices, valueLabel(options, spec.name));
    if (!chosen) return;
    SearchOptions usual;
    usual.movement = options.movement;
    usual.movement.hex = static_cast<HexLayout>(*chosen);
    Settings settings{{"hex", optionValue(usual, "hex")}};
    if (options.heuristic == usualHeuristic(options.movement))
        settings.push_back({"heuristic", optionValue(usual, "heuristic")});
    ui.apply(settings);
}

Result<void> addTypedEdge(Workbench& bench, std::size_t run, const std::string& text) {
    const auto edge = parseEdge(text);
    if (!edge) return edge.error();
    SearchOptions trial = withFirstEdgeOnly(bench.runs()[run].options());
    trial.edges = {*edge};
    if (auto valid = checkEdges(bench.scene().grid.data(), trial); !valid) return valid;
    return bench.apply({{"edge", text}}, run);
}

void newEdgeControl(Ui& ui) {
    const char* help = ui.scene().grid.graph() != nullptr
                           ? "Two ids and a cost, or blocked: gate tower 12. An edge goes one way."
                           : "Two cells and a cost, or blocked: 1,1 9,0 5 or 3,1 4,1 blocked. An "
                             "edge goes one way.";
    ui.rowLabel("New edge");
    if (const auto typed = ui.textField("New edge", help, ui.view.typedEdge))
        ui.view.typedEdge = *typed;
    if (ui.view.typedEdge.empty() || !ui.button("Add the edge", help)) return;
    ui.post([&ui, text = ui.view.typedEdge](Workbench& bench) {
        if (const auto added = addTypedEdge(bench, ui.focus(), text); !added)
            return ui.view.showError(added.error().message);
        ui.view.typedEdge.clear();
        ui.view.message.clear();
    });
}

void removeListedEdge(Ui& ui, const Edge& edge) {
    ui.post([&ui, edge](Workbench& /*bench*/) {
        std::vector<Edge> edges = ui.run().options().edges;
        std::erase(edges, edge);
        ui.apply({{"edges", formatEdges(edges)}});
    });
}

void edgeList(Ui& ui) {
    constexpr std::size_t kRowsShown = 4;
    const std::vector<Edge>& edges = ui.run().options().edges;
    ImGui::AlignTextToFramePadding();
    ui.text(countOf(edges.size(), "edge"), ui.colors().dimText);
    Ui::sameLineIfFits(Ui::buttonWidth("Remove all"));
    if (ui.button("Remove all", "Remove every thin wall, one-way step and link."))
        ui.apply({{"edges", "none"}});

    const Widgets::Tight tight;
    const float height =
        toFloat(std::min(edges.size(), kRowsShown)) * ImGui::GetTextLineHeightWithSpacing();
    if (ImGui::BeginChild("edges", {0, height})) {
        Ui::longList(edges.size(), [&](std::size_t index) {
            if (ui.listRow(formatEdge(edges[index]), false, "Click to remove it."))
                removeListedEdge(ui, edges[index]);
        });
    }
    ImGui::EndChild();
}

} // namespace

void drawWorldPanel(Ui& ui) {
    const SearchOptions& options = ui.run().options();
    const MovementRules& rules = options.movement;
    const bool isGraph = ui.scene().grid.graph() != nullptr;
    const bool isHex = rules.hex != HexLayout::None;
    const bool isInUse = isHex || rules.turnCost > 0 || rules.terrainRule != TerrainRule::Entered ||
                         !options.edges.empty();
    if (!ui.section("World", "Hexes, how terrain is charged, turn costs, thin walls and links.",
                    isInUse))
        return;

    ImGui::BeginGroup();
    // A rule that a graph refuses keeps its control, so that it can be turned off.
    if (!isGraph || isHex) layoutControl(ui);
    if (!isGraph) optionControl(ui, "terrain-rule");
    if (!isGraph || rules.turnCost > 0) optionControl(ui, "turn-cost");
    if (rules.turnCost > 0) optionControl(ui, "turn-state");
    newEdgeControl(ui);
    if (!options.edges.empty()) edgeList(ui);
    ImGui::EndGroup();
    // A section that opened by itself must not fold up under the user's hands.
    if (ImGui::IsItemActive()) ImGui::GetStateStorage()->SetBool(ImGui::GetID("World"), true);
}

} // namespace pathscope::detail
