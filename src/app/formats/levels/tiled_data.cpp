#include "app/formats/levels/decode.hpp"
#include "app/formats/levels/tiled_model.hpp"

namespace pathscope::app {

namespace {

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

} // namespace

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
    if (compression.empty())
        takeBytes(*bytes);
    else if (const auto size = decompress(*bytes, compression, 4 * declared, takeBytes); !size)
        return size.error();
    return {};
}

} // namespace pathscope::app
