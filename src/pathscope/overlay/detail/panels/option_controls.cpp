#include "pathscope/overlay/detail/panels/option_controls.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <imgui.h>

namespace pathscope::detail {

std::string setTyped(Workbench& bench, std::size_t run, const Setting& typed) {
    SearchOptions trial = bench.runs()[run].options();
    if (const auto valid = findOption(typed.name)->set(trial, trim(typed.value)); !valid)
        return valid.error().message;
    const auto applied = bench.apply({typed}, run);
    return applied ? "" : applied.error().message;
}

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

} // namespace pathscope::detail
