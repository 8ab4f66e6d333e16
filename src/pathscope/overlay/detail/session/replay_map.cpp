#include "pathscope/overlay/detail/session/replay_map.hpp"

#include "pathscope/analysis/detail/session/replay.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/overlay/detail/canvas/canvas.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/session/unit_marks.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace pathscope::detail {

namespace {

/// The map of the search in focus while the replay is at its frame, since a frame may have several.
MapPeriod periodOf(const Replay& replay) {
    if (replay.focus.search)
        if (const SearchRow& row = replay.profile.rows[*replay.focus.search];
            row.frame == replay.focus.frame)
            return {row.frame, row.map, row.rules, row.level};
    return mapAt(replay.profile, replay.focus.frame);
}

void drawHeatLegend(Ui& ui, const SessionSnapshot& snapshot) {
    const SessionHeat& heat = *snapshot.heat;
    const std::string most = countOf(heat.most, heat.noun());
    const float width = 6.5F * Ui::em();
    placeAtRight(textSize("0").x + width + textSize(most).x + 2 * ImGui::GetStyle().ItemSpacing.x);
    ImGui::AlignTextToFramePadding();
    ui.text("0", ui.colors().dimText);
    ImGui::SameLine();
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    const Box bar = Box::ofLastItem();
    ui.describe("Heat scale",
                concat(heat.countsRoutes ? "How many routes crossed each cell."
                                         : concat("How often each cell was expanded, by the ",
                                                  formatCount(snapshot.searchesWithEvents), " of ",
                                                  formatCount(snapshot.profile.rows.size()),
                                                  " searches that were recorded in full."),
                       " The middle color is a quarter of the most.")
                    .c_str());
    const auto& stops = ui.colors().heat.stops;
    const float step = width / (Ramp::kStops - 1);
    for (std::size_t stop = 0; stop + 1 < stops.size(); ++stop) {
        const Point corner{bar.min.x + step * toFloat(stop), bar.center().y - 0.35F * Ui::em()};
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
            corner, corner + Point{step, 0.7F * Ui::em()}, stops[stop], stops[stop + 1],
            stops[stop + 1], stops[stop]);
    }
    ImGui::SameLine();
    ui.text(most, ui.colors().dimText);
}

void drawRouteLegend(Ui& ui, const Replay& replay) {
    const Palette& colors = ui.colors();
    std::vector<std::pair<const char*, Color>> keys{{"Its route", colors.path},
                                                    {"Shortest", colors.shortest}};
    if (replay.snapshot.index.hasPositions()) keys.emplace_back("Walked", colors.current);
    keys.emplace_back("Has a finding", colors.errorText);
    const Point sample{std::round(0.85F * Ui::em()), std::round(0.45F * Ui::em())};
    const float gap = std::round(0.35F * Ui::em());
    float width = -3 * gap;
    for (const auto& [label, color] : keys) width += sample.x + textSize(label).x + 4 * gap;
    placeAtRight(width);
    for (const auto& [label, color] : keys) {
        if (label != keys.front().first) ImGui::SameLine(0, 3 * gap);
        ImGui::Dummy({sample.x, ImGui::GetFrameHeight()});
        const Box box = Box::at(Box::ofLastItem().center() - sample * 0.5F, sample);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (color == colors.path)
            list.AddRectFilled(box.grown(1).min, box.grown(1).max, colors.pathEdge, sample.y / 2);
        list.AddRectFilled(box.min, box.max, color, sample.y / 3);
        ImGui::SameLine(0, gap);
        ImGui::AlignTextToFramePadding();
        ui.text(label, colors.dimText);
    }
}

void drawLayerLegend(Ui& ui, const Replay& replay, bool hasHeat) {
    const SessionState& state = ui.view.session;
    if (!state.showsHeat || !replay.snapshot.heat) return drawRouteLegend(ui, replay);
    if (hasHeat && replay.snapshot.heat->most > 0) return drawHeatLegend(ui, replay.snapshot);
    const std::string_view reason =
        hasHeat ? "No search was recorded in full" : "Heat is counted on the latest level";
    placeAtRight(textSize(reason).x);
    ImGui::AlignTextToFramePadding();
    ui.text(reason, ui.colors().dimText);
}

void pickUnit(SessionState& state, const Replay& replay, const UnitAtFrame* unit) {
    if (unit != nullptr && !unit->agent) return state.showSearch(replay.snapshot, *unit->search);
    if (state.selected) state.frame = replay.focus.frame;
    state.selected.reset();
    state.unit =
        unit != nullptr ? replay.profile.texts[replay.profile.agents[*unit->agent].name] : "";
    if (unit != nullptr && unit->incident)
        state.openCardOf(replay.profile.errors[replay.profile.incidents[*unit->incident].error]);
}

} // namespace

void drawLayerButtons(Ui& ui, const Replay& replay) {
    SessionState& state = ui.view.session;
    const int count = replay.snapshot.index.hasPositions() ? 4 : 3;
    const float width = ui.isCompact() ? Ui::shareOfRow(count) : 0;
    const auto layer = [&](const char* label, const char* help, bool& isOn) {
        if (ui.toggle(label, help, isOn, width)) isOn = !isOn;
        ImGui::SameLine();
    };
    layer("Routes", "The picked unit's route and the shortest, or else every unit's route.",
          state.showsRoutes);
    if (replay.snapshot.index.hasPositions())
        layer("Trails", "Where the units really walked.", state.showsTrails);
    layer("Heat",
          "Color each cell by how often the session expanded it or, without events, by the routes "
          "over it.",
          state.showsHeat);
    if (ui.button("Fit", "Show where the session happens. (F)", width)) state.camera.fitted = true;
}

void ReplayMap::drawGround(const Ui& ui, const Viewport& viewport, CellRenderer& renderer) {
    const Grid& grid = map_.grid();
    const GroundPainter painter{grid.data(), ui.colors(),
                                heat_ ? std::span<const std::uint32_t>(heat_->counts)
                                      : std::span<const std::uint32_t>(),
                                heat_ ? heat_->most : 0};
    CellFrame frame = frameOfPane(0, picture_, viewport, renderer);
    picture_.refresh(frame.level, frame.tiles, painter,
                     Deadline::in(std::chrono::milliseconds(20)));
    frame.shading = {ui.colors().heat};
    // A fine grid would hide the units and their trails.
    frame.hasGaps = viewport.cellSize >= 1.5 * Ui::em();
    frame.backdrop = ui.colors().backdrop;
    if (const auto& artFor = ui.bench.searches().artFor)
        frame.art = {artFor(grid), ui.view.artShare, ui.colors().ground, ui.colors().wall};
    renderer.draw(*ImGui::GetWindowDrawList(), frame);
}

void ReplayMap::draw(Ui& ui, const Replay& replay, CellRenderer& renderer) {
    SessionState& state = ui.view.session;
    const MapPeriod period = periodOf(replay);
    map_.moveTo({replay.listing.snapshot, &replay.profile.maps}, period.map);
    const bool hasHeat = replay.snapshot.heat && replay.snapshot.heat->covers(map_.grid());
    const auto heat = state.showsHeat && hasHeat ? replay.snapshot.heat : nullptr;
    picture_.followEdits(map_.grid(), map_.changes());
    if (heat_ != heat || ground_ != ui.colors().ground) picture_.markAllStale();
    heat_ = heat;
    ground_ = ui.colors().ground;

    if (!ui.isCompact()) {
        drawLayerButtons(ui, replay);
        drawLayerLegend(ui, replay, hasHeat);
        drawLessonCard(ui);
    } else if (ui.view.replaySheet == Sheet::None) {
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{0, 0});
        pushFont(ui.theme.fonts.heading);
        drawLayerLegend(ui, replay, hasHeat);
        ImGui::PopFont();
        ImGui::PopStyleVar();
    }
    drawMessage(ui);
    drawEditsQuestion(ui);
    const Point room = ImGui::GetContentRegionAvail();
    const Box pane =
        Box::at(ImGui::GetCursorScreenPos(), {std::max(room.x, 4.0F), std::max(room.y, 4.0F)});
    const bool isClicked = ImGui::InvisibleButton("map", pane.size(),
                                                  ImGuiButtonFlags_MouseButtonLeft |
                                                      ImGuiButtonFlags_MouseButtonRight |
                                                      ImGuiButtonFlags_MouseButtonMiddle) &&
                           ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                           ImGui::GetIO().MouseDragMaxDistanceSqr[0] < 36;
    const bool isPointedAt = ImGui::IsItemHovered() && !ImGui::IsItemActive();
    const auto view = ui.mapViewOf(replay.profile, period);
    camera_.move(ui, replay, view, period.level, pane);
    const MapPen pen{*ImGui::GetWindowDrawList(), state.camera.viewport(view, pane), ui.theme,
                     Ui::em()};
    if (ui.probe != nullptr) ui.probe->controls["Replay map"] = pen.viewport.mapBox();

    const Point mouse = ImGui::GetIO().MousePos;
    const UnitAtFrame* pointed =
        isPointedAt ? unitNear(replay, pen, mouse, ui.reach(Ui::em())) : nullptr;
    pen.list.PushClipRect(pane.min, pane.max, true);
    drawGround(ui, pen.viewport, renderer);
    drawUnitMarks(ui, replay, pen, pointed);
    pen.list.PopClipRect();
    if (isClicked) pickUnit(state, replay, pointed);

    const auto cell =
        isPointedAt && heat && pointed == nullptr ? pen.viewport.pick(mouse) : std::nullopt;
    if (!cell) return;
    ImGui::BeginTooltip();
    ui.text(concat(worldOn(map_.grid().data(), replay.profile.rules[period.rules])(*cell), ": ",
                   countOf(heat->counts[map_.grid().data().indexOf(*cell)], heat->noun())));
    ImGui::EndTooltip();
}

} // namespace pathscope::detail
