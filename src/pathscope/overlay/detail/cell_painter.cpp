#include "pathscope/overlay/detail/cell_painter.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/overlay/detail/geometry.hpp"

namespace pathscope::detail {

namespace {

Texel plain(Color color) { return {color.withAlpha(0)}; }

Texel onRamp(float value) { return {Color{0, 0, 0, 255}, value}; }

/// Lets terrain show through a closed cell.
Texel onRampOver(Color ground, float value) {
    constexpr std::uint8_t kShare = 140;
    constexpr float kFraction = kShare / 255.0F;
    return {mix(ground, Color{}, kFraction).withAlpha(kShare), value * kFraction};
}

} // namespace

Color Shading::colorOf(Color fixed, float value) const {
    if (fixed.a == 0) return fixed.withAlpha(255);
    const float share = toFloat(fixed.a) / 255;
    const Color shade = ramp.at((value / share - low) / std::max(high - low, 1e-20F));
    const auto add = [share](float base, float extra) {
        return static_cast<std::uint8_t>(std::min(255.0F, base + extra * share));
    };
    return {add(fixed.r, shade.r), add(fixed.g, shade.g), add(fixed.b, shade.b), 255};
}

CellPainter::CellPainter(const Workbench& bench, const Run& run, const Palette& colors)
    : grid_(bench.scene().grid.data()), trace_(run.trace()), colors_(colors),
      step_(std::min(bench.playback().cursor(), trace_.steps())),
      openLimit_(trace_.opensThrough(step_)) {}

Color CellPainter::groundColor(Terrain terrain) const {
    if (terrain == Terrain{}) return colors_.ground;
    if (terrain.isWall()) return colors_.wall;
    const float cost = toFloat(terrain.cost());
    return cost > 1 ? mix(colors_.ground, colors_.dearGround, 1 - 2.5F / (cost + 2.5F))
                    : mix(colors_.ground, colors_.cheapGround, 1 - 0.7F * cost);
}

Texel CellPainter::paint(Cell cell) const {
    const Terrain terrain = grid_.at(cell);
    const OpenId id = openLimit_ == 0 ? kNoOpen : trace_.latestOpen(cell, openLimit_);
    if (id == kNoOpen) return plain(groundColor(terrain));
    const Step closedAt = trace_.retiredAt(id);
    if (closedAt > step_) return {colors_.open.withAlpha(0), 0, true};
    return terrain == Terrain{} ? onRamp(toFloat(closedAt))
                                : onRampOver(groundColor(terrain), toFloat(closedAt));
}

Shading CellPainter::shading() const {
    return {colors_.closed, 0, toFloat(std::max<Step>(step_, 1))};
}

} // namespace pathscope::detail
