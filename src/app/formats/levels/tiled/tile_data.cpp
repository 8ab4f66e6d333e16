#include "app/formats/levels/tiled/tile_data.hpp"
#include "app/formats/base64.hpp"
#include "app/formats/compression.hpp"
#include "pathscope/base/detail/background.hpp"

namespace pathscope::app {

namespace {

using TileSink = std::function<void(std::uint32_t)>;

Result<void> decodeCsvTiles(std::string_view text, const TileSink& sink) {
    constexpr std::string_view kSeparators = ", \t\r\n";
    for (std::size_t first = text.find_first_not_of(kSeparators);
         first != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(kSeparators, first);
        const std::string_view word = text.substr(first, end - first);
        const auto id = parseInteger(word);
        if (!id || *id < 0 || *id > 0xFFFFFFFF) return Error{inQuotes(word) + " is not a tile id"};
        sink(static_cast<std::uint32_t>(*id));
        first = text.find_first_not_of(kSeparators, end);
    }
    return {};
}

Result<void> decodeTiles(std::string_view text, std::string_view encoding,
                         std::string_view compression, std::size_t declared, const TileSink& sink) {
    if (encoding == "csv") return decodeCsvTiles(text, sink);
    if (encoding != "base64")
        return Error{concat("the encoding ", inQuotes(encoding), " is not csv or base64")};
    const auto bytes = decodeBase64(text);
    if (!bytes) return bytes.error();

    // Each tile id is four bytes, least significant first.
    std::uint32_t id = 0;
    unsigned bytesRead = 0;
    const auto takeBytes = [&](std::string_view block) {
        for (const char byte : block) {
            id = id >> 8U | static_cast<std::uint32_t>(static_cast<unsigned char>(byte)) << 24U;
            if (++bytesRead % 4 == 0) sink(id);
        }
    };
    if (compression.empty()) {
        takeBytes(*bytes);
        return {};
    }
    if (compression != "zlib" && compression != "gzip" && compression != "zstd")
        return Error{
            concat("the compression ", inQuotes(compression), " is not zlib, gzip or zstd")};
    return decompress(*bytes, compression == "zstd" ? Compression::Zstd : Compression::Zlib,
                      4 * declared, takeBytes);
}

Result<void> decodeTileList(const ParsedJson& list, const TileSink& sink) {
    for (const ParsedJson& item : itemsOf(list)) {
        const auto id = integerOf(item);
        if (!id || *id < 0 || *id > 0xFFFFFFFF)
            return Error{inQuotes(textOf(item)) + " is not a tile id"};
        sink(static_cast<std::uint32_t>(*id));
    }
    return {};
}

} // namespace

Result<void> forEachTile(const ParsedJson& layer, const TiledChunk& chunk,
                         const TileVisitor& visit) {
    const int width = chunk.area.width();
    const std::int64_t declared = std::int64_t{width} * chunk.area.height();
    std::int64_t count = 0;
    const TileSink sink = [&](std::uint32_t id) {
        if (count < declared && (id & kTileIdBits) != 0)
            visit(chunk.area.min +
                      Cell{static_cast<int>(count % width), static_cast<int>(count / width)},
                  id);
        if (++count % 65536 == 0) allowPause();
    };
    const ParsedJson& data = memberOf(*chunk.holder, "data");
    const std::string encoding = textIn(layer, "encoding");
    Result<void> decoded = data.is_string() ? decodeTiles(data.get_ref<const std::string&>(),
                                                          encoding.empty() ? "base64" : encoding,
                                                          textIn(layer, "compression"),
                                                          static_cast<std::size_t>(declared), sink)
                                            : decodeTileList(data, sink);
    if (decoded && count != declared)
        return Error{concat("there are ", count, " tiles where ", width, 'x', chunk.area.height(),
                            " are declared")};
    return decoded;
}

} // namespace pathscope::app
