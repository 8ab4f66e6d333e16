#pragma once

#include "pathscope/search/detail/spaces/space.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <vector>

namespace pathscope::detail {

/// A priority queue for keys that never fall below the last one taken. Bucket n holds the keys
/// whose highest bit that differs from that one is bit n - 1.
class RadixQueue {
public:
    bool empty() const { return size_ == 0; }

    void clear() {
        for (auto& bucket : buckets_) bucket.clear();
        last_ = 0;
        size_ = 0;
    }

    /// A key that rounding has put below the last one taken is raised to it.
    void push(Fixed key, NodeId node) {
        key = std::max(key, last_);
        bucketFor(key).push_back({key, node});
        ++size_;
    }

    NodeId pop() {
        if (buckets_[0].empty()) {
            auto& lowest =
                *std::ranges::find_if(buckets_, [](const auto& bucket) { return !bucket.empty(); });
            last_ = std::ranges::min(lowest, {}, &Item::key).key;
            for (const Item& item : lowest) bucketFor(item.key).push_back(item);
            lowest.clear();
        }
        const NodeId node = buckets_[0].back().node;
        buckets_[0].pop_back();
        --size_;
        return node;
    }

    /// The node that a few more pops will give, if that is known already.
    std::optional<NodeId> upcoming() const {
        constexpr std::size_t kAhead = 6;
        const std::vector<Item>& next = buckets_[0];
        return next.size() < kAhead ? std::nullopt : std::optional(next[next.size() - kAhead].node);
    }

private:
    struct Item {
        Fixed key;
        NodeId node;
    };

    std::vector<Item>& bucketFor(Fixed key) {
        return buckets_[static_cast<unsigned>(
            std::bit_width(static_cast<std::uint64_t>(key ^ last_)))];
    }

    std::array<std::vector<Item>, 64> buckets_;
    Fixed last_ = 0;
    std::size_t size_ = 0;
};

} // namespace pathscope::detail
