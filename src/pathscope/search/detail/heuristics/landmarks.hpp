#pragma once

#include "pathscope/search/detail/heuristics/landmark_rows.hpp"
#include "pathscope/search/detail/prepared.hpp"

namespace pathscope::detail {

/// The differential heuristic: a way from a to b costs at least the difference of their costs to a
/// landmark, and of the landmark's to them.
///
/// Regions share no cell, so one column of the table holds a landmark of every region at once. A
/// cell that one-way steps cut off from a landmark gets the column's largest cost, which keeps the
/// bound consistent.
///
/// A cost takes 32 bits, in the largest unit that divides every step. If the map is too long for
/// that, the unit is a power of two, and each step is rounded down to it before the costs are added
/// up. A cost that is still too large is capped. Neither makes the bound inconsistent.
class Landmarks {
public:
    static constexpr std::uint64_t kMaxBytes = std::uint64_t{2} << 30U;
    static constexpr std::uint32_t kNoRow = 0xFFFFFFFFU;

    static std::size_t countFor(const SearchOptions& options) {
        return static_cast<std::size_t>(options.landmarks);
    }
    /// The most that the finished table takes, and the most that building it takes besides.
    static std::uint64_t bytesFor(const SearchOptions& options, const GridData& grid,
                                  const TerrainSummary& terrain);
    static std::uint64_t bytesToBuild(const GridData& grid, const TerrainSummary& terrain);
    /// Places each landmark as far as possible from the earlier ones, and fills the table.
    static Result<std::shared_ptr<const Landmarks>> place(const Prepared& map,
                                                          const KeepGoing& keepGoing);
    /// Whether a map with the same ground and costs would get the same landmarks.
    bool suit(const Prepared& map) const;

    Fixed lowerBound(Cell from, Cell to) const {
        const Fixed bound = world_ ? world_->lowerBound(from, to) : openGround_(from - to);
        if (rowOf(from) == kNoRow || rowOf(to) == kNoRow) return bound;
        return std::max(bound, boundBetween(row(rowOf(from)), row(rowOf(to))));
    }
    /// There is a row for each free cell, in reading order.
    std::uint32_t rowOf(Cell cell) const { return rows_[indexIn(pack(cell), width_)]; }
    const std::int32_t* row(std::size_t number) const { return table_ + number * rowLength_; }
    Fixed boundBetween(const std::int32_t* from, const std::int32_t* to) const {
        return unit_ * compare_(from, to, rowLength_);
    }

    /// The landmarks of this cell's region. A wall has none.
    std::vector<Cell> cellsAround(Cell cell) const;
    std::size_t count() const { return count_; }
    std::size_t rowCount() const { return regions_.size(); }
    /// The costs to each landmark and then, where terrain or edges make them differ, from each.
    std::size_t columns() const { return columns_; }
    Fixed cost(std::size_t number, std::size_t column) const {
        return unit_ * std::abs(row(number)[column]);
    }
    /// The bound that holds without any landmark.
    const LinearEstimate& openGround() const { return openGround_; }
    std::size_t bytes() const;
    double preparationSeconds() const { return seconds_; }

private:
    class Builder;

    std::size_t count_ = 0;
    std::size_t columns_ = 0;
    std::size_t rowLength_ = 0;
    std::size_t width_ = 0;
    Fixed unit_ = 1;
    RowComparison compare_ = nullptr;
    LinearEstimate openGround_;
    /// Gives that bound in place of openGround_, where the map is not plain squares.
    std::shared_ptr<const Space> world_;
    std::vector<Cell> pinned_;
    std::vector<std::uint32_t> rows_;
    /// The region of each row of the table, numbered from 0.
    std::vector<std::uint32_t> regions_;
    /// Each region's landmarks, from firstPlaces_[region] on. A region lists no more of them than
    /// it has cells, so that a map of tiny regions takes no more memory than any other.
    std::vector<PackedCell> places_;
    std::vector<std::uint32_t> firstPlaces_;
    ZeroedArray<std::int32_t> storage_;
    /// The storage, from its first whole cache line. Costs from a landmark are negated.
    std::int32_t* table_ = nullptr;
    double seconds_ = 0;
};

} // namespace pathscope::detail
