#pragma once

#include <cstdint>
#include <vector>

namespace pathscope::detail {

/// Finds the things that last over one frame, without looking at the others.
class SpanIndex {
public:
    struct Span {
        /// Both ends are included.
        std::int64_t first = 0;
        std::int64_t last = 0;
        std::uint32_t number = 0;
    };

    explicit SpanIndex(std::vector<Span> spans = {});
    /// The numbers of the spans that hold the frame, those that began earliest first.
    std::vector<std::uint32_t> at(std::int64_t frame) const;

private:
    std::vector<Span> spans_;
    /// A binary tree over the spans, whose root is at 1. Each node has the latest end below it.
    std::vector<std::int64_t> latest_;
};

} // namespace pathscope::detail
