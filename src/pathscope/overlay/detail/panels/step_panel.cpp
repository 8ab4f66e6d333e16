#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"

namespace pathscope::detail {

void drawStepPanel(Ui& ui) {
    if (ui.view.showsPseudocode) {
        drawPseudocodePanel(ui);
        ui.checkbox("One neighbor at a time", "Step and Back stop at each neighbor. (N)",
                    ui.view.stepsByNeighbor);
    }
    if (ui.run().isRecorded() && ui.run().recording().events.empty())
        return ui.note("The trace has no steps of this search.");
    const Step step = ui.step();
    if (step == 0)
        return ui.note(ui.run().trace().openCount(0) == 0
                           ? "Nothing is open."
                           : "Only the start is open. Step takes it and examines its neighbors.");
    const Trace& trace = ui.run().trace();
    const Cell cell = trace.takenAt(step);
    const World names = ui.scene().world();
    drawPlaceHeading(ui,
                     concat("This step: ", trace.tookGoal(step) ? "took the goal, " : "expanded ",
                            nameTaken(trace, step, names),
                            trace.isBackwardStep(step) ? ", from the goal" : ""));
    drawCellNumbers(ui, ui.focus(), cell, trace.headingTakenAt(step), trace.inspectTaken(step),
                    !trace.isBackwardStep(step));

    const Widgets::Tight tight;
    const std::vector<StepPart> parts = partsOf(ui.run(), step, names);
    if (parts.size() == 1 && !trace.tookGoal(step)) ui.note("It opened nothing.");
    for (const StepPart& part : std::span(parts).subspan(1, ui.part().value_or(parts.size() - 1))) {
        const float column = (part.isDirection ? 3.2F : 6) * Ui::em();
        ui.text(fitText(part.name, column - 1.2F * Ui::em()), ui.colors().dimText);
        ImGui::SameLine(column);
        const Color color = part.line == CodeLine::Update ? ui.colors().openText : ui.colors().text;
        ui.paragraph(part.fate, part.isLoss ? ui.colors().warningText : color);
    }
}

void drawPseudocodePanel(Ui& ui) {
    const auto marked = static_cast<std::size_t>(lineAt(ui.run(), ui.step(), ui.part()));
    const std::vector<std::string> lines =
        pseudocodeOf(ui.run().options().algorithm, ui.scene().world().noun());
    const float em = Ui::em();
    const Widgets::Tight tight;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::size_t depth = lines[index].find_first_not_of(' ');
        const Box row =
            Box::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, em});
        if (index == marked)
            ImGui::GetWindowDrawList()->AddRectFilled(row.grown(em / 8).min, row.grown(em / 8).max,
                                                      ui.colors().selected, em / 5);
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + (0.3F + 0.9F * toFloat(depth)) * em);
        ui.text(fitText(lines[index].substr(depth), ImGui::GetContentRegionAvail().x),
                index == marked ? ui.colors().text : ui.colors().dimText);
        if (index == marked) ui.describe("Line/" + lines[index].substr(depth), nullptr);
    }
}

} // namespace pathscope::detail
