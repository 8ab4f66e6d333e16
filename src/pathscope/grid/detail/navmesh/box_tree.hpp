#pragma once

#include "pathscope/grid/detail/navmesh/flat_point.hpp"
#include <cstddef>
#include <cstdint>
#include <vector>

namespace pathscope::detail {

/// Finds which of many boxes reach into an area, in a time that follows their number and not the
/// total.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(const std::vector<FlatBox>& boxes);

    /// Calls `visit` with the position of each such box in the list, for as long as it returns
    /// true.
    template <class Visit> void forEachIn(FlatBox area, const Visit& visit) const {
        for (std::size_t at = 0; at < branches_.size();) {
            const Branch& branch = branches_[at];
            const bool overlaps = branch.box.overlaps(area);
            if (overlaps && branch.isLeaf())
                for (std::uint32_t i = branch.first; i < branch.end; ++i)
                    if (items_[i].box.overlaps(area) && !visit(std::size_t{items_[i].position}))
                        return;
            at = overlaps ? at + 1 : branch.next;
        }
    }

private:
    struct Item {
        FlatBox box;
        std::uint32_t position;
    };
    /// A range of the items. Its two halves follow it, and `next` is the first branch after them.
    struct Branch {
        FlatBox box;
        std::uint32_t first;
        std::uint32_t end;
        std::size_t next;

        bool isLeaf() const { return end - first <= 16; }
    };

    void addBranch(std::uint32_t first, std::uint32_t end);

    std::vector<Item> items_;
    std::vector<Branch> branches_;
};

} // namespace pathscope::detail
