#pragma once

#include "pathscope/search/detail/open_lists/open_list.hpp"
#include <algorithm>
#include <bit>
#include <limits>
#include <utility>
#include <vector>

namespace pathscope::detail {

/// The open list of a tuned search where ties go to the newest and no node is reopened.
///
/// Buckets of F are so narrow that most hold one entry or none, so each is kept as a sorted list.
/// An entry that is too far from the others, or would go too deep into its list, goes to a heap.
class SortedRing {
public:
    /// The count of buckets is a power of two from 64.
    void reset(BucketPlan plan) {
        shift_ = plan.shift;
        if (heads_.size() != plan.count) {
            heads_.assign(plan.count, kEnd);
            used_.assign(plan.count / 64, 0);
            mask_ = plan.count - 1;
            count_ = 0;
        }
        for (Fixed bucket = lowest_ & ~Fixed{63}; count_ > 0 && bucket <= highest_; bucket += 64) {
            const std::size_t first = static_cast<std::size_t>(bucket) & mask_;
            for (std::uint64_t bits = std::exchange(used_[first / 64], 0); bits != 0;
                 bits &= bits - 1)
                heads_[first + static_cast<std::size_t>(std::countr_zero(bits))] = kEnd;
        }
        count_ = 0;
        // The link at kEnd ends every list, with an F that nothing passes.
        if (links_.empty()) links_.push_back({std::numeric_limits<Fixed>::max(), 0, kNoCell, kEnd});
        linksUsed_ = 1;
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
        if (linksUsed_ == links_.size()) [[unlikely]]
            links_.resize(2 * links_.size());

        const std::size_t place = static_cast<std::size_t>(bucket) & mask_;
        Link* const links = links_.data();
        std::uint32_t* before = &heads_[place];
        std::uint32_t next = *before;
        for (int depth = 0; links[next].f < f; next = *before) {
            if (++depth > kDeepest) [[unlikely]]
                return heap_.push({f, 0, 0, age, key});
            before = &links[next].next;
        }
        // A freed link is taken before a new one, without a branch. The one at kEnd leads to
        // itself.
        const std::uint32_t link = free_ == kEnd ? linksUsed_ : free_;
        linksUsed_ += free_ == kEnd ? 1 : 0;
        free_ = links[free_].next;
        lowest_ = lowest;
        highest_ = highest;
        ++count_;

        used_[place / 64] |= std::uint64_t{1} << place % 64;
        links[link] = {f, age, key, next};
        *before = link;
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
            if (best_ == kNoCell || !NodeView::isClosed(nodes.slot(best_))) return best_ != kNoCell;
        }
    }

    PackedCell best() const { return best_; }
    void pop() {
        if (bestPlace_ == kInHeap) [[unlikely]]
            return heap_.pop();
        const std::uint32_t link = heads_[bestPlace_];
        const std::uint32_t next = links_[link].next;
        --count_;
        used_[bestPlace_ / 64] ^= static_cast<std::uint64_t>(next == kEnd) << bestPlace_ % 64;
        heads_[bestPlace_] = next;
        links_[link].next = std::exchange(free_, link);
    }

    std::size_t bytes() const {
        return heads_.size() * sizeof(std::uint32_t) + links_.capacity() * sizeof(Link) +
               heap_.bytes();
    }

private:
    static constexpr int kDeepest = 8;
    static constexpr std::uint32_t kEnd = 0;
    static constexpr std::size_t kInHeap = std::numeric_limits<std::size_t>::max();

    struct Link {
        Fixed f;
        std::uint32_t age;
        PackedCell key;
        std::uint32_t next;
    };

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
    std::uint32_t linksUsed_ = 0;
    /// It counts down, so that the newest entry has the least.
    std::uint32_t age_ = 0;
    unsigned shift_ = 0;
};

} // namespace pathscope::detail
