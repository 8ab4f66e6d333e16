#include "app/formats/levels/movingai_map.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include <array>

namespace pathscope::app {

namespace {

std::vector<std::string> headerWords(std::string_view line) {
    std::vector<std::string> words;
    for (const std::string_view word : split(line.substr(0, 200), " \t,;:="))
        words.push_back(lowercase(word));
    return words;
}

struct MapSize {
    std::int64_t width = 0;
    std::int64_t height = 0;
};

Result<MapSize> readMapHeader(LineReader& lines) {
    std::optional<std::int64_t> width;
    std::optional<std::int64_t> height;
    while (const auto line = lines.next()) {
        const auto words = headerWords(*line);
        if (words.size() == 1 && words[0] == "map") {
            if (!width || !height)
                return errorAtLine(lines.number(),
                                   concat("the header gives no ", width ? "height" : "width"));
            if (auto size = checkGridSize(*width, *height); !size)
                return errorAtLine(lines.number(), size.error().message);
            return MapSize{*width, *height};
        }
        if (words.size() != 2 || (words[0] != "width" && words[0] != "height")) continue;
        auto& side = words[0] == "width" ? width : height;
        side = parseInteger(words[1]);
        if (!side)
            return errorAtLine(lines.number(), concat("the ", words[0], ' ', inQuotes(words[1]),
                                                      " is not a whole number"));
    }
    return errorAtLine(lines.number(), "the header never ends with a line that says \"map\"");
}

std::optional<Terrain> movingAiTerrain(char symbol) {
    switch (symbol) {
    case '.':
    case 'G':
    case 'S':
    case 'g':
    case 's': return Terrain{};
    // Water (W) cannot be entered from land, so it counts as a wall.
    case '@':
    case 'O':
    case 'T':
    case 'W':
    case 'o':
    case 't':
    case 'w': return Terrain::wall();
    default: return std::nullopt;
    }
}

} // namespace

bool isMovingAiMap(std::string_view text) {
    LineReader lines(text.substr(0, 2000));
    int sides = 0;
    while (const auto line = lines.next()) {
        const auto words = headerWords(*line);
        if (words.size() == 2 && words[0] == "type" && words[1] == "octile") return true;
        if (words.size() == 2 && (words[0] == "width" || words[0] == "height")) ++sides;
        if (words.size() == 1 && words[0] == "map" && sides > 0) return true;
    }
    return false;
}

Result<Level> readMovingAiMap(std::string_view text) {
    LineReader lines(text);
    const auto size = readMapHeader(lines);
    if (!size) return size.error();

    TileMapBuilder tiles;
    std::array<StackIndex, 256> stacks{};
    std::int64_t rows = 0;
    while (const auto line = lines.next()) {
        const std::string_view row = trim(*line);
        if (row.empty()) continue;
        if (++rows > size->height)
            return errorAtLine(
                lines.number(),
                concat("there are more rows than the header's height of ", size->height));
        if (std::ssize(row) != size->width)
            return errorAtLine(lines.number(), concat("the row has ", countOf(row.size(), "cell"),
                                                      ", but the header's width is ", size->width));
        for (const char& symbol : row) {
            const auto terrain = movingAiTerrain(symbol);
            if (!terrain)
                return errorAtLine(lines.number(),
                                   inQuotes({&symbol, 1}) + " is not one of . G S @ O T W");
            StackIndex& stack = stacks[static_cast<unsigned char>(symbol)];
            if (stack == kBareGround) {
                TileType type{std::string(1, symbol), TileKind::Value, terrain};
                type.countsAsOther = symbol != '.';
                stack = tiles.addValue(std::move(type));
            }
            tiles.append(stack);
        }
    }
    if (rows < size->height)
        return errorAtLine(lines.number(),
                           concat("the map ends after ", rows, " of its ", size->height, " rows"));
    return Level::of(
        std::move(tiles).finish(static_cast<int>(size->width), static_cast<int>(size->height)));
}

} // namespace pathscope::app
