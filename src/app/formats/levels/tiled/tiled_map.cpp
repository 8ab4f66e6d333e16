#include "app/formats/levels/tiled/tiled_map.hpp"

#include "app/formats/levels/level_names.hpp"
#include "app/formats/levels/tiled/tiled_xml.hpp"
#include "app/formats/system/system_files.hpp"
#include "pathscope/base/detail/flag_advice.hpp"

namespace pathscope::app {

namespace {

constexpr std::size_t kMaxTiledFiles = 1000;

Result<TiledChunk> chunkOf(const ParsedJson& holder, const ParsedJson& map) {
    constexpr std::int64_t kMaxCoordinate = 100'000'000;
    const auto number = [&](const char* key) {
        return integerOf(memberOf(holder.contains(key) ? holder : map, key)).value_or(0);
    };
    if (auto size = checkGridSize(number("width"), number("height")); !size) return size.error();
    if (std::min(number("x"), number("y")) < -kMaxCoordinate ||
        std::max(number("x"), number("y")) > kMaxCoordinate)
        return Error{concat("a chunk is past the limit of ", formatCount(kMaxCoordinate),
                            " cells from the origin")};
    const Cell corner{static_cast<int>(number("x")), static_cast<int>(number("y"))};
    return TiledChunk{{corner, corner + Cell{static_cast<int>(number("width")),
                                             static_cast<int>(number("height"))}},
                      &holder};
}

Result<void> addChunks(TiledLayer& layer, const ParsedJson& map) {
    const ParsedJson& json = *layer.json;
    if (!json.contains("chunks") && isTrue(memberOf(map, "infinite")) &&
        !memberOf(json, "data").is_array())
        return {};
    for (const ParsedJson& holder :
         json.contains("chunks") ? itemsOf(json["chunks"]) : std::span(&json, 1)) {
        if (&holder == &json && isTrue(memberOf(map, "infinite")) && json["data"].empty()) continue;
        const auto chunk = chunkOf(holder, map);
        if (!chunk) return chunk.error();
        layer.chunks.push_back(*chunk);
    }
    return {};
}

// NOLINTNEXTLINE(misc-no-recursion): the parsers have limited the depth
Result<void> addLayers(const TiledLayer& group, const ParsedJson& json, TiledMap& map) {
    for (const ParsedJson& node : itemsOf(memberOf(*group.json, "layers"))) {
        const std::string type = textIn(node, "type");
        const std::string name(trim(textIn(node, "name")).substr(0, 200));
        TiledLayer layer;
        layer.name =
            concat(group.name, group.json == &json ? "" : "/", name.empty() ? "unnamed" : name);
        layer.json = &node;
        layer.className = textIn(node, "class").substr(0, 200);
        layer.passage = passageOf(node, layer.className, map.classes).over(group.passage);
        layer.isNamedForWalls = (group.isNamedForWalls && !isNamedForShow(name)) ||
                                isNamedForWalls(name) || isNamedForWalls(layer.className);
        layer.offset =
            group.offset + FlatPoint{numberIn(node, "offsetx"), numberIn(node, "offsety")};
        const bool isHidden = node.contains("visible") && !isTrue(node["visible"]);
        layer.opacity = isHidden ? 0 : group.opacity * numberIn(node, "opacity", 1);
        layer.kind = type == "objectgroup"  ? TiledLayerKind::Objects
                     : type == "imagelayer" ? TiledLayerKind::Image
                                            : TiledLayerKind::Tiles;
        const bool isTiles = layer.kind == TiledLayerKind::Tiles;
        if (type == "group") {
            if (auto added = addLayers(layer, json, map); !added) return added;
            continue;
        }
        if (isTiles && type != "tilelayer")
            return Error{concat("layer ", inQuotes(layer.name), ": the type ", inQuotes(type),
                                " is not tilelayer, objectgroup, imagelayer or group")};
        if (auto added = isTiles ? addChunks(layer, json) : Result<void>(); !added) return added;
        map.layers.push_back(std::move(layer));
    }
    return {};
}

/// The bounds of all layers together, so that coordinates do not depend on the layers chosen.
Result<CellRect> tilesOf(const TiledMap& map, const ParsedJson& json) {
    CellRect bounds;
    for (const TiledLayer& layer : map.layers)
        for (const TiledChunk& chunk : layer.chunks) bounds = bounds.joined(chunk.area);
    if (bounds.empty()) bounds = {{0, 0}, {wholeIn(json, "width"), wholeIn(json, "height")}};
    if (auto size = checkGridSize(bounds.width(), bounds.height()); !size) return size.error();
    return bounds;
}

Result<void> addTilesets(const ParsedJson& json, const LoadOptions& options, TiledMap& map,
                         Reading& reading) {
    const auto entries = itemsOf(memberOf(json, "tilesets"));
    if (entries.size() > kMaxTiledFiles)
        return Error{concat("the map is past the limit of ", kMaxTiledFiles, " tilesets")};
    for (const ParsedJson& entry : entries) {
        auto tileset = readTileset(entry, map.folder, map.classes, reading.files);
        if (tileset) {
            map.tilesets.push_back(*std::move(tileset));
            continue;
        }
        if (options.layers.empty())
            return Error{tileset.error().message +
                         flagAdvice("; --layer NAME reads the map without it")};
        map.gaps.push_back(concat("It is read without ", tileset.error().message, '.'));
        map.tilesets.emplace_back().firstId =
            static_cast<std::uint32_t>(wholeIn(entry, "firstgid"));
    }
    std::ranges::stable_sort(map.tilesets, {}, &TiledTileset::firstId);
    return {};
}

/// A template's object, whose tile has the id that it has in the map.
ParsedJson readTemplate(const std::string& name, TiledMap& map, Reading& reading) {
    const FilePath file = reading.files.emplace_back(referredFile(map.folder, name));
    const auto text = readReferencedFile(file);
    const auto json = text ? parseTiledFile(*text, "template") : text.error();
    if (!json || !memberOf(*json, "object").is_object()) {
        map.gaps.push_back(concat("The template ", inQuotes(name), " could not be read."));
        return ParsedJson::object();
    }
    ParsedJson object = (*json)["object"];
    const ParsedJson& own = memberOf(*json, "tileset");
    const FilePath tileset = referredFile(file.parent_path(), textIn(own, "source"));
    const std::uint32_t id = tileOfObject(object);
    object.erase("gid");
    for (const TiledTileset& known : map.tilesets)
        if (id != 0 && !known.file.empty() && isSameFile(known.file, tileset))
            object["gid"] =
                id - static_cast<std::uint32_t>(wholeIn(own, "firstgid", 1)) + known.firstId;
    return object;
}

/// An object over its template. Its own properties replace those of the same name.
ParsedJson filledIn(const ParsedJson& object, ParsedJson whole) {
    ParsedJson properties = ParsedJson::object();
    for (const ParsedJson* holder : {static_cast<const ParsedJson*>(&whole), &object})
        for (const ParsedJson& property : itemsOf(memberOf(*holder, "properties")))
            properties[textIn(property, "name")] = property;
    whole.update(object);
    whole["properties"] = ParsedJson::array();
    for (ParsedJson& property : properties) whole["properties"].push_back(std::move(property));
    return whole;
}

Result<void> addObjects(TiledMap& map, Reading& reading) {
    constexpr std::size_t kMostFilledBytes = std::size_t{64} << 20U;
    std::map<std::string, std::pair<ParsedJson, std::size_t>> templates;
    std::size_t filledBytes = 0;
    for (TiledLayer& layer : map.layers) {
        for (const ParsedJson& object : itemsOf(memberOf(*layer.json, "objects"))) {
            const std::string name = textIn(object, "template");
            if (name.empty()) {
                layer.objects.push_back(&object);
                continue;
            }
            const auto [entry, isNew] = templates.try_emplace(name);
            auto& [pattern, bytes] = entry->second;
            if (isNew) {
                pattern = readTemplate(name, map, reading);
                bytes = pattern.dump(-1, ' ', false, ParsedJson::error_handler_t::replace).size();
            }
            filledBytes += bytes;
            if (templates.size() > kMaxTiledFiles || filledBytes > kMostFilledBytes)
                return Error{concat("the map is past the limit of ", kMaxTiledFiles,
                                    " templates, or of ", formatBytes(kMostFilledBytes),
                                    " of objects made from them")};
            layer.objects.push_back(&map.filledObjects.emplace_back(filledIn(object, pattern)));
        }
    }
    return {};
}

} // namespace

std::uint32_t tileOfObject(const ParsedJson& object) {
    return static_cast<std::uint32_t>(integerOf(memberOf(object, "gid")).value_or(0));
}

const TiledTileset& TiledMap::tilesetOf(std::uint32_t id) const {
    static const TiledTileset kNone{};
    const auto next =
        std::ranges::upper_bound(tilesets, id & kTileIdBits, {}, &TiledTileset::firstId);
    return next == tilesets.begin() ? kNone : *(next - 1);
}

Placement TiledMap::placeOfTile(Cell at, std::uint32_t id) const {
    const TiledTileset& tileset = tilesetOf(id);
    FlatPoint size = tileset.sizeOf(id & kTileIdBits);
    // On hexes, the bit of the diagonal flip turns a tile by 60 degrees, which is not drawn.
    if (geometry.hex() != HexLayout::None) id &= ~(1U << 29U);
    if ((id >> 29U & 1U) != 0) std::swap(size.x, size.y);
    // A tile stands on the bottom left corner of its cell.
    const FlatPoint cell = geometry.tileSize();
    FlatPoint corner{-cell.x / 2, cell.y / 2 - size.y};
    if (tileset.fitsGrid && size.x > 0 && size.y > 0) {
        size = tileset.keepsAspect ? size * std::min(cell.x / size.x, cell.y / size.y) : cell;
        corner = size * -0.5;
    }
    return Placement::shift(geometry.pixelAtCenterOf(at) + tileset.tileOffset + corner)
        .after(Placement::scale(size.x, size.y))
        .after(flipsOf(id));
}

Placement TiledMap::placeOfTileObject(const ParsedJson& object) const {
    const std::uint32_t id = tileOfObject(object);
    const TiledTileset& tileset = tilesetOf(id);
    const FlatPoint own = tileset.sizeOf(id & kTileIdBits);
    const auto side = [&](const char* key, double usual) {
        return numberIn(object, key) > 0 ? numberIn(object, key) : usual;
    };
    Placement position = placementOf(object);
    position.origin = geometry.objectsToPixels()(position.origin) + tileset.tileOffset;
    const FlatPoint anchor =
        tileset.anchor.value_or(FlatPoint{geometry.isIsometric() ? 0.5 : 0, 1});
    return position.after(Placement::scale(side("width", own.x), side("height", own.y)))
        .after(Placement::shift(anchor * -1))
        .after(flipsOf(id));
}

Result<TiledMap> readTiledMap(const ParsedJson& json, const FilePath& folder,
                              const LoadOptions& options, Reading& reading) {
    const auto side = [&](const char* key) { return integerOf(memberOf(json, key)).value_or(1); };
    if (auto size = checkGridSize(side("width"), side("height"));
        !size && !isTrue(memberOf(json, "infinite")))
        return size.error();
    if (const auto trial = TiledGeometry::of(json, CellRect::around({})); !trial)
        return trial.error();
    TiledMap map;
    map.folder = folder;
    map.classes = findClassDefaults(folder, reading.files);
    TiledLayer root;
    root.json = &json;
    if (auto added = addLayers(root, json, map); !added) return added.error();

    for (const TiledLayer& layer : map.layers) {
        if (layer.kind != TiledLayerKind::Image)
            reading.layers.push_back(layer.name);
        else if (const std::string image = textIn(*layer.json, "image"); !image.empty())
            reading.files.push_back(referredFile(folder, image));
    }
    if (reading.layers.empty()) return Error{"the map has no tile layer and no object layer"};
    numberRepeats(reading.layers);
    std::size_t next = 0;
    for (TiledLayer& layer : map.layers)
        if (layer.kind != TiledLayerKind::Image) layer.name = reading.layers[next++];

    const auto tiles = tilesOf(map, json);
    const auto geometry = tiles ? TiledGeometry::of(json, *tiles) : tiles.error();
    if (!geometry) return geometry.error();
    map.geometry = *geometry;
    if (auto added = addTilesets(json, options, map, reading); !added) return added.error();
    if (auto added = addObjects(map, reading); !added) return added.error();
    return map;
}

} // namespace pathscope::app
