#include "app/formats/levels/map_export.hpp"

#include "app/formats/levels/graph_json.hpp"
#include "app/formats/pictures/picture.hpp"
#include "pathscope/grid/detail/text/text_writer.hpp"

namespace pathscope::app {

namespace {

std::string allRows(const Grid& grid, std::string (*rowOf)(const Grid&, int)) {
    std::string text;
    for (int y = 0; y < grid.height(); ++y) text.append(rowOf(grid, y)).push_back('\n');
    return text;
}

Result<std::string> mapAsPng(const Grid& grid) {
    Picture picture{grid.width(), grid.height(), {}};
    picture.rgb.reserve(3 * grid.data().size());
    for (const Terrain terrain : grid.data().cells())
        picture.rgb.insert(picture.rgb.end(), 3, terrain.isWall() ? 0 : 255);
    return encodePng(picture);
}

} // namespace

std::string exportExtensionOf(const FilePath& path) {
    const bool isGraph = lowercase(path.filename().string()).ends_with(kGraphExtension) ||
                         extensionOf(path) == ".graph";
    return isGraph ? std::string(kGraphExtension) : extensionOf(path);
}

Result<std::string> exportMap(const Grid& grid, std::string_view extension,
                              std::optional<Cell> start, std::optional<Cell> goal) {
    if (const Graph* graph = grid.graph())
        return extension == kGraphExtension ? writeGraphFile(*graph, start, goal)
                                            : Error{"this map is a graph, so the name must end in "
                                                    ".graph.json, or in .json for a scene"};
    if (extension == kGraphExtension)
        return Error{"this map is a grid, and a graph file holds only a graph"};
    if (extension == ".csv") return allRows(grid, separatedRow);
    if (extension != ".txt" && extension != ".map" && extension != ".png")
        return Error{"the name must end in .txt, .csv, .map, .png or .json"};
    if (extension == ".txt" ? !fitsPackedText(grid) : !grid.data().summary().isUniform())
        return Error{concat(extension, " cannot hold this map's terrain costs; .csv can")};
    if (extension == ".png") return mapAsPng(grid);

    std::string text = allRows(grid, packedRow);
    if (extension == ".map") {
        std::ranges::replace(text, '#', '@');
        return concat("type octile\nheight ", grid.height(), "\nwidth ", grid.width(), "\nmap\n",
                      text);
    }
    for (const auto& [cell, symbol] : {std::pair(goal, 'G'), std::pair(start, 'S')})
        if (cell && grid.at(*cell) == Terrain{})
            text[cellCount(grid.width() + 1, cell->y) + static_cast<std::size_t>(cell->x)] = symbol;
    return text;
}

} // namespace pathscope::app
