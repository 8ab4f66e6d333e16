#pragma once

#include "pathscope/overlay/detail/widgets/theme.hpp"
#include "pathscope/workbench/detail/coloring.hpp"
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

/// The least and greatest value painted so far. All panes share one, so that one legend serves.
struct ValueRange {
    float low = FLT_MAX;
    float high = -FLT_MAX;
};

/// Whatever changes the colors of cells that neither the search nor an edit has touched.
struct PaintStyle {
    Coloring coloring = Coloring::State;
    Color ground;
    std::uint64_t truth = 0;
    std::uint64_t rivalGeneration = 0;
    Step rivalStep = 0;
    OpenId partLimit = kNoOpen;

    friend bool operator==(const PaintStyle&, const PaintStyle&) = default;
};

/// Changes whenever what is worked out for a coloring does.
std::uint64_t generationOf(const Workbench& bench, Coloring coloring);

/// Decides each cell's color, for one run at one step, or at that part of it in which the open
/// events below `partLimit` have happened.
class CellPainter {
public:
    CellPainter(const Workbench& bench, std::size_t run, Coloring coloring, const Palette& colors,
                ValueRange& range, OpenId partLimit = kNoOpen);

    Texel paint(Cell cell) const {
        // Plain ground by state is nearly all of a seek's work, so it is inline.
        if (coloring_ != Coloring::State || agentGrid_ != nullptr || grid_.at(cell) != Terrain{})
            return paintAny(cell);
        const OpenId id = own_.latest(cell);
        if (id == kNoOpen) return {colors_.ground.withAlpha(0)};
        return own_.isClosed(id)
                   ? Texel{{0, 0, 0, 255}, static_cast<float>(own_.trace.retiredAt(id))}
                   : paintAny(cell);
    }
    Shading shading() const;
    PaintStyle style() const;

    const Trace& trace() const { return own_.trace; }
    Step step() const { return own_.step; }
    CellInfo inspect(Cell cell) const {
        return own_.trace.inspect(cell, own_.step, own_.openLimit);
    }

private:
    /// A run's trace at the cursor.
    struct Moment {
        const Trace& trace;
        Step step;
        OpenId openLimit;

        Moment(const Workbench& bench, std::size_t run, OpenId partLimit = kNoOpen);
        OpenId latest(Cell cell) const {
            return openLimit == 0 ? kNoOpen : trace.latestOpen(cell, openLimit);
        }
        bool isClosed(OpenId id) const {
            return id != kNoOpen && (trace.retiredAt(id) < step ||
                                     (trace.retiredAt(id) == step && trace.wasTaken(id)));
        }
    };

    Texel paintAny(Cell cell) const;
    Color groundColor(Terrain terrain) const;
    Texel heat(double value) const;
    Texel paintState(Terrain terrain, OpenId id) const;
    Texel paintSeen(OpenId id) const;
    Texel paintTruth(Cell cell) const;
    Texel paintDifference(Cell cell, OpenId id) const;

    const GridData& grid_;
    /// Null for an agent of one cell.
    const GridData* agentGrid_;
    Moment own_;
    /// The first comparison for the main run, and the main run for the others.
    Moment rival_;
    const Diagnosis* diagnosis_;
    const std::vector<std::uint32_t>* load_;
    std::uint64_t truthGeneration_;
    Coloring coloring_;
    bool isRecorded_;
    OpenId partLimit_;
    const Palette& colors_;
    ValueRange& range_;
};

} // namespace pathscope::detail
