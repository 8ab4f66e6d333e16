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
/// The ring follows the lowest F, also when a weight makes it fall. An entry that lies too far
/// above, or would go too deep into its list, goes to the overflow.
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
        overflow_.clear();
    }

    void push(PackedCell key, Cell /*cell*/, Fixed /*g*/, Fixed f) {
        const std::uint32_t age = --age_;
        const Fixed bucket = f >> shift_;
        if (count_ > 0 && highest_ - bucket > static_cast<Fixed>(mask_)) [[unlikely]]
            spillAbove(bucket + static_cast<Fixed>(mask_ - mask_ / 4));
        const Fixed lowest = count_ == 0 ? bucket : std::min(lowest_, bucket);
        const Fixed highest = count_ == 0 ? bucket : std::max(highest_, bucket);
        if (static_cast<std::size_t>(highest - lowest) > mask_) [[unlikely]]
            return overflow_.push({f, 0, 0, age, key});
        if (linksUsed_ == links_.size()) [[unlikely]]
            links_.resize(2 * links_.size());

        const std::size_t place = static_cast<std::size_t>(bucket) & mask_;
        Link* const links = links_.data();
        std::uint32_t* before = &heads_[place];
        std::uint32_t next = *before;
        for (int depth = 0; links[next].f < f; next = *before) {
            if (++depth > kDeepest) [[unlikely]]
                return overflow_.push({f, 0, 0, age, key});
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
            bestPlace_ = count_ > 0 ? findLowest() : kInOverflow;
            const Link& link = links_[count_ > 0 ? heads_[bestPlace_] : kEnd];
            best_ = link.key;
            if (!overflow_.empty() &&
                overflow_.top().comesBefore({link.f, 0, 0, link.age, link.key})) [[unlikely]] {
                bestPlace_ = kInOverflow;
                best_ = overflow_.top().cell;
            }
            // A node that was improved had a lower F, so by now it is closed.
            if (best_ == kNoCell || !NodeView::isClosed(nodes.slot(best_))) return best_ != kNoCell;
        }
    }

    PackedCell best() const { return best_; }
    void pop() {
        if (bestPlace_ == kInOverflow) [[unlikely]]
            return overflow_.pop();
        const std::uint32_t link = heads_[bestPlace_];
        const std::uint32_t next = links_[link].next;
        --count_;
        used_[bestPlace_ / 64] ^= static_cast<std::uint64_t>(next == kEnd) << bestPlace_ % 64;
        heads_[bestPlace_] = next;
        links_[link].next = std::exchange(free_, link);
    }

    std::size_t bytes() const {
        return heads_.size() * sizeof(std::uint32_t) + links_.capacity() * sizeof(Link) +
               overflow_.bytes();
    }

private:
    static constexpr int kDeepest = 8;
    static constexpr std::uint32_t kEnd = 0;
    static constexpr std::size_t kInOverflow = std::numeric_limits<std::size_t>::max();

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

    /// Moves every bucket above `last` to the overflow, and up to 63 more, from the highest down.
    void spillAbove(Fixed last) {
        for (Fixed base = highest_ & ~Fixed{63}; count_ > 0 && base + 63 > last; base -= 64) {
            const std::size_t first = static_cast<std::size_t>(base) & mask_;
            for (std::uint64_t bits = used_[first / 64]; bits != 0; bits ^= std::bit_floor(bits)) {
                const auto bit = static_cast<unsigned>(63 - std::countl_zero(bits));
                // The two ends of the ring can share a word.
                if (links_[heads_[first + bit]].f >> shift_ == base + bit) spill(first + bit);
            }
        }
        highest_ = last;
    }

    /// Moves one bucket to the overflow, with its worst entry first.
    void spill(std::size_t place) {
        used_[place / 64] ^= std::uint64_t{1} << place % 64;
        std::uint32_t reversed = kEnd;
        for (std::uint32_t link = std::exchange(heads_[place], kEnd); link != kEnd;)
            link = std::exchange(links_[link].next, std::exchange(reversed, link));
        for (std::uint32_t link = reversed; link != kEnd; --count_) {
            overflow_.push({links_[link].f, 0, 0, links_[link].age, links_[link].key});
            link = std::exchange(links_[link].next, std::exchange(free_, link));
        }
    }

    std::vector<std::uint32_t> heads_;
    /// A bit for each bucket that is in use.
    std::vector<std::uint64_t> used_;
    std::vector<Link> links_;
    FallingQueue overflow_;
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
