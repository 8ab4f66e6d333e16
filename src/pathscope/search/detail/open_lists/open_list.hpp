#pragma once

#include "pathscope/search/detail/node_table.hpp"
#include "pathscope/search/detail/open_lists/bucket_ring.hpp"
#include "pathscope/search/detail/open_lists/entry_heap.hpp"

namespace pathscope::detail {

struct BucketPlan {
    /// A bucket is 2^shift units of F wide.
    unsigned shift = 0;
    /// With no buckets, the open list is a plain heap.
    std::size_t count = 0;
};

/// The open list for any costs, heuristic and tie rule. Entries wait unsorted in narrow buckets of
/// F, and enter the heap only when their bucket is the lowest, so the heap stays small and most
/// outdated entries never reach it.
class OpenList {
public:
    void reset(const TieBreaker& ties, BucketPlan plan) {
        ties_ = ties;
        shift_ = plan.shift;
        sequence_ = 0;
        frontBucket_ = 0;
        heap_.clear();
        ring_.reset(plan.count);
    }

    void push(PackedCell cell, Fixed g, Fixed f) { push(cell, unpack(cell), g, f); }

    /// `key` finds the node in the table, and `cell` is where it lies, for the tie rule.
    void push(PackedCell key, Cell cell, Fixed g, Fixed f) {
        const OpenEntry entry{f, ties_.rank(cell, g), g, ties_.age(sequence_++), key};
        if (f >> shift_ == frontBucket_ || !ring_.add(f >> shift_, entry)) heap_.push(entry);
    }

    /// Brings the best live entry to the top. Returns false if there is none.
    bool settle(const NodeView& nodes) {
        const auto isLive = [&nodes](const OpenEntry& entry) {
            return nodes.at(entry.cell).g() == entry.g;
        };
        for (;;) {
            if (!ring_.empty() && (heap_.empty() || ring_.lowest() <= heap_.top().f >> shift_)) {
                frontBucket_ = ring_.lowest();
                ring_.drainLowest([&](const OpenEntry& entry) {
                    if (isLive(entry)) heap_.push(entry);
                });
            } else if (heap_.empty() || isLive(heap_.top())) {
                return !heap_.empty();
            } else {
                heap_.pop();
            }
        }
    }
    PackedCell best() const { return heap_.top().cell; }
    Fixed bestF() const { return heap_.top().f; }
    void pop() {
        takenF_ = bestF();
        heap_.pop();
    }
    Fixed takenF() const { return takenF_; }

    std::size_t bytes() const { return heap_.bytes() + ring_.bytes(); }

private:
    TieBreaker ties_;
    unsigned shift_ = 0;
    std::uint32_t sequence_ = 0;
    Fixed frontBucket_ = 0;
    Fixed takenF_ = 0;
    EntryHeap heap_;
    BucketRing ring_;
};

} // namespace pathscope::detail
