#include "pathscope/search/detail/options/algorithm_limits.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"

namespace pathscope::detail {

Result<void> checkAlgorithm(const SearchOptions& options, const TerrainSummary& terrain) {
    const auto refuse = [&](std::string_view need) {
        return Error{
            concat(valueLabel(options, "algorithm"), ' ', need, "; A* can (--algorithm astar)")};
    };
    const bool jumps = options.algorithm == Algorithm::JumpPoints;
    const bool sees = options.algorithm == Algorithm::ThetaStar;
    if (options.partial && (jumps || options.algorithm == Algorithm::Bidirectional))
        return refuse(
            "cannot give a partial path, because it does not visit the cells near the goal");
    if (!jumps && !sees) return {};

    if (!terrain.isUniform()) return refuse("cannot honor terrain costs, which this map has");
    if (options.movement.moves == Moves::Four) return refuse("cannot keep to 4 directions");
    const double ratio = options.movement.diagonal / options.movement.straight;
    if (jumps && (ratio < 1 || ratio > 2))
        return refuse("cannot honor a diagonal cost below one straight step or above two");
    if (sees && (ratio < 1.39 || ratio > 1.42))
        return refuse("measures straight lines, and cannot honor a diagonal that does not cost "
                      "about 1.4 straight steps");
    return {};
}

} // namespace pathscope::detail
