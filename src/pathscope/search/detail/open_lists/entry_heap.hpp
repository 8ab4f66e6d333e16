#pragma once

#include "pathscope/search/detail/open_lists/open_entry.hpp"

#include <vector>

namespace pathscope::detail {

/// A binary heap that picks the better child without a branch.
template <class Entry> class Heap {
public:
    bool empty() const { return entries_.empty(); }
    const Entry& top() const { return entries_.front(); }
    void clear() { entries_.clear(); }
    std::size_t bytes() const { return entries_.capacity() * sizeof(Entry); }

    void push(const Entry& entry) {
        entries_.push_back(entry);
        raise(entries_.size() - 1, entry);
    }

    void pop() {
        const std::size_t last = entries_.size() - 1;
        std::size_t hole = 0;
        for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
            child += entries_[child + 1].comesBefore(entries_[child]) ? 1U : 0U;
            entries_[hole] = entries_[child];
            hole = child;
        }
        if (hole != last) raise(hole, entries_[last]);
        entries_.pop_back();
    }

private:
    void raise(std::size_t hole, const Entry& entry) {
        for (; hole > 0 && entry.comesBefore(entries_[(hole - 1) / 2]); hole = (hole - 1) / 2)
            entries_[hole] = entries_[(hole - 1) / 2];
        entries_[hole] = entry;
    }

    std::vector<Entry> entries_;
};

using EntryHeap = Heap<OpenEntry>;

/// A priority queue for entries that mostly arrive from the worst to the best. Those go on a stack,
/// and the rest to a heap. The best of all is always on top of the stack.
class FallingQueue {
public:
    bool empty() const { return stack_.empty(); }
    const OpenEntry& top() const { return stack_.back(); }
    std::size_t bytes() const { return stack_.capacity() * sizeof(OpenEntry) + heap_.bytes(); }

    void clear() {
        stack_.clear();
        heap_.clear();
    }

    void push(const OpenEntry& entry) {
        if (isBest(entry))
            stack_.push_back(entry);
        else
            heap_.push(entry);
    }

    void pop() {
        stack_.pop_back();
        if (heap_.empty() || !isBest(heap_.top())) return;
        stack_.push_back(heap_.top());
        heap_.pop();
    }

private:
    bool isBest(const OpenEntry& entry) const { return empty() || entry.comesBefore(top()); }

    std::vector<OpenEntry> stack_;
    EntryHeap heap_;
};

} // namespace pathscope::detail
