#include "pathscope/overlay/detail/panels/option_controls.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/options/algorithm_limits.hpp"
#include "pathscope/search/detail/options/presets.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
#include "pathscope/workbench/detail/wording.hpp"
#include <vector>

namespace pathscope::detail {

namespace {

void presetControl(Ui& ui) {
    const Choice* preset = matchingPreset(ui.run().options());
    if (const auto chosen =
            ui.choose("Preset", "The rules of an engine, a library or a tutorial.", presetChoices(),
                      preset != nullptr ? preset->label : "Custom"))
        ui.apply({{"preset", std::string(presetChoices()[*chosen].name)}});
}

void algorithmControl(Ui& ui) {
    const OptionSpec& spec = *findOption("algorithm");
    const GridData& grid = ui.run().grid().data();
    const TerrainSummary terrain =
        ui.run().map() != nullptr ? ui.run().map()->terrain : grid.summary();
    SearchOptions trial = withFirstEdgeOnly(ui.run().options());
    std::vector<std::string> refusals(spec.choices.size());
    for (std::size_t index = 0; index < refusals.size(); ++index) {
        trial.algorithm = static_cast<Algorithm>(index);
        if (const auto allowed = checkAlgorithm(trial, grid, terrain); !allowed)
            refusals[index] = allowed.error().message;
    }
    if (const auto chosen = ui.choose(spec.label, spec.help, spec.choices,
                                      valueLabel(ui.run().options(), spec.name), refusals))
        ui.apply({{"algorithm", std::string(spec.choices[*chosen].name)}});
}

bool isOffered(Heuristic heuristic, const SearchOptions& options, bool isGraph) {
    switch (heuristic) {
    case Heuristic::Custom: return options.formulaReader != nullptr || options.customHeuristic;
    case Heuristic::Hex: return options.movement.hex != HexLayout::None;
    case Heuristic::Links: return isGraph || !options.edges.empty();
    default: return true;
    }
}

/// The bar gives two thirds of its length to weights up to 2, where the useful ones are.
void weightControl(Ui& ui) {
    constexpr double kKnee = 2.0 / 3;
    const OptionSpec& spec = *findOption("weight");
    const double weight = ui.run().options().weight;
    float share = toFloat(weight <= 2 ? weight / 3 : kKnee + (weight - 2) / 24);
    const float fieldWidth = 3.1F * Ui::em();
    ui.rowLabel(spec.label);
    if (ui.slider("Weight", spec.help, share, "",
                  ImGui::GetContentRegionAvail().x - fieldWidth - 0.25F * Ui::em())) {
        const double dragged = share <= kKnee ? std::round(share * 60.0) / 20
                                              : std::round((2 + (share - kKnee) * 24) * 2) / 2;
        if (dragged != weight) ui.apply({{"weight", formatNumber(dragged)}});
    }
    ImGui::SameLine(0, 0.25F * Ui::em());
    applyTyped(
        ui,
        ui.textField("Weight value", "Type any weight from 0 to 1000.", formatNumber(weight, 6)),
        "weight");
    showTypingError(ui);
}

void heuristicControl(Ui& ui) {
    constexpr auto kFirstFormula = "straight * max(dx, dy) + (diagonal - straight) * min(dx, dy)";
    const OptionSpec& spec = *findOption("heuristic");
    const SearchOptions& options = ui.run().options();
    std::vector<Choice> choices;
    for (std::size_t index = 0; index < spec.choices.size(); ++index)
        if (isOffered(static_cast<Heuristic>(index), options, ui.scene().grid.graph() != nullptr))
            choices.push_back(spec.choices[index]);
    const auto chosen = ui.choose(spec.label, spec.help, choices, valueLabel(options, "heuristic"));
    if (!chosen) return;
    if (choices[*chosen].name == "formula" && !options.customHeuristic)
        ui.apply({{"formula", kFirstFormula}});
    else
        ui.apply({{"heuristic", std::string(choices[*chosen].name)}});
}

void landmarkControls(Ui& ui) {
    optionControl(ui, "landmarks");
    const Prepared* map = ui.run().map();
    if (map != nullptr && map->landmarks)
        ui.paragraph(describeTables(map->landmarks->bytes(), map->landmarks->preparationSeconds()),
                     ui.colors().dimText, ui.theme.fonts.footnote);
    if (!ui.run().options().landmarkCells.empty() &&
        ui.button("Place automatically", "Undo the dragging of landmarks."))
        ui.apply({{"landmark-cells", "auto"}});
}

void formulaControl(Ui& ui) {
    ViewState::FaultyFormula& faulty = ui.view.faultyFormula;
    const std::string& formula = ui.run().options().formula;
    if (faulty.inForce != formula) faulty = {};
    if (const auto typed = ui.textField("Formula", findOption("formula")->help,
                                        faulty.error.empty() ? formula : faulty.text)) {
        ui.post([&ui, text = *typed, formula](Workbench& bench) {
            ui.view.faultyFormula = {text, setTyped(bench, ui.focus(), {"formula", text}), formula};
        });
    }
    if (!faulty.error.empty()) ui.paragraph(faulty.error, ui.colors().errorText);
    if (!faulty.error.empty() || textSize(formula).x > ImGui::GetContentRegionAvail().x - Ui::em())
        ui.paragraph(concat(faulty.error.empty() ? "H = " : "Still using ", formula),
                     ui.colors().dimText, ui.theme.fonts.footnote);
}

void estimateControls(Ui& ui) {
    ImGui::BeginDisabled(!ui.run().options().usesHeuristic());
    heuristicControl(ui);
    if (ui.run().options().chosenHeuristic() == Heuristic::Landmarks) landmarkControls(ui);
    if (!optionValue(ui.run().options(), "formula").empty()) formulaControl(ui);
    weightControl(ui);
    ImGui::EndDisabled();
}

void costControls(Ui& ui) {
    const MovementRules rules = ui.run().options().movement;
    const bool isHex = rules.hex != HexLayout::None;
    const char* step = isHex ? "Step cost" : "Straight";
    ui.rowLabel(step);
    if (const auto typed = ui.textField(step, "The cost of a straight step, from 0.001 to 10000.",
                                        formatCost(rules.straight)))
        applyTyped(ui, concat(*typed, ',', formatCost(rules.diagonal)), "costs");
    showTypingError(ui);
    if (isHex) return;
    ImGui::BeginDisabled(rules.moves == Moves::Four);
    ui.rowLabel("Diagonal");
    if (const auto typed =
            ui.textField("Diagonal", "The cost of a diagonal step: a number, or sqrt2.",
                         formatCost(rules.diagonal)))
        applyTyped(ui, concat(formatCost(rules.straight), ',', *typed), "costs");
    showTypingError(ui);
    optionControl(ui, "corner-cutting");
    ImGui::EndDisabled();
}

void moreRules(Ui& ui, bool hasSquares) {
    if (!ui.section("More rules", "The agent's size, a budget, neighbor order, when to stop, the "
                                  "origin, reopening and partial paths."))
        return;
    const bool isGraph = ui.scene().grid.graph() != nullptr;
    // A size that this world refuses keeps its field, so that it can be mended.
    if (hasSquares || ui.run().options().agentSize > 1) optionControl(ui, "agent-size");
    for (const std::string_view name :
         {"max-expansions", "neighbors", "stop", "origin", "reopen", "partial"})
        if (!isGraph || (name != "neighbors" && name != "origin")) optionControl(ui, name);
}

} // namespace

void drawOptionsPanel(Ui& ui) {
    if (!ImGui::IsAnyItemActive()) ui.view.typingError.clear();
    const bool isGraph = ui.scene().grid.graph() != nullptr;
    const bool hasSquares = !isGraph && ui.run().options().movement.hex == HexLayout::None;
    if (ui.run().isRecorded()) {
        if (ui.button("Run pathscope's instead", "Search the same map by the same rules, to edit "
                                                 "and tune. Any change does this too."))
            ui.post(&Workbench::dropRecording);
    } else {
        ui.heading(ui.bench.runs().size() > 1 ? concat("Search ", Ui::runLetter(ui.focus()))
                                              : "Search");
        if (hasSquares) presetControl(ui);
        algorithmControl(ui);
        estimateControls(ui);
        optionControl(ui, "ties");
    }

    if (!isGraph) {
        ui.heading("Movement");
        if (hasSquares) optionControl(ui, "moves");
        costControls(ui);
    }
    drawWorldPanel(ui);
    drawTilesPanel(ui);
    moreRules(ui, hasSquares);
}

} // namespace pathscope::detail
