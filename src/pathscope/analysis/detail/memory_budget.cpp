#include "pathscope/analysis/detail/memory_budget.hpp"

#include "pathscope/base/detail/flag_advice.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/expanders/jump_table.hpp"
#include "pathscope/search/detail/expanders/wall_counts.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"

namespace pathscope::detail {

std::uint64_t tableBytesFor(const Grid& grid, const SearchOptions& options) {
    const GridData& data = grid.data();
    std::uint64_t bytes = 0;
    if (options.algorithm == Algorithm::JumpPoints) bytes += data.size() * JumpTable::kBytesPerCell;
    if (options.algorithm == Algorithm::ThetaStar) bytes += data.size() * WallCounts::kBytesPerCell;
    if (options.chosenHeuristic() == Heuristic::Landmarks)
        bytes += Landmarks::bytesFor(options, data, data.summary());
    if (options.chosenHeuristic() == Heuristic::Perfect)
        bytes += stateCount(grid, options) * sizeof(Fixed) *
                 (options.algorithm == Algorithm::Bidirectional ? 2 : 1);
    return bytes;
}

Result<MemoryBudget> MemoryBudget::besideTables(const Grid& grid,
                                                const SearchOptions& options) const {
    const std::uint64_t tables = tableBytesFor(grid, options);
    const bool hasLandmarks = options.chosenHeuristic() == Heuristic::Landmarks;
    const std::uint64_t cells = grid.data().size();
    // The search begins only when the building is over.
    const std::uint64_t peak =
        tables + cells * kGrid +
        std::max(cells * kSearch,
                 hasLandmarks ? Landmarks::bytesToBuild(grid.data(), grid.data().summary()) : 0);
    if (tables == 0 || peak <= bytes) return MemoryBudget{leftAfter(tables)};
    return Error{concat(
        hasLandmarks ? countOf(Landmarks::countFor(options), "landmark") : "this search's tables",
        " would take ", formatBytes(peak), " with the map, past the memory budget of ",
        formatBytes(bytes), "; ", hasLandmarks ? "use fewer, or " : "",
        flagAdvice("raise --memory-budget", "use the desktop program"))};
}

} // namespace pathscope::detail
