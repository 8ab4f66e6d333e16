#include "pathscope/overlay/detail/panels/option_controls.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/options/settings.hpp"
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

/// The bar gives two thirds of its length to weights up to 2, where the useful ones are.
void weightControl(Ui& ui, const char* help) {
    constexpr double kKnee = 2.0 / 3;
    const OptionSpec& spec = *findOption("weight");
    const double weight = ui.run().options().weight;
    float share = toFloat(weight <= 2 ? weight / 3 : kKnee + (weight - 2) / 24);
    const float fieldWidth = 3.1F * Ui::em();
    ui.rowLabel(spec.label);
    if (ui.slider("Weight", help, share, "",
                  ImGui::GetContentRegionAvail().x - fieldWidth - 0.25F * Ui::em())) {
        const double dragged = share <= kKnee ? std::round(share * 60.0) / 20
                                              : std::round((2 + (share - kKnee) * 24) * 2) / 2;
        if (dragged != weight) ui.apply({{"weight", formatNumber(dragged)}});
    }
    ImGui::SameLine(0, 0.25F * Ui::em());
    optionPartField(ui, "Weight value", "Type any weight from 0 to 1000.", formatExact(weight),
                    "weight");
}

/// With a width, it is a chip and not a labeled row.
void heuristicControl(Ui& ui, const char* help, float chipWidth = 0) {
    constexpr auto kFirstFormula = "straight * max(dx, dy) + (diagonal - straight) * min(dx, dy)";
    const OptionSpec& spec = *findOption("heuristic");
    const SearchOptions& options = ui.run().options();
    // A formula can be chosen before it is typed: it starts as octile.
    constexpr auto kFormula = static_cast<std::size_t>(Heuristic::Custom);
    std::vector<std::string> refusals = spec.refusals(optionContextOf(ui));
    if (!options.customHeuristic)
        refusals[kFormula] =
            options.formulaReader != nullptr ? "" : "This program reads no formulas.";
    std::string shown = valueLabel(options, spec.name);
    // The longest label would not fit.
    if (!options.heuristic)
        shown = "Auto: " + (options.namedHeuristic() == Heuristic::Links ? "safe" : shown);
    const auto chosen = chipWidth > 0
                            ? ui.chip(spec.label, help, spec.choices, shown, chipWidth, refusals)
                            : ui.choose(spec.label, help, spec.choices, shown, refusals);
    if (chosen == kFormula && !options.customHeuristic)
        ui.apply({{"formula", kFirstFormula}});
    else if (chosen)
        ui.apply({{"heuristic", std::string(spec.choices[*chosen].name)}});
}

void landmarkControls(Ui& ui) {
    optionControl(ui, "landmarks");
    const Prepared* map = ui.run().map();
    if (map != nullptr && map->landmarks)
        ui.paragraph(describeTables(map->tableBytes(), map->tableSeconds()), ui.colors().dimText,
                     ui.theme.fonts.footnote);
    if (!ui.run().options().landmarkCells.empty() &&
        ui.button("Place automatically", "Undo the dragging of landmarks."))
        ui.apply({{"landmark-cells", "auto"}});
}

void formulaControl(Ui& ui, const char* help) {
    ViewState::FaultyFormula& faulty = ui.view.faultyFormula;
    const std::string& formula = ui.run().options().formula;
    if (faulty.inForce != formula) faulty = {};
    if (const auto typed =
            ui.textField("Formula", help, faulty.error.empty() ? formula : faulty.text)) {
        ui.post([&ui, text = *typed, formula](Workbench& bench) {
            SearchOptions trial;
            trial.formulaReader = ui.run().options().formulaReader;
            Result<void> applied = findOption("formula")->set(trial, trim(text));
            if (applied) applied = bench.apply({{"formula", text}}, ui.focus());
            ui.view.faultyFormula = {text, applied ? "" : applied.error().message, formula};
        });
    }
    if (!faulty.error.empty()) ui.paragraph(faulty.error, ui.colors().errorText);
    if (!faulty.error.empty() || textSize(formula).x > ImGui::GetContentRegionAvail().x - Ui::em())
        ui.paragraph(concat(faulty.error.empty() ? "H = " : "Still using ", formula),
                     ui.colors().dimText, ui.theme.fonts.footnote);
}

void estimateControls(Ui& ui) {
    ifOptionApplies(ui, "heuristic", [&](const char* help) { heuristicControl(ui, help); });
    ifOptionApplies(ui, "landmarks", [&](const char* /*help*/) { landmarkControls(ui); });
    if (!ui.run().options().formula.empty())
        ifOptionApplies(ui, "formula", [&](const char* help) { formulaControl(ui, help); });
    ifOptionApplies(ui, "weight", [&](const char* help) { weightControl(ui, help); });
}

void movementControls(Ui& ui) {
    const MovementRules rules = ui.run().options().movement;
    const std::string straight = formatCost(rules.straight);
    const std::string diagonal = formatCost(rules.diagonal);
    ui.heading("Movement");
    optionControl(ui, "moves");
    const char* step = rules.hex != HexLayout::None ? "Step cost" : "Straight";
    ui.rowLabel(step);
    optionPartField(ui, step, "The cost of a straight step, from 0.001 to 10000.", straight,
                    "costs", "", ',' + diagonal);
    // The cost of a diagonal applies wherever the rule for corners does.
    ifOptionApplies(ui, "corner-cutting", [&](const char* /*help*/) {
        ui.rowLabel("Diagonal");
        optionPartField(ui, "Diagonal", "The cost of a diagonal step: a number, or sqrt2.",
                        diagonal, "costs", straight + ',');
    });
    optionControl(ui, "corner-cutting");
}

/// Offers the usual costs of a diagonal, so that no keyboard has to come up.
void diagonalChip(Ui& ui, float width) {
    const MovementRules rules = ui.run().options().movement;
    const double tenth = rules.straight / 10;
    const std::array labels = {formatCost(rules.straight),
                               formatDigits(14 * tenth, 6),
                               rules.straight == 1 ? std::string("sqrt2")
                                                   : formatDigits(14.142 * tenth, 6),
                               formatDigits(15 * tenth, 6),
                               formatDigits(20 * tenth, 6),
                               std::string("Other...")};
    std::vector<Choice> choices;
    choices.reserve(labels.size());
    for (const std::string& label : labels) choices.push_back({label, label.c_str(), ""});
    const auto chosen = ui.chip("Diagonal", "The cost of a diagonal step.", choices,
                                formatCost(rules.diagonal), width);
    if (chosen == labels.size() - 1)
        ui.view.sheet = Sheet::Options;
    else if (chosen)
        ui.apply({{"costs", concat(labels.front(), ',', labels[*chosen])}});
}

void moreRules(Ui& ui) {
    if (!ui.section("More rules", "The agent's size, a budget, neighbor order, when to stop, the "
                                  "origin, reopening and partial paths."))
        return;
    for (const std::string_view name :
         {"agent-size", "max-expansions", "neighbors", "stop", "origin", "reopen", "partial"})
        optionControl(ui, name);
}

} // namespace

void drawOptionsPanel(Ui& ui) {

    if (ui.run().isRecorded()) {
        if (ui.button("Run pathscope's instead", "Search the same map by the same rules, to edit "
                                                 "and tune. Any change does this too."))
            ui.post(&Workbench::dropRecording);
    } else {
        ui.heading(ui.bench.runs().size() > 1 ? concat("Search ", Ui::runLetter(ui.focus()))
                                              : "Search");
        if (optionContextOf(ui).hasSquares()) presetControl(ui);
        optionControl(ui, "algorithm");
        estimateControls(ui);
        optionControl(ui, "ties");
    }

    ifOptionApplies(ui, "costs", [&](const char* /*help*/) { movementControls(ui); });
    drawWorldPanel(ui);
    drawTilesPanel(ui);
    moreRules(ui);
}

void drawQuickOptions(Ui& ui) {
    const float row = Ui::roomLeft();
    if (!ui.run().isRecorded()) {
        ifOptionApplies(ui, "heuristic", [&](const char* help) {
            heuristicControl(ui, help,
                             std::round((optionContextOf(ui).hasSquares() ? 0.33F : 0.5F) * row));
            ImGui::SameLine();
        });
        ifOptionApplies(ui, "corner-cutting", [&](const char* /*help*/) {
            diagonalChip(ui, std::round(0.23F * row));
            ImGui::SameLine();
        });
    }
    drawSpeedChip(ui, Ui::roomLeft());
}

} // namespace pathscope::detail
