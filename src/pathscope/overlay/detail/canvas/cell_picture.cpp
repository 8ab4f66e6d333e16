#include "pathscope/overlay/detail/canvas/cell_picture.hpp"

#include "pathscope/grid/detail/grid_data.hpp"

namespace pathscope::detail {

namespace {

constexpr Cell tileOf(Cell texel) { return {texel.x / Tile::kSide, texel.y / Tile::kSide}; }

/// The mean of four texels, unless one of them must stand out.
template <class TexelAt> Texel merge(Cell texel, Cell finerSize, const TexelAt& finerAt) {
    std::array<int, 4> sum{};
    float value = 0;
    for (const Cell corner : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}}) {
        const Texel finer = finerAt(Cell{std::min(2 * texel.x + corner.x, finerSize.x - 1),
                                         std::min(2 * texel.y + corner.y, finerSize.y - 1)});
        if (finer.standsOut) return finer;
        sum = {sum[0] + finer.fixed.r, sum[1] + finer.fixed.g, sum[2] + finer.fixed.b,
               sum[3] + finer.fixed.a};
        value += finer.value;
    }
    const auto mean = [&sum](std::size_t channel) {
        return static_cast<std::uint8_t>((sum[channel] + 2) / 4);
    };
    return {{mean(0), mean(1), mean(2), mean(3)}, value / 4};
}

} // namespace

void CellPicture::resize(Cell cells) {
    levels_.clear();
    for (Cell texels = cells;; texels = {(texels.x + 1) / 2, (texels.y + 1) / 2}) {
        const Cell tiles = tileOf(texels - Cell{1, 1}) + Cell{1, 1};
        levels_.push_back({texels, tiles, std::vector<Slot>(cellCount(tiles.x, tiles.y))});
        if (tiles == Cell{1, 1}) break;
    }
}

void CellPicture::markStale(Cell position) {
    levels_[0].slot(position).stale = true;
    // From level 1 up, a stale tile's coarser tiles are stale already.
    for (int level = 1; level <= topLevel(); ++level)
        if (std::exchange(levelAt(level).slot({position.x >> level, position.y >> level}).stale,
                          true))
            break;
}

void CellPicture::markSearchedTilesStale(bool forget) {
    CellRect{{0, 0}, levels_[0].tiles}.forEach([&](Cell position) {
        bool& searched = levels_[0].slot(position).searched;
        if (searched) markStale(position);
        searched = searched && !forget;
    });
}

void CellPicture::markStepsStale(const Trace& trace, Step from, Step to) {
    const auto mark = [this](Cell cell) {
        levels_[0].slot(tileOf(cell)).searched = true;
        markStale(tileOf(cell));
    };
    for (Step step = from + 1; step <= to; ++step) mark(trace.takenAt(step));
    for (OpenId id = from == 0 ? 0 : trace.opensThrough(from), end = trace.opensThrough(to);
         id < end; ++id)
        mark(trace.cellOf(id));
}

void CellPicture::markAllStale() {
    CellRect{{0, 0}, levels_[0].tiles}.forEach([this](Cell tile) { markStale(tile); });
}

bool CellPicture::followEdits(const Grid& grid, const ChangeLog& changes) {
    upToDate_ = true;
    const auto edits = changes.since(std::exchange(gridPosition_, changes.end()));
    if (!edits) resize({grid.width(), grid.height()});
    for (const CellRect area : edits.value_or(std::span<const CellRect>{}))
        tilesOver(0, area).forEach([this](Cell tile) { markStale(tile); });
    return edits.has_value();
}

void CellPicture::update(const Workbench& bench, const CellPainter& painter) {
    const bool isSameMap = followEdits(bench.scene().grid, bench.gridChanges());
    if (const PaintStyle style = painter.style(); std::exchange(style_, style) != style)
        markAllStale();

    const Trace& trace = painter.trace();
    const Step step = painter.step();
    if (!isSameMap || trace_ != &trace || generation_ != trace.generation()) {
        markSearchedTilesStale(true);
        markStepsStale(trace, 0, step);
        farthestStep_ = step;
    } else if (step != step_) {
        // After a long jump it is quicker to repaint wherever the search has been than to list it.
        constexpr Step kLongJump = 50'000;
        const Step from = std::min(step, step_);
        const Step to = std::max(step, step_);
        const bool isLong = std::min(to, farthestStep_) - from > kLongJump;
        if (isLong) markSearchedTilesStale(false);
        markStepsStale(trace, isLong ? std::min(to, farthestStep_) : from, to);
        farthestStep_ = std::max(farthestStep_, step);
    }
    trace_ = &trace;
    generation_ = trace.generation();
    step_ = step;
}

CellRect CellPicture::tilesOver(int level, CellRect cells) const {
    cells = cells.clipped({{0, 0}, sizeOf(0)});
    if (cells.empty()) return {};
    return CellRect::spanning(tileOf({cells.min.x >> level, cells.min.y >> level}),
                              tileOf({(cells.end.x - 1) >> level, (cells.end.y - 1) >> level}));
}

template <class TexelAt> void CellPicture::fill(int level, Cell position, const TexelAt& texelAt) {
    Slot& slot = levelAt(level).slot(position);
    if (!slot.tile) slot.tile = std::make_unique<Tile>();
    Tile& tile = *slot.tile;
    const Cell corner{position.x * Tile::kSide, position.y * Tile::kSide};
    const CellRect used =
        CellRect{{0, 0}, {Tile::kSide, Tile::kSide}}.clipped({{0, 0}, sizeOf(level) - corner});

    CellRect changed = tile.version == 0 ? used : CellRect{};
    for (int y = 0; y < used.end.y; ++y) {
        int first = Tile::kSide;
        int last = -1;
        for (int x = 0; x < used.end.x; ++x) {
            const Texel texel = texelAt(corner + Cell{x, y});
            const std::size_t index = Tile::indexOf({x, y});
            if (tile.values[index] != texel.value || tile.fixed[index] != texel.fixed) {
                first = std::min(first, x);
                last = x;
            }
            tile.standsOut[index] = texel.standsOut;
            tile.fixed[index] = texel.fixed;
            tile.values[index] = texel.value;
        }
        changed = changed.joined({{first, y}, {last + 1, y + 1}});
    }
    if (changed.empty()) return;
    tile.changed = changed;
    tile.previousVersion = std::exchange(tile.version, ++lastVersion_);
}

template <class Painter>
// NOLINTNEXTLINE(misc-no-recursion): one call deep for each zoom level
bool CellPicture::refreshTile(int level, Cell position, const Painter& painter, Deadline deadline) {
    Slot& slot = levelAt(level).slot(position);
    if (!slot.stale) return true;
    if (slot.tile && deadline.hasPassed()) return false;

    const auto paint = [&painter](Cell cell) { return painter.paint(cell); };
    bool complete = true;
    if (level == 0) {
        fill(level, position, paint);
    } else if (deadline.hasPassed()) {
        // A tile that has no colors yet makes do with one cell for each texel.
        fill(level, position,
             [&](Cell texel) { return paint({texel.x << level, texel.y << level}); });
        complete = false;
    } else if (level == 1) {
        // Straight from the cells, so that a zoomed-out map never stores level 0.
        fill(level, position,
             [&, cells = sizeOf(0)](Cell texel) { return merge(texel, cells, paint); });
    } else {
        const Level& finer = levelAt(level - 1);
        const Cell first = position + position;
        for (const Cell child : {first, first + Cell{1, 0}, first + Cell{0, 1}, first + Cell{1, 1}})
            if (child.x < finer.tiles.x && child.y < finer.tiles.y)
                complete = refreshTile(level - 1, child, painter, deadline) && complete;
        const auto readFiner = [&](Cell texel) { return read(level - 1, texel); };
        fill(level, position, [&](Cell texel) { return merge(texel, finer.texels, readFiner); });
    }
    slot.stale = !complete;
    return complete;
}

template <class Painter>
void CellPicture::refresh(int level, CellRect tiles, const Painter& painter, Deadline deadline) {
    tiles.forEach([&](Cell position) {
        upToDate_ = refreshTile(level, position, painter, deadline) && upToDate_;
    });
}

template void CellPicture::refresh(int, CellRect, const CellPainter&, Deadline);
template void CellPicture::refresh(int, CellRect, const GroundPainter&, Deadline);

} // namespace pathscope::detail
