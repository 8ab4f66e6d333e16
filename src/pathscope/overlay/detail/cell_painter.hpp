#pragma once

#include "pathscope/overlay/detail/theme.hpp"
#include "pathscope/workbench/detail/workbench.hpp"

namespace pathscope::detail {

/// A color in two parts: a fixed one, and a share of a ramp that the renderer applies. The ramp's
/// range can then change without repainting, and texels can be averaged.
struct Texel {
    /// `a` is the ramp's share; the other channels are already scaled to leave room for it.
    Color fixed;
    /// The value to look up on the ramp, times the ramp's share.
    float value = 0;
    /// Stays visible when cells are merged.
    bool standsOut = false;
};

/// How values map to colors.
struct Shading {
    Ramp ramp;
    float low = 0;
    float high = 1;

    /// What shaders/cells.frag computes.
    Color colorOf(Color fixed, float value) const;
};

/// Decides each cell's color, for one run at one step.
class CellPainter {
public:
    CellPainter(const Workbench& bench, const Run& run, const Palette& colors);

    Texel paint(Cell cell) const;
    Shading shading() const;

    const Trace& trace() const { return trace_; }
    Step step() const { return step_; }

private:
    Color groundColor(Terrain terrain) const;

    const GridData& grid_;
    const Trace& trace_;
    const Palette& colors_;
    Step step_;
    OpenId openLimit_;
};

} // namespace pathscope::detail
