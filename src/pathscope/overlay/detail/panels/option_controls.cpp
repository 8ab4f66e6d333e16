#include "pathscope/overlay/detail/panels/option_controls.hpp"

#include "pathscope/search/detail/options/world_options.hpp"

namespace pathscope::detail {

OptionContext optionContextOf(const Ui& ui) {
    const Run& run = ui.run();
    return {run.options(), ui.scene().world(),
            run.map() != nullptr ? run.map()->terrain : run.grid().data().summary(), true};
}

void ifOptionApplies(Ui& ui, std::string_view name,
                     const std::function<void(const char* help)>& draw) {
    const OptionSpec& spec = *findOption(name);
    const auto why = spec.whyNot(optionContextOf(ui));
    if (why && why->kind == WhyNot::Kind::Irrelevant) return;
    // A refused value keeps its control, so that it can be changed.
    const bool isOverridden = why && why->kind == WhyNot::Kind::Overridden;
    const std::string help = isOverridden ? concat("No effect: ", why->reason, '.') : spec.help;
    ImGui::BeginDisabled(isOverridden);
    draw(help.c_str());
    ImGui::EndDisabled();
}

std::optional<std::string> optionPartField(Ui& ui, const char* label, const char* help,
                                           std::string_view shown, std::string_view name,
                                           const std::string& before, const std::string& after) {
    auto typed = ui.valueField(label, help, shown, [&](std::string_view text) {
        SearchOptions trial = withFirstEdgeOnly(ui.run().options());
        return findOption(name)->set(trial, concat(before, text, after));
    });
    if (typed && (!typed->empty() || before.empty()))
        ui.apply({{std::string(name), concat(before, *typed, after)}});
    return typed;
}

void optionControl(Ui& ui, std::string_view name) {
    const OptionSpec& spec = *findOption(name);
    const SearchOptions& options = ui.run().options();
    ifOptionApplies(ui, name, [&](const char* help) {
        if (spec.kind == OptionKind::Choice) {
            if (const auto chosen =
                    ui.choose(spec.label, help, spec.choices, valueLabel(options, name),
                              spec.refusals(optionContextOf(ui))))
                ui.apply({{std::string(name), std::string(spec.choices[*chosen].name)}});
        } else if (spec.kind == OptionKind::Switch) {
            if (bool on = spec.get(options) == "true"; ui.checkbox(spec.label, help, on))
                ui.apply({{std::string(name), on ? "true" : "false"}});
        } else {
            ui.rowLabel(spec.label);
            optionPartField(ui, spec.label, help, spec.get(options), name);
        }
    });
}

void setIfItApplies(Ui& ui, std::string_view name, const std::string& value) {
    const OptionSpec& spec = *findOption(name);
    if (const auto why = spec.whyNot(optionContextOf(ui));
        why && why->kind != WhyNot::Kind::Refused)
        return ui.view.showNote(concat(spec.label, " has no effect: ", why->reason, '.'));
    ui.apply({{std::string(name), value}});
    // A slide has no control that would show the change.
    if (const auto changed = withSettings(ui.run().options(), {{std::string(name), value}});
        changed && ui.view.isPresenting)
        ui.view.showNote(concat(spec.label, ": ", valueLabel(*changed, name), '.'));
}

void chooseNextValue(Ui& ui, std::string_view name) {
    const OptionSpec& spec = *findOption(name);
    const SearchOptions& options = ui.run().options();
    const std::vector<std::string> refusals = spec.refusals(optionContextOf(ui));
    // The automatic choice may be the one in force, so the round starts from what was stated.
    const std::size_t present = *findChoice(spec.choices, spec.stated(options));
    for (std::size_t step = 1; step < refusals.size(); ++step) {
        const std::size_t next = (present + step) % refusals.size();
        if (refusals[next].empty() && spec.choices[next].name != spec.get(options))
            return setIfItApplies(ui, name, std::string(spec.choices[next].name));
    }
}

} // namespace pathscope::detail
