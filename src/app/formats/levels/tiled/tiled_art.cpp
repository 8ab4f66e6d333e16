#include "app/formats/levels/tiled/tiled_art.hpp"

#include "app/formats/levels/level_names.hpp"
#include "app/formats/system/system_files.hpp"
#include <cmath>

namespace pathscope::app {

namespace {

void drawTiledLayer(const TiledMap& map, const TiledLayer& layer, ArtCanvas& canvas) {
    const auto draw = [&](std::uint32_t id, const Placement& place) {
        canvas.draw(map.tilesetOf(id).spriteOf(id & kTileIdBits, canvas),
                    Placement::shift(layer.offset).after(place), layer.opacity);
    };
    // The level has been read already, so its data is sound.
    for (const TiledChunk& chunk : layer.chunks)
        static_cast<void>(forEachTile(*layer.json, chunk, [&](Cell at, std::uint32_t id) {
            draw(id, map.placeOfTile(at, id));
        }));
    for (const ParsedJson* object : layer.objects)
        if (tileOfObject(*object) != 0 &&
            (!object->contains("visible") || isTrue((*object)["visible"])))
            draw(tileOfObject(*object), map.placeOfTileObject(*object));
    if (layer.kind != TiledLayerKind::Image) return;
    const FilePath file = referredFile(map.folder, textIn(*layer.json, "image"));
    const Cell size = canvas.sizeOf(file);
    canvas.draw({file}, Placement::shift(layer.offset).after(Placement::scale(size.x, size.y)),
                layer.opacity);
}

} // namespace

LevelArt drawTiledMap(const TiledMap& map, std::optional<std::uint32_t> background,
                      std::span<TileType> types) {
    constexpr std::size_t kMostCellsDrawn = std::size_t{2048} * 2048;
    const CellRect tiles = map.geometry.tiles();
    if (cellCount(tiles.width(), tiles.height()) > kMostCellsDrawn) return {};
    const Cell last = tiles.end - Cell{1, 1};
    FlatPoint least = map.geometry.pixelAtCenterOf(last);
    FlatPoint most = least;
    for (const Cell corner : {tiles.min, Cell{last.x, tiles.min.y}, Cell{tiles.min.x, last.y}}) {
        const FlatPoint center = map.geometry.pixelAtCenterOf(corner);
        least = {std::min(least.x, center.x), std::min(least.y, center.y)};
        most = {std::max(most.x, center.x), std::max(most.y, center.y)};
    }
    const FlatPoint margin = map.geometry.tileSize();
    least = {std::floor(least.x), std::floor(least.y)};
    ArtCanvas canvas(least - margin, most - least + margin * 2);
    // A layer that is named for collision alone holds markers, which are no part of the art.
    for (const TiledLayer& layer : map.layers)
        if (layer.opacity > 0 && (!isNamedForCollision(layer.name) || map.layers.size() == 1))
            drawTiledLayer(map, layer, canvas);
    for (TileType& type : types) {
        if (type.kind != TileKind::Tile) continue;
        const auto id = static_cast<std::uint32_t>(parseInteger(type.name).value_or(0));
        type.color = canvas.colorOf(map.tilesetOf(id).spriteOf(id, canvas));
    }
    return std::move(canvas).finish(map.geometry.cellsToPixels(), background);
}

} // namespace pathscope::app
