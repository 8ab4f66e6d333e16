#include "pathscope/grid/detail/navmesh/box_tree.hpp"

#include <algorithm>

namespace pathscope::detail {

BoxTree::BoxTree(const std::vector<FlatBox>& boxes) {
    items_.reserve(boxes.size());
    for (const FlatBox& box : boxes)
        items_.push_back({box, static_cast<std::uint32_t>(items_.size())});
    if (!items_.empty()) addBranch(0, static_cast<std::uint32_t>(items_.size()));
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the range
void BoxTree::addBranch(std::uint32_t first, std::uint32_t end) {
    FlatBox box = items_[first].box;
    for (std::uint32_t i = first; i < end; ++i) box = box.joined(items_[i].box);
    const std::size_t at = branches_.size();
    branches_.push_back({box, first, end, 0});
    if (!branches_[at].isLeaf()) {
        const bool isWide = box.max.x - box.min.x > box.max.y - box.min.y;
        const std::uint32_t middle = first + (end - first) / 2;
        std::nth_element(items_.data() + first, items_.data() + middle, items_.data() + end,
                         [isWide](const Item& a, const Item& b) {
                             return isWide ? a.box.min.x + a.box.max.x < b.box.min.x + b.box.max.x
                                           : a.box.min.y + a.box.max.y < b.box.min.y + b.box.max.y;
                         });
        addBranch(first, middle);
        addBranch(middle, end);
    }
    branches_[at].next = branches_.size();
}

} // namespace pathscope::detail
