#pragma once

#include "pathscope/base/detail/prefetch.hpp"
#include "pathscope/base/detail/zeroed_array.hpp"
#include "pathscope/search/detail/cost_scale.hpp"
#include "pathscope/search/detail/packed_cell.hpp"

namespace pathscope::detail {

/// A cell's G, whether it is closed, and the direction of the step that reached it, in one word.
/// An unseen cell reads as a G above any real one, so one comparison decides whether a step is
/// worth taking.
class Node {
public:
    static constexpr unsigned kCostShift = 4;
    static constexpr std::uint64_t kClosedBit = 8;

    constexpr explicit Node(std::uint64_t bits) : bits_(bits) {}
    static constexpr Node open(Fixed g, Direction arrival) {
        return Node(static_cast<std::uint64_t>(g) << kCostShift | indexOf(arrival));
    }

    constexpr std::uint64_t bits() const { return bits_; }
    constexpr bool isSeen() const { return bits_ >> 63U == 0; }
    constexpr bool isSeenAndClosed() const {
        return (bits_ & (std::uint64_t{1} << 63U | kClosedBit)) == kClosedBit;
    }
    /// The next three hold only for a cell that is seen.
    constexpr bool isClosed() const { return (bits_ & kClosedBit) != 0; }
    constexpr Fixed g() const { return static_cast<Fixed>(bits_ >> kCostShift); }

    constexpr Direction arrival() const { return static_cast<Direction>(bits_ & 7U); }

    constexpr bool isImprovedBy(Fixed g) const {
        return (static_cast<std::uint64_t>(g) << kCostShift | 15U) < bits_;
    }

private:
    std::uint64_t bits_;
};

/// A search's nodes, small enough for the loop to keep in registers.
///
/// Words are stored above a base that rises past all of them after each search. Older words then
/// wrap around to "unseen" when the base is subtracted, so nothing is cleared between searches.
struct NodeView {
    std::uint64_t* words = nullptr;
    std::size_t stride = 0;
    std::uint64_t base = 0;

    std::uint64_t* slot(PackedCell cell) const { return words + indexIn(cell, stride); }
    std::ptrdiff_t distance(Cell offset) const {
        return offset.y * static_cast<std::ptrdiff_t>(stride) + offset.x;
    }
    Node read(const std::uint64_t* slot) const { return Node(*slot - base); }
    Node at(PackedCell cell) const { return read(slot(cell)); }
    void write(std::uint64_t* slot, Node node) const { *slot = node.bits() + base; }
    void prefetchAround(const std::uint64_t* slot) const {
        prefetch(slot - stride);
        prefetch(slot);
        prefetch(slot + stride);
    }
    /// The base has no flag bits, so they can be set without it.
    static void close(std::uint64_t* slot) { *slot |= Node::kClosedBit; }
    /// Only for a cell that is seen.
    static bool isClosed(const std::uint64_t* slot) { return (*slot & Node::kClosedBit) != 0; }
};

class NodeTable {
public:
    /// Makes every cell unseen. `largestG` bounds what the last search stored. Returns false if
    /// the memory is not there.
    bool reset(int width, int height, Fixed largestG) {
        // Rows an odd number of cache lines long do not compete for the same cache sets.
        constexpr std::size_t kWordsPerLine = 8;
        const std::size_t stride =
            ((static_cast<std::size_t>(width) / kWordsPerLine + 1) | 1U) * kWordsPerLine;
        // A margin lets the loop read all eight neighbors of a border cell before it masks them.
        const std::size_t margin = stride + kWordsPerLine;
        return reset(stride * static_cast<std::size_t>(height) + 2 * margin, margin, stride,
                     largestG);
    }

    /// The same for a search of a Space, whose keys are the numbers of its nodes.
    bool resetFlat(std::size_t nodeCount, Fixed largestG) {
        return reset(nodeCount, 0, std::size_t{1} << 16U, largestG);
    }

    const NodeView& view() const { return view_; }
    std::size_t bytes() const { return words_.bytes(); }

private:
    bool reset(std::size_t size, std::size_t margin, std::size_t stride, Fixed largestG) {

        constexpr std::uint64_t kHighestBase = std::uint64_t{1} << 62U;
        view_.base += Node::open(std::min(largestG, kMaxFixed) + 1, Direction::N).bits();
        if (size != words_.size() || view_.base > kHighestBase) {
            if (!words_.assign(size)) return false;
            words_.expectWholeUse();
            view_.base = Node::open(1, Direction::N).bits();
        }
        view_.words = words_.data() + margin;
        view_.stride = stride;
        return true;
    }

    ZeroedArray<std::uint64_t> words_;
    NodeView view_;
};

} // namespace pathscope::detail
