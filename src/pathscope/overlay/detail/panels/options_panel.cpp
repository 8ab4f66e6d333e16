#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/options/presets.hpp"
#include "pathscope/workbench/detail/wording.hpp"

namespace pathscope::detail {

namespace {

/// Sets an option from typed text. Returns what is wrong with the text, or nothing. The reason is
/// the option's own, without the flag's name that the command line puts before it.
std::string setTyped(Workbench& bench, std::size_t run, const Setting& typed) {
    SearchOptions trial = bench.runs()[run].options();
    if (const auto valid = findOption(typed.name)->set(trial, trim(typed.value)); !valid)
        return valid.error().message;
    const auto applied = bench.apply({typed}, run);
    return applied ? "" : applied.error().message;
}

/// Text that is not valid yet is marked and not applied, since the user may still be typing.
void applyTyped(Ui& ui, const std::optional<std::string>& typed, std::string_view name) {
    if (!typed) return;
    ui.post([&ui, setting = Setting{std::string(name), *typed}](Workbench& bench) {
        ui.view.typingError = setTyped(bench, ui.focus(), setting);
    });
}

void showTypingError(Ui& ui) {
    if (!ImGui::IsItemActive() || ui.view.typingError.empty()) return;
    ui.paragraph(ui.view.typingError, ui.colors().errorText);
}

void optionControl(Ui& ui, std::string_view name) {
    const OptionSpec& spec = *findOption(name);
    const SearchOptions& options = ui.run().options();
    if (spec.kind == OptionKind::Choice) {
        if (const auto chosen =
                ui.choose(spec.label, spec.help, spec.choices, valueLabel(options, name)))
            ui.apply({{std::string(name), std::string(spec.choices[*chosen].name)}});
    } else if (spec.kind == OptionKind::Switch) {
        if (bool on = spec.get(options) == "true"; ui.checkbox(spec.label, spec.help, on))
            ui.apply({{std::string(name), on ? "true" : "false"}});
    } else {
        ui.rowLabel(spec.label);
        applyTyped(ui, ui.textField(spec.label, spec.help, spec.get(options)), name);
        showTypingError(ui);
    }
}

void presetControl(Ui& ui) {
    const Choice* preset = matchingPreset(ui.run().options());
    if (const auto chosen =
            ui.choose("Preset", "The rules of an engine, a library or a tutorial.", presetChoices(),
                      preset != nullptr ? preset->label : "Custom"))
        ui.apply({{"preset", std::string(presetChoices()[*chosen].name)}});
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
    const auto choices =
        std::span(spec.choices)
            .first(spec.choices.size() -
                   (options.formulaReader != nullptr || options.customHeuristic ? 0 : 1));
    const auto chosen = ui.choose(spec.label, spec.help, choices, valueLabel(options, "heuristic"));
    if (!chosen) return;
    if (static_cast<Heuristic>(*chosen) == Heuristic::Custom && !options.customHeuristic)
        ui.apply({{"formula", kFirstFormula}});
    else
        ui.apply({{"heuristic", std::string(choices[*chosen].name)}});
}

void landmarkControls(Ui& ui) {
    optionControl(ui, "landmarks");
    const Prepared* map = ui.run().map();
    if (map != nullptr && map->landmarks)
        ui.paragraph(describeTables(map->landmarks->bytes(), map->landmarks->preparationSeconds()),
                     ui.colors().dimText, ui.theme.fonts.small);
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
                     ui.colors().dimText, ui.theme.fonts.small);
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
    ui.rowLabel("Straight");
    if (const auto typed =
            ui.textField("Straight", "The cost of a straight step, from 0.001 to 10000.",
                         formatCost(rules.straight)))
        applyTyped(ui, concat(*typed, ',', formatCost(rules.diagonal)), "costs");
    showTypingError(ui);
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

} // namespace

void drawOptionsPanel(Ui& ui) {
    if (!ImGui::IsAnyItemActive()) ui.view.typingError.clear();
    if (ui.run().isRecorded()) {
        if (ui.button("Run pathscope's instead", "Search the same map by the same rules, to edit "
                                                 "and tune. Any change does this too."))
            ui.post(&Workbench::dropRecording);
    } else {
        ui.heading(ui.bench.runs().size() > 1 ? concat("Search ", Ui::runLetter(ui.focus()))
                                              : "Search");
        presetControl(ui);
        optionControl(ui, "algorithm");
        estimateControls(ui);
        optionControl(ui, "ties");
    }

    ui.heading("Movement");
    optionControl(ui, "moves");
    costControls(ui);

    if (!ui.section("More rules", "The agent's size, a budget, neighbor order, when to stop, the "
                                  "origin, reopening and partial paths."))
        return;
    for (const std::string_view name :
         {"agent-size", "max-expansions", "neighbors", "stop", "origin", "reopen", "partial"})
        optionControl(ui, name);
}

} // namespace pathscope::detail
