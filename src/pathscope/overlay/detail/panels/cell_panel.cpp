#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/trace/detail/history.hpp"

namespace pathscope::detail {

namespace {

std::string describeCell(const Ui& ui, Cell cell, const CellInfo& info) {
    const Terrain terrain = ui.scene().grid.at(cell);
    if (terrain.isWall()) return ui.nameOf(cell) + ": wall";
    constexpr std::array kStates = {"not reached", "open", "closed"};
    return concat(ui.nameOf(cell), ": ", kStates[static_cast<std::size_t>(info.state)],
                  terrain == Terrain{} ? "" : concat(", terrain ", terrain.cost()));
}

void drawCellBreakpoints(Ui& ui, Cell cell) {
    constexpr std::array kLabels = {"Opened", "Improved", "Expanded"};
    ui.heading("Stop when it is");
    for (std::size_t index = 0; index < kLabels.size(); ++index) {
        const Breakpoint breakpoint{static_cast<BreakOn>(index), cell};
        if (index > 0) Ui::sameLineIfFits(Ui::buttonWidth(kLabels[index]));
        if (ui.toggle(kLabels[index], "Playing and Finish stop at that step.",
                      ui.bench.hasBreakpoint(breakpoint)))
            ui.toggleBreakpoint(breakpoint);
    }
}

void drawCellHistory(Ui& ui, Cell cell) {

    const Trace& trace = ui.run().trace();
    const std::vector<HistoryEntry> history = historyOf(trace, cell);
    ui.heading("History");
    if (history.empty()) {
        ui.note("The steps run so far have not touched it.");
        return;
    }
    ui.table("history", {"Event", "Step", "G", "From"}, history.size(), [&](std::size_t index) {
        const HistoryEntry& entry = history[index];
        const Visit visit = trace.visit(entry.open);
        const std::string from =
            visit.parent && entry.touch != Touch::Expanded ? ui.nameOf(*visit.parent) : "";
        if (ui.tableRow(nameOf(entry.touch),
                        {formatCount(entry.step), formatNumber(visit.g, 2), from},
                        entry.step == ui.step()))
            ui.seek(entry.step);
    });
}

} // namespace

void drawCellNumbers(Ui& ui, std::size_t run, Cell cell, const CellInfo& info, bool withTruth) {
    const bool isSum = std::abs(info.f - info.g - info.h) <= kTolerance * info.f;
    if (info.state != CellState::Unseen)
        ui.paragraph(concat("F ", info.f, isSum ? " = G " : ", G ", info.g,
                            isSum ? " + H " : ", H ", info.h),
                     ui.colors().text, ui.theme.fonts.bold);
    const Diagnosis* diagnosis = ui.bench.diagnoses().diagnosis(run);
    const auto remaining = diagnosis != nullptr ? diagnosis->remainingFrom(cell) : std::nullopt;
    if (!remaining || !withTruth) return;
    const std::string truth = concat("true remaining ", *remaining);
    if (info.state != CellState::Unseen) Ui::sameLineIfFits(textSize(truth).x);
    ui.text(truth,
            excessOver(info.h, *remaining) > 0 ? ui.colors().warningText : ui.colors().dimText);
}

void drawCellTooltip(Ui& ui, std::size_t run, Cell cell) {
    constexpr std::size_t kNamedParents = 4;
    const Trace& trace = ui.bench.runs()[run].trace();
    const Step step = ui.bench.playback().cursor();
    const CellInfo info = trace.inspect(cell, step);
    ImGui::SetNextWindowSize({18 * Ui::em(), 0});
    ImGui::BeginTooltip();
    ui.text(describeCell(ui, cell, info));
    drawCellNumbers(ui, run, cell, info);
    if (info.parent) {
        Path chain = trace.pathTo(*info.parent, step, kNamedParents);
        const bool reachesStart = chain.empty() || chain.front() == ui.scene().start;
        std::ranges::reverse(chain);
        for (Cell& parent : chain) parent = ui.scene().coordinates().toUser(parent);
        ui.note(concat("from ", join(chain, " < "), reachesStart ? "" : " < ..."));
    }
    ImGui::EndTooltip();
}

void drawCellPanel(Ui& ui) {
    if (!ui.view.selected) {
        ui.note("Click a cell with the Inspect tool to see its history, set a breakpoint on it, or "
                "ask why the path does not go that way.");
        return;
    }
    const Cell cell = *ui.view.selected;
    const CellInfo info = ui.run().trace().inspect(cell, ui.step());
    ui.heading(describeCell(ui, cell, info));
    drawCellNumbers(ui, ui.focus(), cell, info);

    ui.heading("Why not this way?");
    if (const Detour* detour = ui.bench.diagnoses().detour(ui.focus(), cell)) {
        if (!detour->comparison.empty()) ui.paragraph(detour->comparison, ui.colors().detour);
        if (!ui.run().isRecorded() || detour->route.empty()) ui.paragraph(detour->reason);
    } else {
        ui.note("This needs the ground truth.");
    }
    drawCellBreakpoints(ui, cell);
    drawCellHistory(ui, cell);
}

} // namespace pathscope::detail
