#pragma once

#include "pathscope/trace/detail/trace.hpp"

#include <functional>
#include <vector>

namespace pathscope::detail {

/// An entry of the open or the closed list, and its place in a drawing of the search tree.
struct TreeNode {
    static constexpr std::uint32_t kNoParent = 0xFFFFFFFFU;

    OpenId entry = kNoOpen;
    /// The position of the nearest ancestor that is not folded away.
    std::uint32_t parent = kNoParent;
    /// How many entries are folded away between that one and this.
    std::uint32_t folded = 0;
    std::uint32_t column = 0;
    std::uint32_t row = 0;
};

/// Lays out the tree of parents as it was after a step, with each node before its children. The
/// child with the most descendants stays in its parent's row, and each other begins a row below.
///
/// Two or more entries in a row that have one child each are folded away, except those that
/// `staysShown`.
std::vector<TreeNode> layOutSearchTree(const Trace& trace, Step step,
                                       const std::function<bool(OpenId)>& staysShown);

} // namespace pathscope::detail
