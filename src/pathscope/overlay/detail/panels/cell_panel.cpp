#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/trace/detail/history.hpp"
#include <utility>
#include <vector>

namespace pathscope::detail {

namespace {

std::string describeCell(const Ui& ui, std::size_t run, Cell cell, const CellInfo& info) {
    const Terrain terrain = ui.bench.runs()[run].grid().at(cell);
    if (terrain.isWall()) return ui.nameOf(cell) + ": wall";
    constexpr std::array kStates = {"not reached", "open", "closed"};
    return concat(ui.nameOf(cell), ": ", kStates[static_cast<std::size_t>(info.state)],
                  terrain == Terrain{} ? "" : concat(", terrain ", terrain.cost()));
}

/// The types of the tiles on a cell, from the top down. Those of a plain text map say nothing new.
std::string nameTilesAt(const Scene& scene, Cell cell) {
    constexpr std::size_t kMostNamed = 4;
    std::vector<std::string> tiles;
    if (!scene.tiles) return {};
    for (StackIndex stack = scene.tiles->cells[scene.grid.data().indexOf(cell)];
         stack != kBareGround && stack != kPainted && tiles.size() < kMostNamed;
         stack = scene.tiles->stacks[stack].below) {
        std::vector<std::string> names;
        for (const TypeIndex index : scene.tiles->stacks[stack].top) {
            if (index == kNoType) break;
            const TileType& type = scene.tiles->types[index];
            if (type.line == 0 || type.needsCost) names.push_back(labelOf(type));
        }
        tiles.push_back(join(names, ", "));
    }
    return join(tiles, "; over ");
}

/// The heading of the entry that speaks for a cell.
Heading shownHeading(const Trace& trace, Cell cell, Step step) {
    if (!trace.header().hasHeadings || trace.inspect(cell, step).state == CellState::Unseen)
        return {};
    return trace.headingOf(trace.shownOpen(cell, trace.opensThrough(step)));
}

std::string nameHeading(Heading heading) {
    return heading ? std::string(kDirectionNames[indexOf(*heading)]) : "none";
}

/// A line of a short list: a name, and beside it a text that may wrap.
void drawCellRow(Ui& ui, std::string_view name, std::string_view text, float column, Color color) {
    ui.text(fitText(name, (column - 1.2F) * Ui::em()), ui.colors().dimText);
    ImGui::SameLine(column * Ui::em());
    ui.paragraph(text, color);
}

void drawCellHeadings(Ui& ui, Cell cell) {
    const Trace& trace = ui.run().trace();
    if (!trace.header().hasHeadings) return;
    const OpenId limit = ui.part() ? ui.view.substep->opensDone : trace.opensThrough(ui.step());
    const std::vector<OpenId> entries = trace.entriesAt(cell, limit);
    if (entries.empty()) return;
    ui.heading("Headings");
    const Widgets::Tight tight;
    for (const OpenId id : entries) {
        const CellInfo info = trace.infoOf(id, ui.step());
        const bool isOpen = info.state == CellState::Open;
        drawCellRow(ui, nameHeading(trace.headingOf(id)),
                    concat("G ", formatNumber(info.g, 2), ", F ", formatNumber(info.f, 2),
                           info.parent ? ", from " + ui.nameOf(*info.parent) : "",
                           isOpen ? ", open" : ", closed",
                           trace.isBackward(id) ? ", goal's half" : ""),
                    4, isOpen ? ui.colors().openText : ui.colors().text);
    }
}

/// Lists the steps on one side of a cell: all of a graph's, and on a grid those that edges changed.
void addEdgeRows(std::vector<std::pair<std::string, std::string>>& rows, const Prepared& map,
                 Cell cell, bool isOutgoing) {
    constexpr std::size_t kMostListed = 12;
    const NodeId node = map.ground->nodeAt(cell);
    ArcBuffer buffer;
    ArcBuffer plainBuffer;
    const auto arcsIn = [&](const Space& space, ArcBuffer& room) {
        return isOutgoing ? space.edgesFrom(node, room) : space.edgesInto(node, room);
    };
    const auto arcs = arcsIn(*map.ground, buffer);
    const auto plainArcs = arcsIn(*map.lattice, plainBuffer);
    const World names = map.world();
    const auto nameOfEnd = [&](const Arc& arc) {
        return concat(isOutgoing ? "to " : "from ", names(map.ground->cellOf(arc.node)));
    };

    for (const Arc& arc : arcs.first(std::min(arcs.size(), kMostListed))) {
        const Arc* plain = findArc(plainArcs, arc.node);
        if (!names.hasGrid() || plain == nullptr || plain->cost != arc.cost)
            rows.emplace_back(nameOfEnd(arc),
                              concat(!names.hasGrid() || arc.heading ? "" : "link, ", "costs ",
                                     map.scale.toCost(arc.cost)));
    }
    if (arcs.size() > kMostListed)
        rows.emplace_back(isOutgoing ? "out" : "in",
                          formatCount(arcs.size() - kMostListed) + " more");
    for (const Arc& plain : plainArcs.first(std::min(plainArcs.size(), kMostListed)))
        if (findArc(arcs, plain.node) == nullptr) rows.emplace_back(nameOfEnd(plain), "blocked");
}

void drawCellEdges(Ui& ui, Cell cell) {
    const Prepared* map = ui.run().map();
    if (map == nullptr || !map->grid->isFree(cell)) return;
    std::vector<std::pair<std::string, std::string>> rows;
    addEdgeRows(rows, *map, cell, true);
    addEdgeRows(rows, *map, cell, false);
    if (rows.empty()) return;
    ui.heading("Edges");
    const Widgets::Tight tight;
    for (const auto& [end, cost] : rows) drawCellRow(ui, end, cost, 9, ui.colors().text);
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
        const Heading heading = trace.headingOf(entry.open);
        if (ui.tableRow(concat(nameOf(entry.touch), heading ? ' ' + nameHeading(heading) : ""),
                        {formatCount(entry.step), formatNumber(visit.g, 2), from},
                        entry.step == ui.step()))
            ui.seek(entry.step);
    });
}

} // namespace

void drawPlaceHeading(Ui& ui, std::string_view title) {
    if (ui.scene().world().hasGrid()) return ui.heading(title);
    ImGui::Spacing();
    ui.paragraph(title, ui.colors().dimText, ui.theme.fonts.heading);
}

void drawCellNumbers(Ui& ui, std::size_t run, Cell cell, Heading heading, const CellInfo& info,
                     bool withTruth) {
    const bool isSum = std::abs(info.f - info.g - info.h) <= kTolerance * info.f;
    if (info.state != CellState::Unseen)
        ui.paragraph(concat("F ", info.f, isSum ? " = G " : ", G ", info.g,
                            isSum ? " + H " : ", H ", info.h),
                     ui.colors().text, ui.theme.fonts.bold);
    const Diagnosis* diagnosis = ui.bench.diagnoses().diagnosis(run);
    const auto remaining =
        diagnosis != nullptr ? diagnosis->remainingFrom(cell, heading) : std::nullopt;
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
    ui.text(describeCell(ui, run, cell, info));
    if (const std::string tiles = nameTilesAt(ui.scene(), cell); !tiles.empty()) ui.note(tiles);
    drawCellNumbers(ui, run, cell, shownHeading(trace, cell, step), info);
    if (info.parent) {
        // The chain starts at the cell itself, whose heading decides which parent's entry it came
        // from.
        const Path chain = trace.pathTo(cell, step, kNamedParents + 1);
        const bool reachesStart = chain.size() <= 1 || chain.front() == ui.scene().start;
        std::vector<std::string> parents{ui.nameOf(*info.parent)};
        for (std::size_t back = 3; back <= chain.size(); ++back)
            parents.push_back(ui.nameOf(chain[chain.size() - back]));
        ui.note(concat("from ", join(parents, " < "), reachesStart ? "" : " < ..."));
    }
    ImGui::EndTooltip();
}

void drawCellReadout(Ui& ui) {
    const Trace& trace = ui.run().trace();
    std::optional<Cell> cell = ui.view.selected;
    if (!cell && ui.step() > 0 && !ui.bench.playback().isAtEnd()) cell = trace.takenAt(ui.step());
    if (!cell) {
        const std::string hint =
            ui.view.tool == Tool::Inspect
                ? concat("Drag S or G. Tap a ", ui.scene().world().noun(), " for its numbers.")
                : "Two fingers pan and zoom.";
        return ui.text(fitText(hint, Ui::roomLeft()), ui.colors().dimText);
    }
    const CellInfo info = trace.inspect(*cell, ui.step());
    ui.text(fitText(describeCell(ui, ui.focus(), *cell, info), Ui::roomLeft()));
    if (info.state == CellState::Unseen) return;
    Ui::sameLineIfFits(9 * Ui::em(), Ui::em());
    drawCellNumbers(ui, ui.focus(), *cell, {}, info, false);
}

void drawCellPanel(Ui& ui) {
    if (!ui.view.selected) {
        ui.note(concat("Click a ", ui.scene().world().noun(),
                       " with the Inspect tool to see its history, set a breakpoint on it, or "
                       "ask why the path does not go that way."));
        return;
    }
    const Cell cell = *ui.view.selected;
    const CellInfo info = ui.run().trace().inspect(cell, ui.step());
    drawPlaceHeading(ui, describeCell(ui, ui.focus(), cell, info));
    drawCellNumbers(ui, ui.focus(), cell, shownHeading(ui.run().trace(), cell, ui.step()), info);
    drawCellHeadings(ui, cell);

    ui.heading("Why not this way?");
    if (const Detour* detour = ui.bench.diagnoses().detour(ui.focus(), cell)) {
        if (!detour->comparison.empty()) ui.paragraph(detour->comparison, ui.colors().detour);
        if (!ui.run().isRecorded() || detour->route.empty()) ui.paragraph(detour->reason);
    } else {
        ui.note("This needs the ground truth.");
    }
    drawCellEdges(ui, cell);
    drawCellBreakpoints(ui, cell);
    drawCellHistory(ui, cell);
}

} // namespace pathscope::detail
