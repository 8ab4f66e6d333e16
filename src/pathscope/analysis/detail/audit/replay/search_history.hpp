#pragma once

#include "pathscope/base/detail/zeroed_array.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include "pathscope/trace/detail/trace.hpp"
#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <vector>

namespace pathscope::detail {

/// Positions in SearchHistory::entries and SearchHistory::cells.
using EntryId = std::uint32_t;
using CellId = std::uint32_t;
inline constexpr std::uint32_t kNoId = 0xFFFFFFFFU;

/// What an open event does to a cell that already has a lower G. A correct search may log such an
/// event for an entry that it pushes and later skips, so the best G is tried first.
enum class UpdateRule : std::uint8_t { KeepsBest, KeepsLatest };

/// One open event. Cells are in the trace's own numbers.
struct Entry {
    Cell cell;
    std::optional<Cell> parent;
    double g = 0;
    /// H as F counts it, which differs from `givenH` where a weight shows only in F.
    double h = 0;
    double givenH = 0;
    double f = 0;
    CellId cellId = kNoId;
    /// The same cell's entry before this one, and the one that holds the cell's G after it.
    EntryId previous = kNoId;
    EntryId bestEntry = kNoId;
    Step step = 0;
    /// The step that expanded or replaced it. Until then, no cell of a larger F may be taken.
    Step retiredAt = kNever;
    /// The parent's entry from which this one came, if the parent has any.
    EntryId parentEntry = kNoId;
    /// The start is taken first whatever its H, which many programs never set. Nor does an H count
    /// that is not a number.
    bool hasH = true;
    /// It lowered the G of a cell that was open.
    bool isImprovement = false;
};

/// One expand event.
struct Expansion {
    Cell cell;
    CellId cellId = kNoId;
    /// The cell's best entry, or kNoId if it was never opened.
    EntryId entry = kNoId;
    /// The open events of this step are those from here up to `endEntry`.
    EntryId firstEntry = 0;
    EntryId endEntry = 0;
    /// How often the cell had been expanded before.
    std::uint32_t repeat = 0;
    /// The best entry had not been expanded yet.
    bool isFresh = false;
    /// Every entry of the cell had been taken already.
    bool isSpent = false;
    /// The cell was opened again after an expansion, with a G that was no better.
    bool cameBack = false;
};

struct CellRecord {
    EntryId latest = kNoId;
    EntryId expandedWith = kNoId;
    std::uint32_t entries = 0;
    std::uint32_t expansions = 0;
    bool cameBack = false;
};

/// How far a trace's numbers can be off, from 32-bit floats and from being printed.
struct Precision {
    /// Two numbers that are printed with six digits can be this far apart.
    static constexpr double kShare = 1.2e-5;
    /// What printing with a fixed number of decimals adds.
    double slack = 0;
    bool gIsWhole = true;
    bool hIsWhole = true;

    /// `size` is that of the numbers that `a` and `b` were worked out from.
    bool isAbove(double a, double b, double size = 0) const {
        return a - b > kShare * std::max({std::abs(a), std::abs(b), size}) + slack;
    }
    bool isEqual(double a, double b, double size = 0) const {
        return !isAbove(a, b, size) && !isAbove(b, a, size);
    }
};

/// A recorded search, with its events linked up by cell. It knows nothing of the movement rules.
/// Reading the next search reuses the memory.
class SearchHistory {
public:
    /// Returns false if the memory is not there.
    bool read(const RecordedSearch& search, UpdateRule rule = UpdateRule::KeepsBest);

    /// Where the events begin and what they aim at, which is the header's query or its reverse.
    Cell source;
    Cell target;
    bool isBackward = false;
    /// It opens both ends before it expands anything.
    bool isTwoSided = false;
    /// The G of the source, which need not be 0.
    double baseG = 0;
    Precision precision;
    UpdateRule updateRule = UpdateRule::KeepsBest;

    /// The first entry is the source's, also where the trace leaves that out.
    std::vector<Entry> entries;
    /// Step n is at position n - 1.
    std::vector<Expansion> expansions;
    std::vector<CellRecord> cells;
    std::uint64_t improvements = 0;
    std::uint64_t reopenings = 0;
    /// The open events with a G above, and equal to, the one that their cell had.
    std::uint64_t worseOpens = 0;
    std::uint64_t equalOpens = 0;

    /// A cell is opened as its own child, or a second root is opened.
    bool waitsOrRestarts = false;

    /// An open event with a number that is NaN or infinite.
    struct BadNumber {
        Step step;
        Cell cell;
        double value;
    };
    std::optional<BadNumber> badH;
    /// An infinite G only means "no way", unless the search goes on from it.
    std::optional<BadNumber> badG;

    /// For a source that keeps the G of an earlier search, and was logged with another.
    void setSourceG(double g) { entries.front().g = baseG = g; }
    /// What G rose by from the parent's entry, which must be known.
    double stepCostOf(const Entry& entry) const { return entry.g - entries[entry.parentEntry].g; }

    /// Returns kNoId for a cell that no event names. Of several states at one place, it gives the
    /// one last expanded, or else the best.
    CellId find(Cell cell) const {
        const Cell onGrid = coordinates_.toGrid(cell);
        if (!grid_->contains(onGrid)) return findOffMap(cell);
        const std::uint32_t stored = ids_[grid_->indexOf(onGrid)];
        return stored >= base_ ? stored - base_ : kNoId;
    }
    /// The entry that holds the cell's G at the end, or null.
    const Entry* finalEntry(Cell cell) const;
    bool wasExpanded(Cell cell) const {
        return find(cell) != kNoId && cells[find(cell)].expansions > 0;
    }
    /// Whether the trace has open events to judge, beyond that of the source.
    bool hasOpens() const { return entries.size() > 1; }
    Step lastStep() const { return static_cast<Step>(expansions.size()); }

private:
    CellId findOffMap(Cell cell) const;
    CellId idOf(Cell cell, std::uint32_t state);
    void setIdOfPlace(Cell cell, CellId id);
    void findDirection(const RecordedSearch& search);
    void open(const RecordedEvent& event, Algorithm algorithm);
    void rankAmongEarlier(Entry& entry, CellRecord& record);
    void expand(const RecordedEvent& event);

    const GridData* grid_ = nullptr;
    Coordinates coordinates_;
    /// Each cell's id plus a base that rises with every search, so that it is never cleared.
    ZeroedArray<std::uint32_t> ids_;
    std::uint32_t base_ = 1;
    std::map<std::pair<int, int>, CellId> offMap_;
    std::map<std::tuple<int, int, std::uint32_t>, CellId> stateIds_;
};

} // namespace pathscope::detail
