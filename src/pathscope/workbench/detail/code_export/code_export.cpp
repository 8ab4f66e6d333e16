#include "pathscope/workbench/detail/code_export/code_export.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/workbench/detail/code_export/code_limits.hpp"
#include "pathscope/workbench/detail/code_export/code_writers.hpp"

#include <bit>

namespace pathscope::detail {

namespace {

template <class Bits> void appendLittleEndian(std::string& bytes, Bits bits) {
    for (std::size_t byte = 0; byte < sizeof(Bits); ++byte)
        bytes += static_cast<char>(bits >> 8 * byte);
}

/// Tells the table of these walls from another of the same size.
std::int64_t checksumOfRows(const Prepared& map) {
    std::int64_t sum = 0;
    for (const Terrain cell : map.grid->cells().first(placeCountOf(map)))
        sum = (sum * 31 + (cell.isWall() ? 0 : 1)) % 1'000'000'007;
    return sum;
}

} // namespace

Result<std::string> exportCode(const Prepared& map, Language language, CodeScope scope,
                               FormulaTranslator translate) {
    if (std::string reason = whyNoCode(map, language, scope); !reason.empty())
        return Error{std::move(reason)};
    if (scope == CodeScope::Heuristic)
        return isJavaScript(language) ? writePathFindingJsHeuristic(map, language, translate)
                                      : writeHeuristic(map, language, translate);
    if (language == Language::Cpp) return writeLibrarySetup(map, translate);
    if (language == Language::GdScript) return writeGodotGrid(map);
    return writePathfinder(map, language, translate);
}

std::size_t placeCountOf(const Prepared& map) { return World(*map.grid, {}, {}).placeCount(); }

Blanks landmarkFileBlanks(const Prepared& map) {
    const Landmarks& tables = *map.landmarks;
    return {{"CELLS", concat(placeCountOf(map))},
            {"COSTS", concat(map.terrain.freeCells * tables.columns())},
            {"CHECKSUM", concat(checksumOfRows(map))},
            {"BYTES", concat(4 * placeCountOf(map) + 8 * map.terrain.freeCells * tables.columns())},
            {"COLUMNS", concat(tables.columns())},
            {"COUNT", concat(tables.count())},
            {"REVERSE", concat(tables.columns() - tables.count())}};
}

std::string exportLandmarks(const Prepared& map) {
    std::string bytes;
    const std::size_t places = placeCountOf(map);
    std::uint32_t rows = 0;
    for (std::uint32_t index = 0; index < places; ++index)
        appendLittleEndian(bytes, map.grid->cells()[index].isWall() ? UINT32_MAX : rows++);
    LandmarkRow spare{};
    map.grid->bounds().forEach([&](Cell cell) {
        const std::int32_t* row = map.landmarks->rowAt(cell, spare);
        for (std::size_t column = 0; row != nullptr && column < map.landmarks->columns(); ++column)
            appendLittleEndian(bytes, std::bit_cast<std::uint64_t>(
                                          map.scale.toCost(map.landmarks->cost(row, column))));
    });
    return bytes;
}

} // namespace pathscope::detail
