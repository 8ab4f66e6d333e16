#include "app/check/questions/question.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/grid/detail/text/text_writer.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"

namespace pathscope::app {

std::vector<std::string> Question::rows() const {
    std::vector<std::string> all;
    all.reserve(static_cast<std::size_t>(grid->height()));
    for (int y = 0; y < grid->height(); ++y) all.push_back(packedRow(*grid, y));
    return all;
}

std::string Question::jsonMembers() const {
    return concat(R"("map": [")", join(rows(), R"(", ")"), R"("], "start": [)", start.x, ", ",
                  start.y, R"(], "goal": [)", goal.x, ", ", goal.y, ']');
}

std::string Question::header() const {
    return concat(R"({"pathscope_trace": )", kTraceVersion, ", ", jsonMembers(), "}\n");
}

Grid withoutTerrain(const Grid& grid) {
    return makeGrid(grid.width(), grid.height(),
                    [&](Cell cell) { return grid.isFree(cell) ? Terrain{} : Terrain::wall(); });
}

} // namespace pathscope::app
