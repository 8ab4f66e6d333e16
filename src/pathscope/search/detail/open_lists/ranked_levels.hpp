#pragma once

#include "pathscope/search/detail/open_lists/entry_heap.hpp"
#include "pathscope/search/detail/open_lists/level_queue.hpp"

namespace pathscope::detail {

/// A LevelQueue for the tie rules that rank cells: by G, or by the way to the straight line. Only
/// the level that is being worked on is kept in order.
class RankedLevels {
public:
    void reset(const LevelPlan& plan, const TieBreaker& ties, PackedCell start) {
        levels_.reset(plan, false, start);
        ties_ = ties;
        age_ = 0;
        heap_.clear();
    }

    LevelQueue::Entry entryFor(PackedCell cell) const { return levels_.entryFor(cell); }
    void push(std::size_t lane, LevelQueue::Entry entry) { levels_.push(lane, entry); }

    static PackedCell upcoming(PackedCell fallback) { return fallback; }

    /// Within a level a cell has one G, so no entry there is ever outdated.
    bool settle(const NodeView& nodes) {
        if (heap_.empty() && !levels_.settle(nodes)) return false;
        const std::span<const LevelQueue::Entry> arrivals = levels_.takeLevel();
        isAlone_ = heap_.empty() && arrivals.size() == 1;
        if (isAlone_) {
            best_ = LevelQueue::cellOf(arrivals[0]);
            levels_.push(0, arrivals[0]);
            return true;
        }
        for (const LevelQueue::Entry entry : arrivals) {
            const PackedCell cell = LevelQueue::cellOf(entry);
            heap_.push({ties_.rank(unpack(cell), nodes.at(cell).g()), --age_, cell});
        }
        best_ = heap_.top().cell;
        return true;
    }
    PackedCell best() const { return best_; }
    void pop() {
        if (isAlone_)
            levels_.pop();
        else
            heap_.pop();
    }

    std::size_t bytes() const { return levels_.bytes() + heap_.bytes(); }

private:
    struct RankedCell {
        Fixed rank;
        /// It counts down, so that the newest entry has the least.
        std::uint32_t age;
        PackedCell cell;

        bool comesBefore(const RankedCell& other) const {
            return rank - (age < other.age ? 1 : 0) < other.rank;
        }
    };

    LevelQueue levels_;
    TieBreaker ties_;
    Heap<RankedCell> heap_;
    std::uint32_t age_ = 0;
    PackedCell best_ = kNoCell;
    /// Whether the best cell is the only one of its level, and has been left in the queue.
    bool isAlone_ = false;
};

} // namespace pathscope::detail
