#include "pathscope/analysis/detail/step_report.hpp"
#include "pathscope/overlay/detail/panels.hpp"

namespace pathscope::detail {

namespace {

std::string describeFate(const NeighborReport& report, bool isLargeAgent) {
    switch (report.fate) {
    case NeighborFate::Opened: return concat("opened, G ", report.offered);
    case NeighborFate::Improved:
        return concat("improved, G ", report.known, " to ", report.offered);
    case NeighborFate::Reopened:
        return concat("reopened, G ", report.known, " to ", report.offered);
    case NeighborFate::NoBetter:
        return concat(report.offered, " is no better than G ", report.known);
    case NeighborFate::Closed: return "already closed";
    case NeighborFate::ClosedButCheaper:
        return concat("closed, though ", report.offered, " beats G ", report.known);
    case NeighborFate::Wall: return isLargeAgent ? "wall, or too tight for the agent" : "wall";
    case NeighborFate::CutsCorner: return "would cut a corner";
    case NeighborFate::OffMap: return "off the map";
    }
    return {};
}

} // namespace

void drawStepPanel(Ui& ui) {
    const Step step = ui.step();
    if (step == 0) {
        ui.note("Only the start is open. Step takes it and examines its neighbors.");
        return;
    }
    const Trace& trace = ui.run().trace();
    const Cell cell = trace.takenAt(step);
    ui.heading(concat("This step: ", cell == ui.scene().goal ? "took the goal, " : "expanded ",
                      ui.nameOf(cell)));
    drawCellNumbers(ui, ui.focus(), cell, trace.inspect(cell, step - 1));

    const Widgets::Tight tight;
    for (const NeighborReport& report : reportStep(trace, step, *ui.run().map())) {
        ui.text(kDirectionNames[indexOf(report.direction)], ui.colors().dimText);
        ImGui::SameLine(3.2F * Ui::em());
        Color color =
            report.fate <= NeighborFate::Reopened ? ui.colors().openText : ui.colors().text;
        if (report.fate == NeighborFate::ClosedButCheaper) color = ui.colors().warningText;
        ui.paragraph(describeFate(report, ui.run().options().agentSize > 1), color);
    }
}

} // namespace pathscope::detail
