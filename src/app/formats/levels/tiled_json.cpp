#include "app/formats/levels/tiled_model.hpp"

namespace pathscope::app {

namespace {

/// `holder` is the layer, or a chunk in it.
TiledChunk jsonChunk(const ParsedJson& layer, const ParsedJson& holder) {
    const auto number = [&](const char* key) {
        return integerOf(memberOf(holder, key)).value_or(0);
    };
    const auto decode = [&layer, &data = memberOf(holder, "data")](
                            std::size_t declared, const TileSink& sink) -> Result<void> {
        if (data.is_string())
            return decodeTiles(data.get_ref<const std::string&>(), "base64",
                               textOf(memberOf(layer, "compression")), declared, sink);
        for (const ParsedJson& item : itemsOf(data)) {
            const auto id = integerOf(item);
            if (!id || *id < 0 || *id > 0xFFFFFFFF)
                return Error{inQuotes(textOf(item)) + " is not a tile id"};
            sink(static_cast<std::uint32_t>(*id));
        }
        return {};
    };
    return {number("x"), number("y"), number("width"), number("height"), decode};
}

// NOLINTNEXTLINE(misc-no-recursion): parseJson has limited the depth
void addJsonLayers(const ParsedJson& parent, const std::string& prefix, TiledMap& map) {
    for (const ParsedJson& node : itemsOf(memberOf(parent, "layers"))) {
        const std::string type = textOf(memberOf(node, "type"));
        const std::string name = prefix + textOf(memberOf(node, "name")).substr(0, 200);
        if (type == "group") addJsonLayers(node, name + '/', map);
        if (type == "imagelayer") map.images.push_back(textOf(memberOf(node, "image")));
        if (type != "tilelayer") continue;
        TiledLayer& layer = map.layers.emplace_back(TiledLayer{name, {}});
        for (const ParsedJson& chunk : itemsOf(memberOf(node, "chunks")))
            layer.chunks.push_back(jsonChunk(node, chunk));
        if (!node.contains("chunks")) layer.chunks.push_back(jsonChunk(node, node));
    }
}

} // namespace

TiledTileset tilesetFromJson(const ParsedJson& json) {
    TiledTileset tileset{
        integerOf(memberOf(json, "firstgid")).value_or(1), textOf(memberOf(json, "source")), {}};
    for (const ParsedJson& tile : itemsOf(memberOf(json, "tiles")))
        for (const ParsedJson& property : itemsOf(memberOf(tile, "properties")))
            tileset.tiles[integerOf(memberOf(tile, "id")).value_or(0)]
                         [lowercase(textOf(memberOf(property, "name")))] =
                textOf(memberOf(property, "value"));
    const auto addImageOf = [&](const ParsedJson& holder) {
        if (holder.contains("image")) tileset.images.push_back(textOf(holder["image"]));
    };
    addImageOf(json);
    for (const ParsedJson& tile : itemsOf(memberOf(json, "tiles"))) addImageOf(tile);
    return tileset;
}

Result<PlacedGrid> readTiledJson(const ParsedJson& json, const FilePath& folder,
                                 const LoadOptions& options, Reading& reading) {
    const auto side = [&](const char* key) { return integerOf(memberOf(json, key)).value_or(1); };
    if (auto size = checkGridSize(side("width"), side("height"));
        !size && memberOf(json, "infinite") != true)
        return size.error();
    TiledMap map{json.contains("orientation") ? textOf(json["orientation"]) : "orthogonal", {}, {}};
    map.staggerAxis = textOf(memberOf(json, "staggeraxis"));
    map.staggerIndex = textOf(memberOf(json, "staggerindex"));
    for (const ParsedJson& tileset : itemsOf(memberOf(json, "tilesets")))
        map.tilesets.push_back(tilesetFromJson(tileset));
    addJsonLayers(json, "", map);
    return gridOfTiledMap(std::move(map), folder, options, reading);
}

} // namespace pathscope::app
