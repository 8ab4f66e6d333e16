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

/// A heuristic that was the usual one for the old cells gives way to the default for the new.
void layoutControl(Ui& ui) {
    const OptionSpec& spec = *findOption("hex");
    const SearchOptions& options = ui.run().options();
    const auto chosen =
        ui.choose(spec.label, spec.help, spec.choices, valueLabel(options, spec.name));
    if (!chosen) return;
    Settings settings{{"hex", std::string(spec.choices[*chosen].name)}};
    if (options.heuristic == usualFormula(options.movement, ui.scene().grid.data()))
        settings.push_back({"heuristic", std::string(kAutomatic)});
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
    const char* help = !ui.scene().world().hasGrid()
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

    const bool isHex = rules.hex != HexLayout::None;
    const bool isInUse = isHex || rules.turnCost > 0 || rules.terrainRule != TerrainRule::Entered ||
                         !options.edges.empty();
    if (!ui.section("World", "Hexes, how terrain is charged, turn costs, thin walls and links.",
                    isInUse))
        return;

    ImGui::BeginGroup();
    ifOptionApplies(ui, "hex", [&](const char* /*help*/) { layoutControl(ui); });
    for (const std::string_view name : {"terrain-rule", "turn-cost", "turn-state"})
        optionControl(ui, name);
    newEdgeControl(ui);
    if (!options.edges.empty()) edgeList(ui);
    ImGui::EndGroup();
    // A section that opened by itself must not fold up under the user's hands.
    if (ImGui::IsItemActive()) ImGui::GetStateStorage()->SetBool(ImGui::GetID("World"), true);
}

} // namespace pathscope::detail
