#include "app/formats/levels/tiled/tiled_xml.hpp"

#include "pathscope/grid/detail/text/text_literal.hpp"

#include <algorithm>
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

/// `holder` is the data element, or a chunk in it.
ParsedJson tileDataOf(pugi::xml_node holder, bool isEncoded) {
    if (isEncoded) return holder.text().get();
    ParsedJson ids = ParsedJson::array();
    for (const pugi::xml_node tile : holder.children("tile"))
        ids.push_back(tile.attribute("gid").as_uint());
    return ids;
}

ParsedJson attributesOf(pugi::xml_node node) {
    ParsedJson json = ParsedJson::object();
    for (const pugi::xml_attribute attribute : node.attributes())
        json[attribute.name()] = attribute.value();
    return json;
}

void addTileData(pugi::xml_node data, ParsedJson& layer) {
    const bool isEncoded = *data.attribute("encoding").value() != '\0';
    layer.update(attributesOf(data));
    ParsedJson chunks = ParsedJson::array();
    for (const pugi::xml_node chunk : data.children("chunk"))
        chunks.emplace_back(attributesOf(chunk))["data"] = tileDataOf(chunk, isEncoded);
    if (chunks.empty())
        layer["data"] = tileDataOf(data, isEncoded);
    else
        layer["chunks"] = std::move(chunks);
}

ParsedJson cornersIn(pugi::xml_node node) {
    ParsedJson points = ParsedJson::array();
    const auto numbers = split(node.attribute("points").value(), " ,\t\r\n");
    for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
        points.push_back({{"x", numbers[i]}, {"y", numbers[i + 1]}});
    return points;
}

void appendTo(ParsedJson& parent, const char* list, ParsedJson item) {
    if (!parent[list].is_array()) parent[list] = ParsedJson::array();
    parent[list].push_back(std::move(item));
}

/// The list of the parent that an element belongs in, or null if it is a member by itself.
const char* listFor(std::string_view element, std::string_view parent) {
    using Entry = std::pair<std::string_view, const char*>;
    constexpr std::array<Entry, 11> kLists = {{{"layer", "layers"},
                                               {"objectgroup", "layers"},
                                               {"imagelayer", "layers"},
                                               {"group", "layers"},
                                               {"tileset", "tilesets"},
                                               {"tile", "tiles"},
                                               {"object", "objects"},
                                               {"wangcolor", "colors"},
                                               {"wangtile", "wangtiles"},
                                               {"wangset", "wangsets"},
                                               {"property", "properties"}}};
    if (parent == "template" || (parent == "tile" && element == "objectgroup")) return nullptr;
    for (const auto& [name, list] : kLists)
        if (name == element) return list;
    return nullptr;
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
Result<void> addChildren(pugi::xml_node node, int depth, ParsedJson& json) {
    if (depth > kMaxNesting)
        return Error{concat("the groups are nested past the limit of ", kMaxNesting)};
    for (const pugi::xml_node child : node.children()) {
        const std::string element = child.name();
        if (element == "data") {
            addTileData(child, json);
        } else if (element == "polygon" || element == "polyline") {
            json[element] = cornersIn(child);
        } else if (element == "image") {
            json["image"] = child.attribute("source").value();
            json["imagewidth"] = child.attribute("width").value();
            json["imageheight"] = child.attribute("height").value();
            json["transparentcolor"] = child.attribute("trans").value();
        } else if (element == "properties" || element == "wangsets") {
            if (auto added = addChildren(child, depth + 1, json); !added) return added;
        } else if (!element.empty()) {
            ParsedJson item = attributesOf(child);
            if (auto added = addChildren(child, depth + 1, item); !added) return added;
            const char* list = listFor(element, node.name());
            if (list == nullptr) {
                json[element] = std::move(item);
                continue;
            }
            if (std::string_view(list) == "layers")
                item["type"] = element == "layer" ? "tilelayer" : element;
            appendTo(json, list, std::move(item));
        }
    }
    return {};
}

} // namespace

Result<ParsedJson> jsonOfTiledXml(std::string_view text, const char* root) {
    pugi::xml_document document;
    const auto node = parseXml(document, text, root);
    if (!node) return node.error();
    ParsedJson json = attributesOf(*node);
    if (auto added = addChildren(*node, 0, json); !added) return added.error();
    return json;
}

Result<ParsedJson> parseTiledFile(std::string_view text, const char* root) {
    return trim(text).starts_with('<') ? jsonOfTiledXml(text, root) : parseJson(text);
}

} // namespace pathscope::app
