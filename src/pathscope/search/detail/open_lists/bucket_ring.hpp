#pragma once

#include "pathscope/search/detail/open_lists/open_entry.hpp"

#include <bit>
#include <vector>

namespace pathscope::detail {

/// Unsorted entries in numbered buckets. It holds any run of numbers shorter than the ring.
class BucketRing {
public:
    /// `size` is a power of two from 4096, or 0 for a ring that accepts nothing.
    void reset(std::size_t size) {
        if (size != heads_.size()) {
            heads_.assign(size, kEnd);
            used_.assign(size / 64, 0);
            usedWords_.assign(size / 4096, 0);
            count_ = 0;
        }
        while (count_ > 0) drainLowest([](const OpenEntry& /*entry*/) {});
        pool_.clear();
        free_ = kEnd;
    }

    bool empty() const { return count_ == 0; }
    Fixed lowest() const { return lowest_; }

    /// Returns false if the bucket is too far from the others.
    bool add(Fixed bucket, const OpenEntry& entry) {
        const Fixed lowest = empty() ? bucket : std::min(lowest_, bucket);
        const Fixed highest = empty() ? bucket : std::max(highest_, bucket);
        if (highest - lowest >= std::ssize(heads_)) return false;
        lowest_ = lowest;
        highest_ = highest;
        ++count_;

        if (free_ == kEnd) {
            free_ = static_cast<std::uint32_t>(pool_.size());
            pool_.push_back({entry, kEnd});
        }
        const std::size_t place = placeOf(bucket);
        const std::uint32_t link = std::exchange(free_, pool_[free_].next);
        pool_[link] = {entry, std::exchange(heads_[place], link)};
        used_[place / 64] |= bit(place);
        usedWords_[place / 4096] |= bit(place / 64);
        return true;
    }

    template <class Visit> void drainLowest(const Visit& visit) {
        const std::size_t place = placeOf(lowest_);
        for (std::uint32_t link = std::exchange(heads_[place], kEnd); link != kEnd; --count_) {
            visit(pool_[link].entry);
            link = std::exchange(pool_[link].next, std::exchange(free_, link));
        }
        used_[place / 64] &= ~bit(place);
        usedWords_[place / 4096] &= ~(used_[place / 64] == 0 ? bit(place / 64) : 0);
        if (count_ > 0)
            lowest_ += static_cast<Fixed>((nextUsed(place) - place) & (heads_.size() - 1));
    }

    std::size_t bytes() const {
        return heads_.size() * sizeof(std::uint32_t) + pool_.capacity() * sizeof(Link);
    }

private:
    static constexpr std::uint32_t kEnd = 0xFFFFFFFFU;
    struct Link {
        OpenEntry entry;
        std::uint32_t next;
    };

    static std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << index % 64; }
    static std::size_t firstBit(std::uint64_t bits) {
        return static_cast<std::size_t>(std::countr_zero(bits));
    }
    std::size_t placeOf(Fixed bucket) const {
        return static_cast<std::size_t>(bucket) & (heads_.size() - 1);
    }

    std::size_t nextUsed(std::size_t place) const {
        if (const std::uint64_t ahead = used_[place / 64] >> place % 64; ahead != 0)
            return place + firstBit(ahead);
        std::size_t word = (place / 64 + 1) & (used_.size() - 1);
        while (usedWords_[word / 64] >> word % 64 == 0)
            word = (word / 64 + 1) * 64 & (used_.size() - 1);
        word += firstBit(usedWords_[word / 64] >> word % 64);
        return word * 64 + firstBit(used_[word]);
    }

    std::vector<std::uint32_t> heads_;
    /// A bit for each bucket in use, and a bit for each word of those that is not zero.
    std::vector<std::uint64_t> used_;
    std::vector<std::uint64_t> usedWords_;
    std::vector<Link> pool_;
    std::uint32_t free_ = kEnd;
    std::size_t count_ = 0;
    Fixed lowest_ = 0;
    Fixed highest_ = 0;
};

} // namespace pathscope::detail
