#pragma once

#include "pathscope/search/detail/entry_heap.hpp"
#include "pathscope/search/detail/node_table.hpp"

namespace pathscope::detail {

/// The open list for any costs, heuristic and tie rule.
class OpenList {
public:
    void reset(const TieBreaker& ties) {
        ties_ = ties;
        sequence_ = 0;
        heap_.clear();
    }

    void push(PackedCell cell, Fixed g, Fixed f) {
        heap_.push({f, ties_.rank(unpack(cell), g), g, ties_.age(sequence_++), cell});
    }

    /// Drops outdated entries until the best one is live. Returns false if there is none.
    bool settle(const NodeView& nodes) {
        while (!heap_.empty() && nodes.at(heap_.top().cell).g() != heap_.top().g) heap_.pop();
        return !heap_.empty();
    }
    PackedCell best() const { return heap_.top().cell; }
    void pop() { heap_.pop(); }

    std::size_t bytes() const { return heap_.bytes(); }

private:
    TieBreaker ties_;
    std::uint32_t sequence_ = 0;
    EntryHeap heap_;
};

} // namespace pathscope::detail
