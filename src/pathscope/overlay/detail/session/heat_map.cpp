#include "pathscope/overlay/detail/session/heat_map.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/overlay/detail/canvas/cell_shapes.hpp"
#include "pathscope/overlay/detail/canvas/graph_shapes.hpp"
#include "pathscope/overlay/detail/session/session_panels.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include "pathscope/workbench/detail/scene/carry_world.hpp"
#include <algorithm>
#include <cmath>
#include <span>

namespace pathscope::detail {

namespace {

void moveHeatCamera(Camera& camera, Box pane) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive() && Point(io.MouseDelta) != Point{}) camera.pan(io.MouseDelta);
    if (ImGui::IsItemHovered() && io.MouseWheel != 0)
        camera.zoom(std::pow(1.25, io.MouseWheel), Point(io.MousePos) - pane.center());
}

void drawHeatLegend(Ui& ui, const SessionSnapshot& snapshot) {
    const std::string most = countOf(snapshot.heat->most(), "expansion");
    const float width = 6.5F * Ui::em();
    placeAtRight(textSize("0").x + width + textSize(most).x + 2 * ImGui::GetStyle().ItemSpacing.x);
    ImGui::AlignTextToFramePadding();
    ui.text("0", ui.colors().dimText);
    ImGui::SameLine();
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    const Box bar = Box::ofLastItem();
    ui.describe(
        "Heat",
        concat("How often each cell was expanded, by the ",
               formatCount(snapshot.searchesWithEvents), " of ",
               formatCount(snapshot.profile.rows.size()),
               " searches that were recorded in full. The middle color is a quarter of the most.")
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

} // namespace

void HeatMap::chooseMap(const SharedSnapshot& snapshot, const SearchRow& row) {
    const MapHistory& maps = snapshot->profile.maps;
    const Grid& base = maps.baseOf(row.map);
    const bool isSameMap =
        snapshot_ && &snapshot_->profile.maps.baseOf(version_) == &base &&
        snapshot_->profile.maps.fingerprintOf(version_) == maps.fingerprintOf(row.map);
    snapshot_ = snapshot;
    version_ = row.map;
    hasHeat_ = snapshot->heat && snapshot->heat->covers(base);
    if (isSameMap) return;
    grid_ = std::make_shared<Grid>(maps.gridAt(row.map));
    edited_.clear();
    const std::span<const Terrain> before = base.data().cells();
    const std::span<const Terrain> now = grid_->data().cells();
    constexpr std::size_t kMostMarked = 500;
    for (std::size_t index = 0; index < now.size() && edited_.size() < kMostMarked; ++index)
        if (before[index] != now[index]) edited_.push_back(base.data().cellAt(index));
}

Color HeatMap::colorOf(const Ui& ui, int level, Cell block) const {
    const Cell cell{block.x << level, block.y << level};
    const GridData& grid = grid_->data();
    std::int64_t count = 0;
    if (level > 0 && hasHeat_)
        count = snapshot_->heat->at(level, block);
    else if (grid.at(cell).isWall())
        count = HeatLevels::kWall;
    else if (hasHeat_)
        count = snapshot_->heat->ofCell(grid.indexOf(cell));
    if (count == HeatLevels::kWall) return ui.colors().wall;
    if (count == 0 || !ui.view.session.showsHeat) return ui.colors().ground;
    // A few cells take far more expansions than the rest, which a linear scale would leave dark.
    return ui.colors().heat.at(std::sqrt(toFloat(count) / toFloat(snapshot_->heat->most())));
}

/// Draws each run of equal blocks in a row as one shape.
void HeatMap::drawBlocks(const Ui& ui, const Viewport& viewport, const Lattice& lattice) const {
    const CellRect visible = boundsOf(viewport.visibleCells());
    if (visible.empty()) return;
    const double mostBlocks = drawListsAreUnlimited() ? 50'000 : 7000;
    int level = 0;
    while ((!hasHeat_ || level < snapshot_->heat->topLevel()) &&
           std::ldexp(1.0 * visible.width() * visible.height(), -2 * level) > mostBlocks)
        ++level;
    const CellRect blocks =
        CellRect::spanning({visible.min.x >> level, visible.min.y >> level},
                           {(visible.end.x - 1) >> level, (visible.end.y - 1) >> level});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int y = blocks.min.y; y < blocks.end.y; ++y) {
        int first = blocks.min.x;
        Color color = colorOf(ui, level, {first, y});
        for (int x = first + 1; x <= blocks.end.x && hasRoom(list, 4); ++x) {
            const Color next = x < blocks.end.x ? colorOf(ui, level, {x, y}) : Color{};
            if (next == color) continue;
            const CellRect run{{first << level, y << level}, {x << level, (y + 1) << level}};
            fillLatticeCells(list, viewport, lattice, run.clipped(grid_->data().bounds()), color);
            first = x;
            color = next;
        }
    }
}

/// Draws hexagons, or a graph. Of too many nodes, an even sample is drawn.
void HeatMap::drawShapes(const Ui& ui, const Viewport& viewport) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Shape cells = viewport.visibleCells();
    std::int64_t count = 0;
    for (const CellRect area : cells) count += std::int64_t{area.width()} * area.height();
    const std::int64_t stride = 1 + count / (drawListsAreUnlimited() ? 30'000 : 5000);
    const SharpEdges sharp(list, count > 1500);
    if (count <= 3000)
        for (const Connection& edge : viewport.map->connectionsIn(
                 viewport.visibleArea(), drawListsAreUnlimited() ? 12'000 : 2000))
            strokeSegment(list, viewport.centerOf(edge.from), viewport.centerOf(edge.to),
                          kGraphEdgeColor.withAlpha(110), 1);
    CellShapes shapes(list, viewport);
    std::int64_t seen = 0;
    for (const CellRect area : cells)
        area.forEach([&](Cell cell) {
            if (seen++ % stride == 0) shapes.fill(cell, colorOf(ui, 0, cell));
        });
}

void HeatMap::drawEnds(const Ui& ui, const SessionListing& listing, const MapPen& pen) const {
    const SessionProfile& profile = snapshot_->profile;
    const auto onMap = [&](const SearchRow& row, Cell user) {
        const Cell cell = profile.namesFor(row).coordinates().toGrid(user);
        const Grid& level = profile.maps.baseOf(row.map);
        return isPlaceOn(*grid_, cell) && level.width() == grid_->width() &&
                       level.height() == grid_->height()
                   ? std::optional(cell)
                   : std::nullopt;
    };
    const std::size_t most = ui.view.session.showsHeat ? 60 : 1000;
    const float radius = std::clamp(0.4F * pen.cellSize(), 0.2F * pen.em, 0.36F * pen.em);
    for (const std::uint32_t position :
         std::span(listing.rows).first(std::min(most, listing.rows.size()))) {
        const SearchRow& row = profile.rows[position];
        for (const bool isStart : {true, false}) {
            const auto cell = onMap(row, isStart ? row.query.start : row.query.goal);
            if (!cell || !hasRoom(pen.list, 200)) continue;
            const Box dot = Box::at(pen.viewport.centerOf(*cell), {}).grown(radius);
            const float rounding = isStart ? radius + 1 : 0;
            pen.list.AddRectFilled(dot.grown(1).min, dot.grown(1).max, ui.colors().wall, rounding);
            pen.list.AddRectFilled(dot.min, dot.max, isStart ? ui.colors().start : ui.colors().goal,
                                   rounding);
        }
    }
    const auto chosen = chosenRow(ui, listing);
    if (!chosen) return;
    const SearchRow& row = profile.rows[*chosen];
    for (const bool isStart : {true, false})
        if (const auto cell = onMap(row, isStart ? row.query.start : row.query.goal)) {
            pen.endpoint(*cell, isStart ? ui.colors().start : ui.colors().goal);
            pen.endpointLetter(*cell, isStart ? "S" : "G");
        }
}

void HeatMap::drawControls(Ui& ui) const {
    SessionState& state = ui.view.session;
    if (ui.toggle("Expansions", "Color each cell by how often the session expanded it.",
                  state.showsHeat))
        state.showsHeat = !state.showsHeat;
    Ui::sameLineIfFits(Ui::buttonWidth("Starts and goals"));
    if (ui.toggle("Starts and goals",
                  "Mark those of the first 60 searches in the table, or of the first 1,000 while "
                  "the expansions are hidden.",
                  state.showsEnds))
        state.showsEnds = !state.showsEnds;
    Ui::sameLineIfFits(Ui::buttonWidth("Fit"));
    if (ui.button("Fit", "Show the whole map.")) state.camera.fitted = true;
    if (!state.showsHeat || !snapshot_->heat) return;
    if (hasHeat_ && snapshot_->heat->most() > 0) return drawHeatLegend(ui, *snapshot_);
    const std::string_view reason =
        hasHeat_ ? "No search was recorded in full" : "Expansions are counted on the latest level";
    placeAtRight(textSize(reason).x);
    ImGui::AlignTextToFramePadding();
    ui.text(reason, ui.colors().dimText);
}

void HeatMap::draw(Ui& ui, const SessionListing& listing) {
    const SessionProfile& profile = listing.snapshot->profile;
    const auto chosen = chosenRow(ui, listing);
    const SearchRow& row = chosen ? profile.rows[*chosen] : profile.rows.back();
    chooseMap(listing.snapshot, row);
    drawControls(ui);

    const Point room = ImGui::GetContentRegionAvail();
    const Box pane =
        Box::at(ImGui::GetCursorScreenPos(), {std::max(room.x, 4.0F), std::max(room.y, 4.0F)});
    ImGui::InvisibleButton("heat", pane.size(),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    ui.describe("Heat map", nullptr);
    const bool isPointedAt = ImGui::IsItemHovered() && !ImGui::IsItemActive();
    const World names = profile.namesFor(row);
    const auto map = views_.viewOf({*grid_, profile.rules[row.rules], names.coordinates()});
    Camera& camera = ui.view.session.camera;
    moveHeatCamera(camera, pane);
    if (camera.fitted) camera.fit(map->extent(), pane.size() + Point{0, Ui::em()}, Ui::em());
    camera.keepWithin(map->extent());
    const MapPen pen{*ImGui::GetWindowDrawList(), camera.viewport(map, pane), ui.theme, Ui::em()};

    pen.list.PushClipRect(pane.min, pane.max, true);
    const std::optional<Lattice> lattice = map->latticeAt(camera.cellSize);
    const CellRect visible = map->storageOf(pen.viewport.visibleArea());
    if (lattice && (!lattice->hexes || 1.0 * visible.width() * visible.height() >=
                                           (drawListsAreUnlimited() ? 30'000 : 5000)))
        drawBlocks(ui, pen.viewport, *lattice);
    else
        drawShapes(ui, pen.viewport);
    for (const Cell cell : edited_)
        if (hasRoom(pen.list, 100)) pen.outline(cell, ui.colors().oneWay);
    if (ui.view.session.showsEnds) drawEnds(ui, listing, pen);
    pen.list.PopClipRect();

    const auto cell = isPointedAt ? pen.viewport.pick(ImGui::GetIO().MousePos) : std::nullopt;
    if (!cell) return;
    ImGui::BeginTooltip();
    ui.text(concat(names(*cell),
                   hasHeat_ ? ": " + countOf(snapshot_->heat->ofCell(grid_->data().indexOf(*cell)),
                                             "expansion")
                            : ""));
    if (std::ranges::count(edited_, *cell) > 0)
        ui.text(concat("The game had changed this cell by frame ", frameText(row.frame), '.'),
                ui.colors().oneWay);
    ImGui::EndTooltip();
}

} // namespace pathscope::detail
