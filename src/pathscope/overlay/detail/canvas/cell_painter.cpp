#include "pathscope/overlay/detail/canvas/cell_painter.hpp"

#include "pathscope/overlay/detail/widgets/geometry.hpp"
#include <cmath>

namespace pathscope::detail {

namespace {

const GridData* agentGridOf(const Run& run) {
    return run.map() != nullptr && run.options().agentSize > 1 ? run.map()->grid.get() : nullptr;
}

Texel plain(Color color) { return {color.withAlpha(0)}; }
Texel standingOut(Color color) { return {color.withAlpha(0), 0, true}; }
Texel onRamp(float value) { return {Color{0, 0, 0, 255}, value}; }

/// Lets terrain show through a closed cell.
Texel onRampOver(Color ground, float value) {
    constexpr std::uint8_t kShare = 140;
    constexpr float kFraction = kShare / 255.0F;
    return {mix(ground, Color{}, kFraction).withAlpha(kShare), value * kFraction};
}

} // namespace

std::uint64_t generationOf(const Workbench& bench, Coloring coloring) {
    return bench.diagnoses().generation() +
           (coloring == Coloring::Load ? bench.tuning().heatGeneration() : 0);
}

Color Shading::colorOf(Color fixed, float value) const {
    if (fixed.a == 0) return fixed.withAlpha(255);
    const float share = toFloat(fixed.a) / 255;
    const Color shade = ramp.at((value / share - low) / std::max(high - low, 1e-20F));
    const auto add = [share](float base, float extra) {
        return static_cast<std::uint8_t>(std::min(255.0F, base + extra * share));
    };
    return {add(fixed.r, shade.r), add(fixed.g, shade.g), add(fixed.b, shade.b), 255};
}

Color groundColor(const Palette& colors, Terrain terrain) {
    if (terrain == Terrain{}) return colors.ground;
    if (terrain.isWall()) return colors.wall;
    const float cost = toFloat(terrain.cost());
    return cost > 1 ? mix(colors.ground, colors.costlyGround, 1 - 2.5F / (cost + 2.5F))
                    : mix(colors.ground, colors.cheapGround, 1 - 0.7F * cost);
}

Texel GroundPainter::paint(Cell cell) const {
    const Terrain terrain = grid.at(cell);
    const std::uint32_t count = counts.empty() || terrain.isWall() ? 0 : counts[grid.indexOf(cell)];
    // A few cells have far higher counts than the rest, which a linear scale would leave dark.
    return count > 0 ? onRamp(std::sqrt(toFloat(count) / toFloat(most)))
                     : plain(groundColor(colors, terrain));
}

CellPainter::RunAtCursor::RunAtCursor(const Workbench& bench, std::size_t run, OpenId partLimit)
    : trace(bench.runs()[run].trace()), step(std::min(bench.playback().cursor(), trace.steps())),
      openLimit(std::min(partLimit, trace.opensThrough(step))) {}

CellPainter::CellPainter(const Workbench& bench, std::size_t run, Coloring coloring,
                         const Palette& colors, ValueRange& range, OpenId partLimit)
    : grid_(bench.runs()[run].grid().data()), agentGrid_(agentGridOf(bench.runs()[run])),
      run_(bench, run, partLimit), other_(bench, run == 0 && bench.runs().size() > 1 ? 1 : 0),
      diagnosis_(bench.diagnoses().diagnosis(run)), load_(bench.tuning().heat(run)),
      analysisGeneration_(generationOf(bench, coloring)),
      coloring_(needsGroundTruth(coloring) && diagnosis_ == nullptr ? Coloring::State : coloring),
      isRecorded_(bench.runs()[run].isRecorded()), partLimit_(partLimit), colors_(colors),
      range_(range),
      ownTable_(bench.runs()[run].hasOwnGrid() ? &bench.runs()[run].options().tiles.table
                                               : nullptr) {}

void CellPainter::mark(const TileMap& tiles, TypeIndex type) {
    markedTiles_ = &tiles;
    markedType_ = type;
    markedStacks_ = tiles.stacksWith(type);
}

PaintStyle CellPainter::style() const {
    const bool compares = coloring_ == Coloring::Difference;
    return {coloring_,
            colors_.ground,
            needsGroundTruth(coloring_) || coloring_ == Coloring::Load || agentGrid_ != nullptr
                ? analysisGeneration_
                : 0,
            compares ? other_.trace.generation() : 0,
            compares ? other_.step : 0,
            partLimit_,
            markedType_,
            ownTable_ != nullptr ? std::optional(*ownTable_) : std::nullopt};
}

Shading CellPainter::shading() const {
    const float steps = toFloat(std::max<Step>(run_.step, 1));
    if (coloring_ == Coloring::State) return {colors_.closed, 0, steps};
    const Ramp& ramp = coloring_ == Coloring::Error ? colors_.underestimate : colors_.heat;
    if (range_.low > range_.high) return {ramp, 0, 1};
    return {ramp, range_.low, range_.high > range_.low ? range_.high : range_.low + 1};
}

Texel CellPainter::heat(double value) const {
    range_ = {std::min(range_.low, toFloat(value)), std::max(range_.high, toFloat(value))};
    return onRamp(toFloat(value));
}

Texel CellPainter::paintState(Terrain terrain, OpenId id) const {
    if (!run_.isClosed(id)) return standingOut(colors_.open);
    const float closedAt = toFloat(run_.trace.retiredAt(id));
    return terrain == Terrain{} ? onRamp(closedAt)
                                : onRampOver(groundColor(colors_, terrain), closedAt);
}

Texel CellPainter::paintVisited(OpenId id) const {
    const Trace& trace = run_.trace;
    if (coloring_ == Coloring::G) return heat(trace.gOf(id));
    if (coloring_ == Coloring::H) return heat(trace.hOf(id));
    if (coloring_ == Coloring::F) return heat(trace.fOf(id));
    if (coloring_ == Coloring::Touches) {
        int touches = 0;
        for (; id != kNoOpen; id = trace.previousOpen(id))
            touches += run_.isClosed(id) && trace.wasTaken(id) ? 2 : 1;
        return heat(touches);
    }
    if (!run_.isClosed(id)) return plain(colors_.ground);
    if (coloring_ == Coloring::Order) return heat(trace.retiredAt(id));
    return plain(
        colors_
            .work[static_cast<std::size_t>(classifyWork(trace.fOf(id), diagnosis_->shortestCost))]);
}

Texel CellPainter::paintTruth(Cell cell) const {
    if (coloring_ == Coloring::Region)
        return plain(colors_.regionColor(diagnosis_->regions.labels[grid_.indexOf(cell)]));
    if (coloring_ == Coloring::Clearance) return heat(diagnosis_->clearance[grid_.indexOf(cell)]);
    const auto remaining = diagnosis_->remainingFrom(cell);
    if (!remaining) return plain(colors_.ground);
    if (coloring_ == Coloring::Remaining) return heat(*remaining);
    // A recorded search's H is known only where it has been.
    const OpenId id = run_.latest(cell);
    if (isRecorded_ && id == kNoOpen) return plain(colors_.ground);
    const double estimate = isRecorded_ ? run_.trace.hOf(id) : diagnosis_->estimateAt(cell);
    return excessOver(estimate, *remaining) > 0 ? standingOut(colors_.overestimate)
                                                : heat(std::max(0.0, *remaining - estimate));
}

Texel CellPainter::paintDifference(Cell cell, OpenId id) const {
    const bool here = run_.isClosed(id);
    const bool there = other_.isClosed(other_.latest(cell));
    if (here == there) return plain(here ? colors_.inBoth : colors_.ground);
    return standingOut(here ? colors_.onlyHere : colors_.onlyThere);
}

Texel CellPainter::paintGeneralCase(Cell cell) const {
    if (markedTiles_ != nullptr)
        if (const StackIndex stack = markedTiles_->cells[grid_.indexOf(cell)];
            stack != kPainted && markedStacks_[stack] != 0)
            return standingOut(colors_.detour);
    const Terrain terrain = grid_.at(cell);
    if (terrain.isWall()) return plain(colors_.wall);
    if (agentGrid_ != nullptr && coloring_ != Coloring::Clearance && agentGrid_->at(cell).isWall())
        return plain(colors_.tooTight());
    if (needsGroundTruth(coloring_) && coloring_ != Coloring::Work) return paintTruth(cell);
    if (coloring_ == Coloring::Load) {
        const std::uint32_t count = load_ != nullptr ? (*load_)[grid_.indexOf(cell)] : 0;
        return count > 0 ? heat(count) : plain(groundColor(colors_, terrain));
    }
    const OpenId id = run_.latest(cell);
    if (coloring_ == Coloring::Difference) return paintDifference(cell, id);
    if (id == kNoOpen) return plain(groundColor(colors_, terrain));
    return coloring_ == Coloring::State ? paintState(terrain, id) : paintVisited(id);
}

} // namespace pathscope::detail
