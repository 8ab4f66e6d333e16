#pragma once

#include "pathscope/base/detail/prefetch.hpp"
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
///
/// For jump point search only corners have a row. The way from any other cell to a landmark either
/// is one jump or begins with a jump to a corner, so its row is worked out from the corners in
/// sight.
///
/// A wall or a higher cost makes no route cheaper, so the table holds after such edits.
class Landmarks {
public:
    static constexpr std::uint64_t kMaxBytes = std::uint64_t{2} << 30U;

    static std::size_t countFor(const SearchOptions& options) {
        return static_cast<std::size_t>(options.landmarks);
    }
    /// What the table takes without the list of its landmarks, and the most that the list and
    /// building it all take besides.
    static std::uint64_t bytesFor(const SearchOptions& options, const GridData& grid,
                                  const TerrainSummary& terrain);
    static std::uint64_t bytesToBuild(const GridData& grid, const TerrainSummary& terrain);
    /// Places each landmark as far as possible from the earlier ones, and fills the table.
    static Result<std::shared_ptr<const Landmarks>> place(const Prepared& map,
                                                          const KeepGoing& keepGoing);
    /// Whether a map with the same ground and costs would get the same landmarks.
    bool suit(const Prepared& map) const;

    /// Whether no step of this map, which has the size and the options of the table's, is new or
    /// cheaper.
    bool holdOn(const Prepared& map) const;

    Fixed lowerBound(Cell from, Cell to) const;
    /// The same with the cells' rows at hand.
    Fixed lowerBound(Cell from, const std::int32_t* fromRow, Cell to,
                     const std::int32_t* toRow) const {
        const Fixed bound = world_ ? world_->lowerBound(from, to) : openGround_(from - to);
        if (fromRow == nullptr || toRow == nullptr) return bound;
        return std::max(bound, boundBetween(fromRow, toRow));
    }

    /// A cell's costs, which are null for a wall. They are in `spare` if they had to be worked out.
    const std::int32_t* rowAt(Cell cell, LandmarkRow& spare) const {
        const std::uint32_t number = numberAt(cell);
        if (number < kWithoutRow) [[likely]]
            return row(number);
        return number == kNoRow ? nullptr : workOutRow(cell, spare);
    }
    /// These start to load what rowAt will read: first the row's number, and then the row.
    void expectRowNumber(Cell cell) const { prefetch(&rows_[indexIn(pack(cell), width_)]); }
    void expectRow(Cell cell) const {
        const std::uint32_t number = numberAt(cell);
        const std::int32_t* first = row(number < kWithoutRow ? number : 0);
        prefetch(first);
        prefetch(first + columns_ - 1);
    }
    Fixed boundBetween(const std::int32_t* from, const std::int32_t* to) const {
        return unit_ * compare_(from, to, rowLength_);
    }

    /// The landmarks of this cell's region. A wall has none.
    std::vector<Cell> cellsAround(Cell cell) const;
    std::size_t count() const { return count_; }
    std::size_t rowLength() const { return rowLength_; }
    /// The costs to each landmark and then, where terrain or edges make them differ, from each.
    std::size_t columns() const { return columns_; }
    Fixed cost(const std::int32_t* row, std::size_t column) const {
        return unit_ * std::abs(row[column]);
    }
    /// The bound that holds without any landmark.
    const LinearEstimate& openGround() const { return openGround_; }
    std::size_t bytes() const;
    double preparationSeconds() const { return seconds_; }

private:
    class Builder;

    /// What rows_ holds for a wall, and for a free cell that has no row. Its region is added to
    /// that.
    static constexpr std::uint32_t kNoRow = 0xFFFFFFFFU;
    static constexpr std::uint32_t kWithoutRow = 0x80000000U;

    std::uint32_t numberAt(Cell cell) const { return rows_[indexIn(pack(cell), width_)]; }
    const std::int32_t* row(std::size_t number) const { return table_ + number * rowLength_; }
    /// The cell is free.
    std::uint32_t regionOf(Cell cell) const {
        const std::uint32_t number = numberAt(cell);
        return number < kWithoutRow ? regions_[number] : number - kWithoutRow;
    }
    Cell landmarkOf(std::uint32_t region, std::size_t landmark) const {
        return unpack(places_[std::min<std::size_t>(firstPlaces_[region] + landmark,
                                                    firstPlaces_[region + 1] - 1)]);
    }
    const std::int32_t* workOutRow(Cell cell, LandmarkRow& costs) const;

    std::size_t count_ = 0;
    std::size_t columns_ = 0;
    std::size_t rowLength_ = 0;
    std::size_t width_ = 0;
    Fixed unit_ = 1;
    CostScale scale_;
    RowComparison compare_ = nullptr;

    // These are set where only corners have a row.
    /// That of the map as it was when the table was made.
    std::shared_ptr<const JumpTable> jumps_;
    RowLowering lower_ = nullptr;
    /// The costs of a jump's two kinds of step, in the table's unit.
    Fixed branchingStep_ = 0;
    Fixed otherStep_ = 0;

    LinearEstimate openGround_;
    /// Gives that bound in place of openGround_, where the map is not plain squares.
    std::shared_ptr<const Space> world_;
    std::vector<Cell> pinned_;
    /// The number of each cell's row.
    std::vector<std::uint32_t> rows_;
    /// The terrain of each row's cell. Empty if all of it costs 1.
    std::vector<Terrain> terrain_;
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
