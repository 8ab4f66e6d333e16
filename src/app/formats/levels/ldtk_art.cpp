#include "app/formats/levels/ldtk_art.hpp"

#include "app/formats/pictures/art_canvas.hpp"
#include "app/formats/system/system_files.hpp"

namespace pathscope::app {

namespace {

void drawLdtkTiles(ArtCanvas& canvas, const ParsedJson& layer, const ParsedJson& definitions,
                   const FilePath& folder) {
    const ParsedJson& tileset =
        ldtkDefinition(definitions, "tilesets", memberOf(layer, "__tilesetDefUid"));
    const int side = wholeIn(tileset, "tileGridSize", wholeIn(layer, "__gridSize"));
    Sprite sprite{referredFile(folder, textIn(layer, "__tilesetRelPath"))};
    for (const char* list : {"autoLayerTiles", "gridTiles"}) {
        for (const ParsedJson& tile : itemsOf(memberOf(layer, list))) {
            const Cell corner = cellUnder(ldtkPoint(tile, "src"));
            sprite.area = {corner, corner + Cell{side, side}};
            const auto flips = static_cast<unsigned>(wholeIn(tile, "f"));
            canvas.draw(sprite,
                        Placement::shift(ldtkPoint(tile, "px") + offsetOfLdtkLayer(layer))
                            .after(Placement::scale(side, side))
                            .after(Placement::mirror((flips & 1U) != 0, (flips & 2U) != 0)),
                        numberIn(layer, "__opacity", 1) * numberIn(tile, "a", 1));
        }
    }
}

} // namespace

FlatPoint ldtkPoint(const ParsedJson& object, const char* key) {
    const auto pair = itemsOf(memberOf(object, key));
    if (pair.size() != 2 || !pair[0].is_number() || !pair[1].is_number()) return {};
    return {pair[0].get<double>(), pair[1].get<double>()};
}

FlatPoint offsetOfLdtkLayer(const ParsedJson& layer) {
    return {numberIn(layer, "__pxTotalOffsetX"), numberIn(layer, "__pxTotalOffsetY")};
}

const ParsedJson& ldtkDefinition(const ParsedJson& definitions, const char* list,
                                 const ParsedJson& uid) {
    static const ParsedJson kNone;
    for (const ParsedJson& item : itemsOf(memberOf(definitions, list)))
        if (memberOf(item, "uid") == uid) return item;
    return kNone;
}

LevelArt drawLdtkLevel(const ParsedJson& level, const ParsedJson& definitions,
                       const FilePath& folder, Cell gridSize, double cellSize) {
    ArtCanvas canvas({}, {gridSize.x * cellSize, gridSize.y * cellSize});
    // LDtk lists the top layer first.
    const auto layers = itemsOf(memberOf(level, "layerInstances"));
    for (std::size_t index = layers.size(); index-- > 0;)
        if (memberOf(layers[index], "visible") != false)
            drawLdtkTiles(canvas, layers[index], definitions, folder);
    return std::move(canvas).finish(Placement::scale(cellSize, cellSize),
                                    parseColor(textIn(level, "__bgColor")));
}

} // namespace pathscope::app
