#include "pathscope/grid/detail/text/text_writer.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"

namespace pathscope::detail {

bool fitsPackedText(const Grid& grid) {
    const TerrainSummary terrain = grid.data().summary();
    return terrain.decimals == 0 && terrain.costliest <= 9;
}

std::string packedRow(const Grid& grid, int y) {
    const GridData& data = grid.data();
    std::string row(static_cast<std::size_t>(data.width()), '.');
    for (int x = 0; x < data.width(); ++x)
        row[static_cast<std::size_t>(x)] = "#.23456789"[std::min(data.at({x, y}).digits(), 9U)];
    return row;
}

std::string separatedRow(const Grid& grid, int y) {
    std::string row;
    for (int x = 0; x < grid.width(); ++x) {
        const Terrain terrain = grid.data().at({x, y});
        if (x > 0) row += ',';
        row += terrain.decimals() == 0 ? std::to_string(terrain.digits())
                                       : formatExact(terrain.cost());
    }
    // In a map of one column, "25" would read back as two packed cells, so it is written "25.0,".
    if (grid.width() == 1 && !fitsPackedText(grid))
        row += row.find('.') == std::string::npos ? ".0," : ",";
    return row;
}

} // namespace pathscope::detail
