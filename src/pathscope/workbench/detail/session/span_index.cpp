#include "pathscope/workbench/detail/session/span_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace pathscope::detail {

SpanIndex::SpanIndex(std::vector<Span> spans) : spans_(std::move(spans)) {
    std::ranges::sort(spans_, {},
                      [](const Span& span) { return std::pair(span.first, span.number); });
    const std::size_t leaves = std::bit_ceil(spans_.size());
    latest_.assign(2 * leaves, INT64_MIN);
    for (std::size_t leaf = 0; leaf < spans_.size(); ++leaf)
        latest_[leaves + leaf] = spans_[leaf].last;
    for (std::size_t node = leaves - 1; node > 0; --node)
        latest_[node] = std::max(latest_[2 * node], latest_[2 * node + 1]);
}

// The spans are sorted by their beginnings. The walk goes through the tree from left to right,
// skips each branch in which all have ended, and stops at the first span that has not begun.
std::vector<std::uint32_t> SpanIndex::at(std::int64_t frame) const {
    const std::size_t leaves = latest_.size() / 2;
    std::vector<std::uint32_t> numbers;
    for (std::vector<std::size_t> waiting{1}; !waiting.empty();) {
        const std::size_t node = waiting.back();
        waiting.pop_back();
        if (latest_[node] < frame) continue;
        if (node < leaves) {
            waiting.push_back(2 * node + 1);
            waiting.push_back(2 * node);
            continue;
        }
        if (node - leaves >= spans_.size() || spans_[node - leaves].first > frame) break;
        numbers.push_back(spans_[node - leaves].number);
    }
    return numbers;
}

} // namespace pathscope::detail
