#include "app/formats/levels/tiled_model.hpp"
#include "pathscope/grid/detail/text/text_literal.hpp"

#include <pugixml.hpp>

namespace pathscope::app {

namespace {

Result<pugi::xml_node> parseXml(pugi::xml_document& document, std::string_view text,
                                const char* root) {
    constexpr std::ptrdiff_t kMaxTags = 5'000'000;
    if (std::ranges::count(text, '<') > kMaxTags || std::ranges::count(text, '=') > 2 * kMaxTags)
        return Error{concat("the XML is past the limit of ", formatCount(kMaxTags),
                            " tags; in Tiled, choose a compressed layer format")};
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        const auto lines =
            std::ranges::count(text.substr(0, static_cast<std::size_t>(parsed.offset)), '\n');
        return errorAtLine(static_cast<std::size_t>(lines) + 1,
                           concat("this is not valid XML: ", lowercase(parsed.description())));
    }
    if (!document.child(root)) return Error{concat("this XML is not a Tiled ", root)};
    return document.child(root);
}

std::int64_t integerIn(pugi::xml_node node, const char* name, std::int64_t otherwise = 0) {
    return parseInteger(node.attribute(name).value()).value_or(otherwise);
}

TiledTileset tilesetFromXml(pugi::xml_node node) {
    TiledTileset tileset{integerIn(node, "firstgid", 1), node.attribute("source").value(), {}};
    for (const pugi::xml_node tile : node.children("tile"))
        for (const pugi::xml_node property : tile.child("properties").children("property"))
            tileset.tiles[integerIn(tile, "id")][lowercase(property.attribute("name").value())] =
                property.attribute("value").value();
    const auto addImageOf = [&](pugi::xml_node holder) {
        if (const pugi::xml_node image = holder.child("image"))
            tileset.images.emplace_back(image.attribute("source").value());
    };
    addImageOf(node);
    for (const pugi::xml_node tile : node.children("tile")) addImageOf(tile);
    return tileset;
}

/// `holder` is the data element, or a chunk in it.
auto xmlDecoder(pugi::xml_node data, pugi::xml_node holder) {
    return [data, holder](std::size_t declared, const TileSink& sink) -> Result<void> {
        const std::string_view encoding = data.attribute("encoding").value();
        if (!encoding.empty())
            return decodeTiles(holder.text().get(), encoding, data.attribute("compression").value(),
                               declared, sink);
        for (const pugi::xml_node tile : holder.children("tile"))
            sink(static_cast<std::uint32_t>(integerIn(tile, "gid")));
        return {};
    };
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
Result<void> addXmlLayers(pugi::xml_node parent, const std::string& prefix, int depth,
                          bool isInfinite, TiledMap& map) {
    if (depth > kMaxNesting)
        return Error{concat("the groups are nested past the limit of ", kMaxNesting)};
    for (const pugi::xml_node node : parent.children()) {
        const std::string_view kind = node.name();
        if (kind == "imagelayer")
            map.images.emplace_back(node.child("image").attribute("source").value());
        if (kind != "group" && kind != "layer") continue;
        const std::string name =
            prefix + std::string(node.attribute("name").value()).substr(0, 200);
        if (kind == "group") {
            if (auto added = addXmlLayers(node, name + '/', depth + 1, isInfinite, map); !added)
                return added;
            continue;
        }
        TiledLayer& layer = map.layers.emplace_back(TiledLayer{name, {}});
        const pugi::xml_node data = node.child("data");
        for (const pugi::xml_node chunk : data.children("chunk"))
            layer.chunks.push_back({integerIn(chunk, "x"), integerIn(chunk, "y"),
                                    integerIn(chunk, "width"), integerIn(chunk, "height"),
                                    xmlDecoder(data, chunk)});
        if (layer.chunks.empty() && !isInfinite)
            layer.chunks.push_back(
                {0, 0, integerIn(node, "width", integerIn(node.root().child("map"), "width")),
                 integerIn(node, "height", integerIn(node.root().child("map"), "height")),
                 xmlDecoder(data, data)});
    }
    return {};
}

} // namespace

Result<TiledTileset> readTsx(std::string_view text) {
    pugi::xml_document document;
    const auto root = parseXml(document, text, "tileset");
    if (!root) return root.error();
    return tilesetFromXml(*root);
}

Result<PlacedGrid> readTmx(std::string_view text, const FilePath& folder,
                           const LoadOptions& options, Reading& reading) {
    pugi::xml_document document;
    const auto root = parseXml(document, text, "map");
    if (!root) return root.error();
    const bool isInfinite = root->attribute("infinite").as_bool();
    if (auto size = checkGridSize(integerIn(*root, "width", 1), integerIn(*root, "height", 1));
        !size && !isInfinite)
        return size.error();
    TiledMap map{root->attribute("orientation").as_string("orthogonal"), {}, {}};
    map.staggerAxis = root->attribute("staggeraxis").value();
    map.staggerIndex = root->attribute("staggerindex").value();
    for (const pugi::xml_node tileset : root->children("tileset"))
        map.tilesets.push_back(tilesetFromXml(tileset));
    if (auto added = addXmlLayers(*root, "", 0, isInfinite, map); !added) return added.error();
    return gridOfTiledMap(std::move(map), folder, options, reading);
}

} // namespace pathscope::app
