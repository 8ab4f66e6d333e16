#pragma once

#include "pathscope/search/detail/open_lists/open_list.hpp"
#include <algorithm>
#include <bit>
#include <limits>
#include <utility>
#include <vector>

namespace pathscope::detail {

/// The open list of a tuned search of hexes or a graph, where ties go to the newest and no node is
/// reopened.
///
/// Buckets of F are so narrow that most hold one entry or none, so each is kept as a sorted list.
/// An entry that is too far from the others, or would go too deep into its list, goes to a heap.
class SortedRing {
public:
    void reset(BucketPlan plan) {
        // A larger map has a longer frontier, which needs narrower buckets.
        const unsigned finer = plan.count > kSmallest ? std::min(plan.shift, 2U) : 0;
        shift_ = plan.shift - finer;
        if (heads_.size() != kSmallest << finer) {
            heads_.assign(kSmallest << finer, kEnd);
            used_.assign(heads_.size() / 64, 0);
            mask_ = heads_.size() - 1;
        }
        for (std::size_t word = 0; word < used_.size(); ++word)
            if (std::exchange(used_[word], 0) != 0) std::fill_n(&heads_[64 * word], 64, kEnd);
        count_ = 0;
        // The link at kEnd ends every list, with an F that nothing passes.
        links_.assign(1, {std::numeric_limits<Fixed>::max(), 0, kNoCell, kEnd});
        free_ = kEnd;
        age_ = 0;
        heap_.clear();
    }

    void push(PackedCell key, Cell /*cell*/, Fixed /*g*/, Fixed f) {
        const std::uint32_t age = --age_;
        const Fixed bucket = f >> shift_;
        const Fixed lowest = count_ == 0 ? bucket : std::min(lowest_, bucket);
        const Fixed highest = count_ == 0 ? bucket : std::max(highest_, bucket);
        if (static_cast<std::size_t>(highest - lowest) > mask_) [[unlikely]]
            return heap_.push({f, 0, 0, age, key});
        if (free_ == kEnd) [[unlikely]]
            addFreeLinks();

        const std::size_t place = static_cast<std::size_t>(bucket) & mask_;
        std::uint32_t* before = &heads_[place];
        for (int depth = 0; links_[*before].f < f; before = &links_[*before].next)
            if (++depth > kDeepest) [[unlikely]]
                return heap_.push({f, 0, 0, age, key});
        const std::uint32_t link = std::exchange(free_, links_[free_].next);
        links_[link] = {f, age, key, std::exchange(*before, link)};
        used_[place / 64] |= std::uint64_t{1} << place % 64;
        lowest_ = lowest;
        highest_ = highest;
        ++count_;
    }

    /// Finds the best live entry. Returns false if there is none.
    bool settle(const NodeView& nodes) {
        for (;; pop()) {
            bestPlace_ = count_ > 0 ? findLowest() : kInHeap;
            const Link& link = links_[count_ > 0 ? heads_[bestPlace_] : kEnd];
            best_ = link.key;
            if (!heap_.empty() && heap_.top().comesBefore({link.f, 0, 0, link.age, link.key}))
                [[unlikely]] {
                bestPlace_ = kInHeap;
                best_ = heap_.top().cell;
            }
            // A node that was improved had a lower F, so by now it is closed.
            if (best_ == kNoCell ||
                !NodeView::isClosed(nodes.words + static_cast<std::size_t>(best_)))
                return best_ != kNoCell;
        }
    }

    PackedCell best() const { return best_; }
    void pop() {
        if (bestPlace_ == kInHeap) [[unlikely]]
            return heap_.pop();
        const std::uint32_t link = heads_[bestPlace_];
        const std::uint32_t next = std::exchange(links_[link].next, std::exchange(free_, link));
        heads_[bestPlace_] = next;
        used_[bestPlace_ / 64] ^= static_cast<std::uint64_t>(next == kEnd) << bestPlace_ % 64;
        --count_;
    }

    std::size_t bytes() const {
        return heads_.size() * sizeof(std::uint32_t) + links_.capacity() * sizeof(Link) +
               heap_.bytes();
    }

private:
    static constexpr std::size_t kSmallest = 4096;
    static constexpr int kDeepest = 8;
    static constexpr std::uint32_t kEnd = 0;
    static constexpr std::size_t kInHeap = std::numeric_limits<std::size_t>::max();

    struct Link {
        Fixed f;
        std::uint32_t age;
        PackedCell key;
        std::uint32_t next;
    };

    void addFreeLinks() {
        const std::size_t first = links_.size();
        links_.resize(first + 64);
        for (std::size_t link = links_.size(); link-- > first;)
            links_[link].next = std::exchange(free_, static_cast<std::uint32_t>(link));
    }

    /// Moves lowest_ up to the first bucket in use, and returns its place. There must be one.
    std::size_t findLowest() {
        auto bucket = static_cast<std::size_t>(lowest_);
        std::uint64_t ahead = used_[(bucket & mask_) / 64] >> bucket % 64;
        while (ahead == 0) {
            bucket = (bucket | 63U) + 1;
            ahead = used_[(bucket & mask_) / 64];
        }
        bucket += static_cast<std::size_t>(std::countr_zero(ahead));
        lowest_ = static_cast<Fixed>(bucket);
        return bucket & mask_;
    }

    std::vector<std::uint32_t> heads_;
    /// A bit for each bucket that is in use.
    std::vector<std::uint64_t> used_;
    std::vector<Link> links_;
    EntryHeap heap_;
    std::size_t mask_ = 0;
    std::size_t count_ = 0;
    /// These bound the numbers of the buckets in use.
    Fixed lowest_ = 0;
    Fixed highest_ = 0;
    std::size_t bestPlace_ = 0;
    PackedCell best_ = kNoCell;
    std::uint32_t free_ = kEnd;
    /// It counts down, so that the newest entry has the least.
    std::uint32_t age_ = 0;
    unsigned shift_ = 0;
};

} // namespace pathscope::detail
