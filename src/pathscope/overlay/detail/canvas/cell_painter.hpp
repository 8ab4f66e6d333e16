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
    /// Whether the texel keeps its color when it is merged with others in a zoomed-out picture.
    bool standsOut = false;
};

/// How values map to colors.
struct Shading {
    Ramp ramp;
    float low = 0;
    float high = 1;

    /// A texel's final color. shaders/cells.frag does the same sum.
    Color colorOf(Color fixed, float value) const;
};

/// The least and greatest value painted so far. All panes share one, so that one legend serves.
struct ValueRange {
    float low = FLT_MAX;
    float high = -FLT_MAX;
};

/// The settings that affect the color of every cell. When one changes, all cells are repainted.
struct PaintStyle {
    Coloring coloring = Coloring::State;
    Color ground;
    std::uint64_t analysisGeneration = 0;
    std::uint64_t otherGeneration = 0;
    Step otherStep = 0;
    OpenId partLimit = kNoOpen;
    TypeIndex markedType = kNoType;
    /// Set for a run whose table is not that of the scene.
    std::optional<TileTable> ownTable = {};

    friend bool operator==(const PaintStyle&, const PaintStyle&) = default;
};

/// A number that changes whenever the analysis behind a coloring is redone.
std::uint64_t generationOf(const Workbench& bench, Coloring coloring);

Color groundColor(const Palette& colors, Terrain terrain);

/// Colors a map without any search on it: by its terrain, or by a count for each cell.
struct GroundPainter {
    const GridData& grid;
    const Palette& colors;
    /// Empty, or one for each cell.
    std::span<const std::uint32_t> counts;
    std::uint32_t most = 0;

    Texel paint(Cell cell) const;
};

/// Decides each cell's color, for one run at the cursor. To show only a part of the cursor's step,
/// `partLimit` hides the open events from that one on.
class CellPainter {
public:
    CellPainter(const Workbench& bench, std::size_t run, Coloring coloring, const Palette& colors,
                ValueRange& range, OpenId partLimit = kNoOpen);

    /// Makes the cells that hold a tile type stand out.
    void mark(const TileMap& tiles, TypeIndex type);

    Texel paint(Cell cell) const {
        // Nearly all cells are plain ground colored by state, so that case is inline.
        if (coloring_ != Coloring::State || agentGrid_ != nullptr || markedTiles_ != nullptr ||
            grid_.at(cell) != Terrain{})
            return paintGeneralCase(cell);
        const OpenId id = run_.latest(cell);
        if (id == kNoOpen) return {colors_.ground.withAlpha(0)};
        return run_.isClosed(id)
                   ? Texel{{0, 0, 0, 255}, static_cast<float>(run_.trace.retiredAt(id))}
                   : paintGeneralCase(cell);
    }
    Shading shading() const;
    PaintStyle style() const;

    const Trace& trace() const { return run_.trace; }
    Step step() const { return run_.step; }
    CellInfo inspect(Cell cell) const {
        return run_.trace.inspect(cell, run_.step, run_.openLimit);
    }

private:
    /// A run's trace at the cursor.
    struct RunAtCursor {
        const Trace& trace;
        Step step;
        OpenId openLimit;

        RunAtCursor(const Workbench& bench, std::size_t run, OpenId partLimit = kNoOpen);
        OpenId latest(Cell cell) const {
            return openLimit == 0 ? kNoOpen : trace.shownOpen(cell, openLimit);
        }
        bool isClosed(OpenId id) const {
            return id != kNoOpen && (trace.retiredAt(id) < step ||
                                     (trace.retiredAt(id) == step && trace.wasTaken(id)));
        }
    };

    Texel paintGeneralCase(Cell cell) const;
    Texel heat(double value) const;
    Texel paintState(Terrain terrain, OpenId id) const;
    Texel paintVisited(OpenId id) const;
    Texel paintTruth(Cell cell) const;
    Texel paintDifference(Cell cell, OpenId id) const;

    const GridData& grid_;
    /// The map with a wall wherever the agent does not fit. It is null for an agent of one cell.
    const GridData* agentGrid_;
    RunAtCursor run_;
    /// The run to compare with: the second for the main run, and the main run for the others.
    RunAtCursor other_;
    const Diagnosis* diagnosis_;
    const std::vector<std::uint32_t>* load_;
    std::uint64_t analysisGeneration_;
    Coloring coloring_;
    bool isRecorded_;
    OpenId partLimit_;
    const Palette& colors_;
    ValueRange& range_;
    const TileTable* ownTable_;
    const TileMap* markedTiles_ = nullptr;
    TypeIndex markedType_ = kNoType;
    std::vector<std::uint8_t> markedStacks_;
};

} // namespace pathscope::detail
