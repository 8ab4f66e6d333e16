#include "pathscope/overlay/detail/panels/panels.hpp"

namespace pathscope::detail {

void drawBreakpointPanel(Ui& ui) {
    ui.heading("Stop playing when");
    const std::string_view noun = ui.scene().world().noun();
    const auto offer = [&](const char* label, const char* help, Breakpoint breakpoint) {
        if (bool on = ui.bench.hasBreakpoint(breakpoint); ui.checkbox(label, help, on))
            ui.toggleBreakpoint(breakpoint);
    };
    offer(concat("Any ", noun, " is reopened").c_str(),
          "This happens only with reopening on and an inconsistent H.", {BreakOn::Reopening});
    offer("F falls", "A step takes a lower F than the one before: the sign of an inconsistent H.",
          {BreakOn::FallingF});
    ui.integerField("At step", "The step to stop at.", ui.view.stepToBreakAt, 1,
                    std::numeric_limits<int>::max());
    const Breakpoint atStep{BreakOn::AtStep, {}, static_cast<Step>(ui.view.stepToBreakAt)};
    if (ui.button("Add", "Stop at that step.") && !ui.bench.hasBreakpoint(atStep))
        ui.toggleBreakpoint(atStep);
    ui.note(concat("To stop on a ", noun, ", click it with the Inspect tool."));

    if (ui.scene().breakpoints.empty()) return;
    ui.heading("Breakpoints");

    for (const Breakpoint& breakpoint : ui.scene().breakpoints) {
        const std::string text = "Stop when " + breakpoint.describe(ui.scene().world());
        if (bool kept = true; ui.checkbox(text.c_str(), "Click to remove it.", kept))
            ui.toggleBreakpoint(breakpoint);
    }
}

} // namespace pathscope::detail
