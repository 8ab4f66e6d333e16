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

} // namespace pathscope::detail
