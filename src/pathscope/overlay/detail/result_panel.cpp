#include "pathscope/overlay/detail/panels.hpp"
#include "pathscope/workbench/detail/wording.hpp"

namespace pathscope::detail {

void drawResultPanel(Ui& ui) {
    const Run& run = ui.run();
    const SearchResult& result = run.result();
    ui.heading("Result");
    const Color color =
        result.found() || !run.hasEnded() ? ui.colors().goodText : ui.colors().warningText;
    ui.card(color, [&] {
        ui.paragraph(statusHeadline(result.status), color, ui.theme.fonts.bold);
        ui.paragraph(run.error().empty() ? describeResult(result, ui.scene()) : run.error());
    });

    if (run.isRecordingCut())
        ui.paragraph(concat("The recording reached the memory budget of ",
                            formatBytes(ui.bench.memory().bytes), " at step ",
                            formatCount(run.trace().steps()),
                            ". The search goes on unrecorded, and its result is exact. "
                            "--memory-budget raises the limit."),
                     ui.colors().warningText);

    const std::optional<Cell> cell =
        ui.view.hovered || ui.step() == 0 ? ui.view.hovered : run.trace().takenAt(ui.step());
    if (!cell) return;
    ui.heading(concat(ui.view.hovered ? "Cell " : "This step: ", ui.nameOf(*cell)));
    const CellInfo info = run.trace().inspect(*cell, ui.step());
    if (info.state == CellState::Unseen)
        ui.note("Not reached.");
    else
        ui.paragraph(concat("F ", info.f, " = G ", info.g, " + H ", info.h), ui.colors().text,
                     ui.theme.fonts.bold);
}

} // namespace pathscope::detail
