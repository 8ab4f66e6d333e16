#include "pathscope/trace/detail/search_tree.hpp"

#include <algorithm>

namespace pathscope::detail {

namespace {

struct Family {
    OpenId parent = kNoOpen;
    /// The child with the most descendants. The others follow it through `nextSibling`.
    OpenId firstChild = kNoOpen;
    OpenId nextSibling = kNoOpen;
    std::uint32_t descendants = 0;
    bool wasReplaced = false;
};

OpenId parentEntry(const Trace& trace, OpenId id) {
    const Visit visit = trace.visit(id);
    if (!visit.parent) return kNoOpen;
    if (visit.step > 0 && trace.takenAt(visit.step) == *visit.parent)
        return trace.takenEntry(visit.step);
    const CellRect map{{0, 0}, {trace.header().width, trace.header().height}};
    return map.contains(*visit.parent) ? trace.latestOpen(*visit.parent, id) : kNoOpen;
}

/// An entry that a better one has replaced is left out, unless it has children. The last family is
/// that of the roots.
std::vector<Family> familiesOf(const Trace& trace, Step step) {
    const OpenId count = trace.opensThrough(step);
    std::vector<Family> families(std::size_t{count} + 1);
    // A parent was opened before its children.
    for (OpenId id = count; id-- > 0;) {
        Family& family = families[id];
        if (const OpenId earlier = trace.replacedBy(id); earlier != kNoOpen)
            families[earlier].wasReplaced = true;
        if (family.wasReplaced && family.firstChild == kNoOpen) continue;
        family.parent = parentEntry(trace, id);
        Family& parent = families[family.parent < id ? family.parent : count];
        parent.descendants += family.descendants + 1;
        OpenId* place = &parent.firstChild;
        if (*place != kNoOpen && families[*place].descendants > family.descendants)
            place = &families[*place].nextSibling;
        family.nextSibling = std::exchange(*place, id);
    }
    return families;
}

} // namespace

std::vector<TreeNode> layOutSearchTree(const Trace& trace, Step step,
                                       const std::function<bool(OpenId)>& staysShown) {
    const std::vector<Family> families = familiesOf(trace, step);
    const auto isLink = [&](OpenId id) {
        const OpenId child = families[id].firstChild;
        return child != kNoOpen && families[child].nextSibling == kNoOpen && !staysShown(id);
    };

    std::vector<TreeNode> nodes;
    std::vector<TreeNode> waiting;
    if (families.back().firstChild != kNoOpen) waiting.push_back({families.back().firstChild});
    for (std::uint32_t row = 0; !waiting.empty();) {
        TreeNode node = waiting.back();
        waiting.pop_back();
        if (const OpenId sibling = families[node.entry].nextSibling; sibling != kNoOpen)
            waiting.push_back({sibling, node.parent, 0, node.column});
        if (node.parent != TreeNode::kNoParent && isLink(node.entry) &&
            isLink(families[node.entry].firstChild))
            for (; isLink(node.entry); ++node.folded) node.entry = families[node.entry].firstChild;
        // A fold takes a column of its own.
        node.column += node.folded > 0 ? 1 : 0;
        node.row = row;
        if (const OpenId child = families[node.entry].firstChild; child != kNoOpen)
            waiting.push_back(
                {child, static_cast<std::uint32_t>(nodes.size()), 0, node.column + 1});
        else
            ++row;
        nodes.push_back(node);
    }
    return nodes;
}

} // namespace pathscope::detail
