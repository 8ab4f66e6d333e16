#pragma once

#include "pathscope/grid/grid.hpp"
#include "pathscope/search/options.hpp"

#include <algorithm>
#include <cstdint>

namespace pathscope::detail {

/// The most that the tables of a search with these options take: landmarks, jump points, Theta*'s
/// wall counts and the perfect heuristic.
std::uint64_t tableBytesFor(const Grid& grid, const SearchOptions& options);

/// Shares out the memory that pathscope may use. The grid and one search always get theirs.
struct MemoryBudget {
    // Bytes set aside for each cell of the map.
    static constexpr std::uint64_t kGrid = 5;
    /// Eight for the nodes, and room for the open list.
    static constexpr std::uint64_t kSearch = 14;
    /// The recording's index, and the pane's colors at every zoom level.
    static constexpr std::uint64_t kPane = 16;

    /// The ground truth that each thread of a batch holds its paths against.
    static constexpr std::uint64_t kBatchTruth = 8;
    /// The distances, regions and clearance, and the search that a diagnosis runs.
    static constexpr std::uint64_t kTruth = 15 + kSearch;

    std::uint64_t bytes = std::uint64_t{4} << 30U;

    std::uint64_t leftAfter(std::uint64_t used) const { return bytes - std::min(bytes, used); }

    /// What is left beside the tables of these options. Fails if building them would not fit.
    Result<MemoryBudget> besideTables(const Grid& grid, const SearchOptions& options) const;

    unsigned threadsFor(std::uint64_t cells, unsigned wanted) const {
        return static_cast<unsigned>(std::clamp<std::uint64_t>(
            leftAfter(cells * kGrid) / (cells * (kSearch + kBatchTruth)), 1, std::max(wanted, 1U)));
    }
    bool allowsRuns(std::uint64_t cells, std::uint64_t runs) const {
        return runs == 1 || leftAfter(cells * (kGrid + runs * (kSearch + kPane))) > 0;
    }
    bool allowsGroundTruth(std::uint64_t cells, std::uint64_t runs) const {
        return leftAfter(cells * (kGrid + runs * (kSearch + kPane + kTruth))) > bytes / 8;
    }
    /// What is left for the events of each run.
    std::uint64_t recordingBytes(std::uint64_t cells, std::uint64_t runs) const {
        return leftAfter(cells * (kGrid + runs * (kSearch + kPane +
                                                  (allowsGroundTruth(cells, runs) ? kTruth : 0)))) /
               runs;
    }
};

} // namespace pathscope::detail
