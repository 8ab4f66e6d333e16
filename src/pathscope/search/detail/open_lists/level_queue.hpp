#pragma once

#include "pathscope/search/detail/node_table.hpp"
#include "pathscope/search/detail/open_lists/level_plan.hpp"

namespace pathscope::detail {

/// The open list of a search that has a LevelPlan. It never sorts.
///
/// Cells are taken in rising F, so the entries that one amount of rise produces are in rising F
/// too, and each amount needs only a first-in, first-out lane. Lane 0 holds the level being worked
/// on. When it runs out, the least F at the heads of the others is the next level.
class LevelQueue {
public:
    /// F in the high half, where it wraps around, and the cell in the low.
    using Entry = std::uint64_t;

    void reset(const LevelPlan& plan, bool oldestFirst, PackedCell start) {
        laneCount_ = plan.laneCount;
        oldestFirst_ = oldestFirst;
        isLarge_ = plan.isLarge;
        level_ = 0;
        for (std::size_t lane = 0; lane < laneCount_; ++lane) {
            if (storage_[lane].empty()) makeRoom(lane);
            lanes_[lane].head = lanes_[lane].tail = storage_[lane].data();
        }
        push(0, static_cast<Entry>(start));
    }

    static PackedCell cellOf(Entry entry) {
        return static_cast<PackedCell>(static_cast<std::uint32_t>(entry));
    }
    Entry entryFor(PackedCell cell) const {
        return Entry{level_} << 32U | static_cast<Entry>(cell);
    }

    void push(std::size_t lane, Entry entry) {
        Lane& into = lanes_[lane];
        *into.tail++ = entry;
        if (into.tail == into.end) [[unlikely]]
            makeRoom(lane);
    }

    bool settle(const NodeView& nodes) {
        return lanes_[0].head != lanes_[0].tail || enterNextLevel(nodes);
    }
    PackedCell best() const { return cellOf(oldestFirst_ ? *lanes_[0].head : lanes_[0].tail[-1]); }
    void pop() {
        if (oldestFirst_)
            ++lanes_[0].head;
        else
            --lanes_[0].tail;
    }

    /// Empties the level being worked on. Its entries, oldest first, last until the next push.
    std::span<const Entry> takeLevel() {
        return {lanes_[0].head, std::exchange(lanes_[0].tail, lanes_[0].head)};
    }
    /// A cell that will be taken soon, or else `fallback`.
    PackedCell upcoming(PackedCell fallback) const {
        constexpr std::ptrdiff_t kAhead = 4;
        if (lanes_[0].tail - lanes_[0].head < kAhead) return fallback;
        return cellOf(oldestFirst_ ? lanes_[0].head[kAhead - 1] : lanes_[0].tail[-kAhead]);
    }

    std::size_t bytes() const;

private:
    /// `tail` is always below `end`, so it can be read and written without a test.
    struct Lane {
        Entry* head = nullptr;
        Entry* tail = nullptr;
        Entry* end = nullptr;
    };

    bool enterNextLevel(const NodeView& nodes);
    void makeRoom(std::size_t lane);

    std::array<Lane, LevelPlan::kMaxLanes> lanes_;
    std::size_t laneCount_ = 0;
    std::uint32_t level_ = 0;
    bool oldestFirst_ = false;
    bool isLarge_ = false;
    std::array<std::vector<Entry>, LevelPlan::kMaxLanes> storage_;
};

inline bool LevelQueue::enterNextLevel(const NodeView& nodes) {
    constexpr std::uint32_t kEmpty = 0xFFFFFFFFU;
    constexpr std::ptrdiff_t kLoadedAhead = 24;
    const auto levelOf = [](Entry entry) { return static_cast<std::uint32_t>(entry >> 32U); };
    Lane& current = lanes_[0];
    current.head = current.tail = storage_[0].data();
    std::uint32_t level = level_;
    while (current.head == current.tail) {
        std::uint32_t least = kEmpty;
        for (std::size_t lane = 1; lane < laneCount_; ++lane) {
            const std::uint32_t ifEmpty =
                0U - static_cast<std::uint32_t>(lanes_[lane].head == lanes_[lane].tail);
            least = std::min(least, (levelOf(*lanes_[lane].head) - level) | ifEmpty);
        }
        if (least == kEmpty) return false;
        level += least;

        // A larger rise to the same F started from an earlier level, so this is oldest first.
        for (std::size_t lane = 1; lane < laneCount_; ++lane) {
            Entry* head = lanes_[lane].head;
            for (const Entry* tail = lanes_[lane].tail; head != tail && levelOf(*head) == level;
                 ++head) {
                if (isLarge_ && tail - head > kLoadedAhead)
                    prefetch(nodes.slot(cellOf(head[kLoadedAhead])));
                // A cell that was improved had a lower F, so by now it is closed.
                *current.tail = *head;
                current.tail += NodeView::isClosed(nodes.slot(cellOf(*head))) ? 0 : 1;
                if (current.tail == current.end) [[unlikely]]
                    makeRoom(0);
            }
            lanes_[lane].head = head;
        }
    }
    level_ = level;
    return true;
}

} // namespace pathscope::detail
