#include "pathscope/search/detail/open_lists/open_entry.hpp"

#include "pathscope/grid/detail/worlds/distance.hpp"
#include <algorithm>

namespace pathscope::detail {

Fixed TieBreaker::strayOnGraph(Cell cell) const {
    if (!graph->contains(cell) || !graph->contains(start) || !graph->contains(goal)) return 0;
    const GraphPoint line = graph->nodeAt(start).at - graph->nodeAt(goal).at;
    const GraphPoint offset = graph->nodeAt(cell).at - graph->nodeAt(goal).at;
    const double area =
        lengthOf({line.y * offset.z - line.z * offset.y, line.z * offset.x - line.x * offset.z,
                  line.x * offset.y - line.y * offset.x});
    return area > 0 ? roundToFixed(std::min(1e9 * area / (lengthOf(line) * lengthOf(line)), 1e17))
                    : 0;
}

} // namespace pathscope::detail
