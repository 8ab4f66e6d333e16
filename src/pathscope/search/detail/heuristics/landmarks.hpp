#pragma once

#include "pathscope/search/detail/prepared.hpp"

namespace pathscope::detail {

/// The differential heuristic: a way from a to b costs at least the difference of their costs to a
/// landmark, and of the landmark's to them.
///
/// Regions share no cell, so one column of the table holds a landmark of every region at once. A
/// cell that one-way steps cut off from a landmark gets the column's largest cost, which keeps the
/// bound consistent.
class Landmarks {
public:
    static constexpr std::uint64_t kMaxBytes = std::uint64_t{2} << 30U;
    static constexpr std::uint32_t kNoRow = 0xFFFFFFFFU;

    static std::size_t countFor(const SearchOptions& options) {
        return static_cast<std::size_t>(options.landmarks);
    }
    static std::uint64_t bytesFor(const SearchOptions& options, const GridData& grid,
                                  const TerrainSummary& terrain);
    /// Places each landmark as far as possible from the earlier ones, and fills the table.
    static Result<std::shared_ptr<const Landmarks>> place(const Prepared& map,
                                                          const KeepGoing& keepGoing);
    /// Whether a map with the same ground and costs would get the same landmarks.
    bool suit(const Prepared& map) const;

    Fixed lowerBound(Cell from, Cell to) const {
        Fixed bound = world_ ? world_->lowerBound(from, to) : openGround_(from - to);
        if (rowOf(from) == kNoRow || rowOf(to) == kNoRow) return bound;
        const Fixed* a = costs_.data() + rowOf(from) * columns_;
        const Fixed* b = costs_.data() + rowOf(to) * columns_;
        const std::size_t reverse = columns_ - count_;
        for (std::size_t i = 0; i < count_; ++i)
            bound = std::max({bound, a[i] - b[i], b[reverse + i] - a[reverse + i]});
        return bound;
    }

    /// The landmarks of this cell's region. A wall has none.
    std::vector<Cell> cellsAround(Cell cell) const;
    std::size_t count() const { return count_; }
    /// The costs to each landmark and then, where terrain or edges make them differ, from each.
    std::size_t columns() const { return columns_; }
    /// A row for each free cell, in reading order.
    std::span<const Fixed> costs() const { return {costs_.data(), costs_.size()}; }
    std::uint32_t rowOf(Cell cell) const { return rows_[indexIn(pack(cell), width_)]; }
    /// The bound that holds without any landmark.
    const LinearEstimate& openGround() const { return openGround_; }
    std::size_t bytes() const;
    double preparationSeconds() const { return seconds_; }

private:
    bool fill(const Prepared& map, const KeepGoing& keepGoing);

    std::size_t count_ = 0;
    std::size_t columns_ = 0;
    std::size_t width_ = 0;
    LinearEstimate openGround_;
    /// Gives that bound in place of openGround_, where the map is not plain squares.
    std::shared_ptr<const Space> world_;
    std::vector<Cell> pinned_;
    std::vector<std::uint32_t> rows_;
    /// The region of each row of the table, numbered from 0.
    std::vector<std::uint32_t> regions_;
    /// For each landmark, its cell in each region.
    std::vector<std::vector<Cell>> places_;
    ZeroedArray<Fixed> costs_;
    double seconds_ = 0;
};

} // namespace pathscope::detail
