#include "pathscope/overlay/detail/canvas/world_marks.hpp"

#include "pathscope/overlay/detail/canvas/map_marks.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

namespace pathscope::detail {

void drawWorldMarks(const Ui& ui, ImDrawList& list, const CellToScreen& toScreen) {
    const Box screen{list.GetClipRectMin(), list.GetClipRectMax()};
    const auto pointIn = [&](Cell cell, float across, float down) {
        const Cell user = ui.scene().coordinates().toUser(cell);
        return Point(toScreen(toFloat(user.x) + across, toFloat(user.y) + down));
    };
    const auto fill = [&](Cell cell, Color color) {
        const std::array corners = {pointIn(cell, 0, 0), pointIn(cell, 1, 0), pointIn(cell, 1, 1),
                                    pointIn(cell, 0, 1)};
        if (std::ranges::any_of(corners, [&](Point corner) { return screen.contains(corner); }))
            list.AddQuadFilled(corners[0], corners[1], corners[2], corners[3], color);
    };
    const Run& run = ui.run();
    const Trace& trace = run.trace();
    const Step step = ui.step();

    // Without antialiasing, which would draw a seam between the cells.
    const ImDrawListFlags flags =
        std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    // The newest first, so that a search too large to draw whole keeps its frontier.
    constexpr OpenId kMostEvents = 100'000;
    constexpr int kLeftForThePath = 20'000;
    const OpenId end = trace.opensThrough(step);
    for (OpenId id = end;
         id-- > end - std::min(end, kMostEvents) && hasRoom(list, kLeftForThePath);) {
        if (trace.latestOpen(trace.cellOf(id), end) != id) continue;
        const Step closedAt = trace.retiredAt(id);
        fill(trace.cellOf(id),
             (closedAt > step
                  ? ui.colors().open
                  : ui.colors().closed.at(toFloat(closedAt) / toFloat(std::max<Step>(step, 1))))
                 .withAlpha(170));
    }
    if (hasRoom(list, 8)) {
        fill(ui.scene().start, ui.colors().start);
        fill(ui.scene().goal, ui.colors().goal);
    }
    list.Flags = flags;

    const bool showsResult = run.hasEnded() && step >= trace.steps();
    const Path path = showsResult || step == 0
                          ? (showsResult ? run.result().path : Path{})
                          : trace.chainOf(trace.takenEntry(step), step, kLongestChain);
    for (std::size_t i = 1; i < path.size() && hasRoom(list, 8); ++i)
        strokeLine(
            list,
            std::array<ImVec2, 2>{pointIn(path[i - 1], 0.5F, 0.5F), pointIn(path[i], 0.5F, 0.5F)},
            ui.colors().path, Ui::em() / 5);
}

} // namespace pathscope::detail
