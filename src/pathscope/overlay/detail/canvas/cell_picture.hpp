#pragma once

#include "pathscope/overlay/detail/canvas/cell_painter.hpp"

#include <memory>

namespace pathscope::detail {

/// A square of texels, row by row.
struct Tile {
    static constexpr int kSide = 32;
    static constexpr std::size_t kTexels = std::size_t{kSide} * kSide;

    static constexpr std::size_t indexOf(Cell texel) {
        return static_cast<std::size_t>(texel.y) * kSide + static_cast<std::size_t>(texel.x);
    }

    std::array<Color, kTexels> fixed{};
    std::array<float, kTexels> values{};
    std::array<bool, kTexels> standsOut{};
    /// The version is unique within the picture, and is renewed whenever a texel changes.
    std::uint64_t version = 0;
    std::uint64_t previousVersion = 0;
    /// The texels that differ from the previous version.
    CellRect changed;
};

/// One pane's cells as colors, at every power-of-two zoom level. A texel of level n stands for
/// 2^n by 2^n cells. Tiles are painted when they are looked at and repainted when a cell in them
/// changes, so a frame's cost follows the pane and what moved, not the size of the map.
class CellPicture {
public:
    /// Marks as stale the tiles whose cells have changed since the last frame.
    void update(const Workbench& bench, const CellPainter& painter);
    /// The same for a picture without a search. Returns false if the whole map is new.
    bool followEdits(const Grid& grid, const ChangeLog& changes);
    void markAllStale();
    /// Frees the tiles of a pane that is no longer shown.
    void release() {
        levels_.clear();
        gridPosition_ = 0;
    }
    /// Repaints these tiles of a level. Past the deadline a tile keeps its old colors, or gets
    /// rough ones. The painter is a CellPainter or a GroundPainter.
    template <class Painter>
    void refresh(int level, CellRect tiles, const Painter& painter, Deadline deadline);
    bool isUpToDate() const { return upToDate_; }

    int topLevel() const { return static_cast<int>(levels_.size()) - 1; }
    /// A level's width and height, in texels.
    Cell sizeOf(int level) const { return levelAt(level).texels; }
    /// The tiles of a level that hold these cells.
    CellRect tilesOver(int level, CellRect cells) const;
    /// The tile must have been refreshed.
    const Tile& tile(int level, Cell position) const { return *levelAt(level).slot(position).tile; }

    Texel read(int level, Cell texel) const {
        const Tile& stored = tile(level, {texel.x / Tile::kSide, texel.y / Tile::kSide});
        const std::size_t index = Tile::indexOf({texel.x % Tile::kSide, texel.y % Tile::kSide});
        return {stored.fixed[index], stored.values[index], stored.standsOut[index]};
    }

private:
    struct Slot {
        std::unique_ptr<Tile> tile;
        bool stale = true;
        /// Whether the search has reached this tile. Only level 0 keeps track.
        bool searched = false;
    };
    struct Level {
        Cell texels;
        Cell tiles;
        std::vector<Slot> slots;

        Slot& slot(Cell at) { return slots[indexIn(pack(at), static_cast<std::size_t>(tiles.x))]; }
        const Slot& slot(Cell at) const {
            return slots[indexIn(pack(at), static_cast<std::size_t>(tiles.x))];
        }
    };

    const Level& levelAt(int level) const { return levels_[static_cast<std::size_t>(level)]; }
    Level& levelAt(int level) { return levels_[static_cast<std::size_t>(level)]; }
    void resize(Cell cells);
    /// Marks a tile of level 0 as stale, with the coarser tiles that cover it.
    void markStale(Cell position);
    void markSearchedTilesStale(bool forget);
    void markStepsStale(const Trace& trace, Step from, Step to);
    /// Returns false if the deadline left a part of the tile stale.
    template <class Painter>
    bool refreshTile(int level, Cell position, const Painter& painter, Deadline deadline);
    template <class TexelAt> void fill(int level, Cell position, const TexelAt& texelAt);

    std::vector<Level> levels_;
    ChangeLog::Position gridPosition_ = 0;
    const Trace* trace_ = nullptr;
    std::uint64_t generation_ = 0;
    PaintStyle style_;
    Step step_ = 0;
    Step farthestStep_ = 0;
    std::uint64_t lastVersion_ = 0;
    bool upToDate_ = true;
};

} // namespace pathscope::detail
