#include "pathscope/overlay/detail/panels/panels.hpp"

namespace pathscope::detail {

namespace {

/// Only while the search is paused, since the list would otherwise chase the cell.
std::optional<std::size_t> rowOfSelectedCell(const Ui& ui, OpenSet& open) {
    if (!ui.view.selected || ui.bench.playback().isPlaying() || ui.bench.playback().isSeeking())
        return std::nullopt;
    const Trace& trace = ui.run().trace();
    open.moveTo(trace, ui.step());
    for (std::size_t row = 0; row < open.size(); ++row)
        if (trace.cellOf(open[row]) == ui.view.selected) return row;
    return std::nullopt;
}

} // namespace

void drawOpenListPanel(Ui& ui, OpenSet& open) {
    const Trace& trace = ui.run().trace();
    const World names = ui.scene().world();
    ui.heading(concat(
        "Open list: ",
        countOf(trace.openCount(ui.step()), trace.header().hasHeadings ? "state" : names.noun()),
        trace.header().isTwoSided ? ", both halves" : ", next first"));
    ui.table(
        "open", {names.capitalNoun(), "F", "G", "H"}, trace.openCount(ui.step()),
        [&](std::size_t position) {
            open.moveTo(trace, ui.step());
            // The counts of a faulty recording can disagree.
            const OpenId id = open.size() == 0 ? 0 : open[std::min(position, open.size() - 1)];
            const Cell cell = trace.cellOf(id);
            const Heading heading = trace.headingOf(id);
            if (ui.tableRow(heading ? concat(names(cell), ' ', kDirectionNames[indexOf(*heading)])
                                    : names(cell),
                            {formatNumber(trace.fOf(id), 2), formatNumber(trace.gOf(id), 2),
                             formatNumber(trace.hOf(id), 2)},
                            ui.view.selected == cell))
                ui.reveal(cell);
        },
        rowOfSelectedCell(ui, open));
}

} // namespace pathscope::detail
