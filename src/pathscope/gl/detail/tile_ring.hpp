#pragma once

#include "pathscope/gl/detail/gl_api.hpp"
#include "pathscope/overlay/detail/canvas/cell_renderer.hpp"

namespace pathscope::detail {

/// The textures of one pane. They are only as large as the pane, whatever the size of the map: a
/// tile lives at its position modulo their size, so panning uploads just the tiles that come in.
class TileRing {
public:
    TileRing() = default;
    TileRing(const TileRing&) = delete;
    TileRing& operator=(const TileRing&) = delete;
    ~TileRing();

    /// Binds the textures to units 0 and 1, uploads the texels that changed, and returns their
    /// number.
    std::size_t bindAndUpdate(const CellFrame& frame);
    /// The textures' width and height, in tiles.
    Cell size() const { return size_; }

private:
    void bind(Cell tilesNeeded);

    std::array<GLuint, 2> textures_{};
    Cell size_;
    /// The version of the tile last uploaded to each place, or 0 if there is none.
    std::vector<std::uint64_t> versions_;
    /// The picture whose versions those are. The replay and the debugger take turns in one pane.
    const CellPicture* picture_ = nullptr;
};

} // namespace pathscope::detail
