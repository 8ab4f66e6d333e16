#pragma once

// What a search reports as it runs.

#include "pathscope/base/detail/block_array.hpp"
#include "pathscope/search/detail/packed_cell.hpp"

#include <bit>
#include <optional>

namespace pathscope::detail {

/// A double that needs only 4-byte alignment, which saves each event its padding.
class StoredDouble {
public:
    StoredDouble() = default;
    StoredDouble(double value) : halves_(std::bit_cast<std::array<std::uint32_t, 2>>(value)) {}
    operator double() const { return std::bit_cast<double>(halves_); }

private:
    std::array<std::uint32_t, 2> halves_;
};

/// A cell got a G, for the first time or a better one. Costs are in the search's own units.
struct OpenEvent {
    StoredDouble g;
    StoredDouble h;
    PackedCell cell;
};

/// A step began by taking a cell off the open list.
struct TakeEvent {
    PackedCell cell;
    /// The first of the open events that the step caused.
    std::uint32_t firstOpen;
};

/// For the few open events whose parent is not the cell just taken, or whose F is not G + H.
struct OpenRemark {
    std::uint32_t open;
    PackedCell parent;
    double f;
};

struct EventLog {
    BlockArray<TakeEvent> takes;
    BlockArray<OpenEvent> opens;
    /// The remarks are in the order of their open events.
    BlockArray<OpenRemark> remarks;
    /// The layer, which stands for a heading, of each take and each open event. Both are empty
    /// unless a cell has a G for each heading.
    BlockArray<std::uint8_t> takeLayers;
    BlockArray<std::uint8_t> openLayers;

    void take(PackedCell cell) { takes.push({cell, static_cast<std::uint32_t>(opens.size())}); }
    void open(PackedCell cell, double g, double h) { opens.push({g, h, cell}); }
    void open(PackedCell cell, double g, double h, PackedCell parent, double f) {
        const PackedCell usualParent = takes.empty() ? kNoCell : takes[takes.size() - 1].cell;
        if (parent != usualParent || f != g + h)
            remarks.push({static_cast<std::uint32_t>(opens.size()), parent, f});
        open(cell, g, h);
    }
    void clear() {
        takes.clear();
        opens.clear();
        remarks.clear();
        takeLayers.clear();
        openLayers.clear();
    }
};

/// The listener of a search that nobody records.
struct NoEvents {
    static void take(PackedCell /*cell*/) {}
    static void open(PackedCell /*cell*/, double /*g*/, double /*h*/) {}
    static void open(PackedCell /*cell*/, double /*g*/, double /*h*/, PackedCell /*parent*/,
                     double /*f*/) {}
};

} // namespace pathscope::detail
