#pragma once

#include "app/formats/json_input.hpp"
#include "pathscope/grid/detail/cell_rect.hpp"

#include <functional>

namespace pathscope::app {

/// The four highest bits of a tile id flip and turn the tile.
inline constexpr std::uint32_t kTileIdBits = 0x0FFFFFFF;

/// A rectangle of a layer's tiles. A finite layer is one chunk.
struct TiledChunk {
    CellRect area;
    /// The layer or the chunk, which has the member "data".
    const ParsedJson* holder = nullptr;
};

/// Is given the place and the id, with its flips, of each tile that is not empty.
using TileVisitor = std::function<void(Cell, std::uint32_t)>;
/// Decodes a list of ids, CSV, or base64 with any compression.
Result<void> forEachTile(const ParsedJson& layer, const TiledChunk& chunk,
                         const TileVisitor& visit);

} // namespace pathscope::app
